"""The scoreboard of a streamed table."""

from tests.streams import words_sent
from tests.tournaments.events import make_night
from tournaments import selectors, services


def at_table(night, number):
    return words_sent(f"/live/tournaments/{night.id}/tables/{number}/scoreboard/?page=scoreboard")


def test_a_matchs_scoreboard_follows_its_series(club):
    night = make_night(club, "knockout", 2, best_of=3).pair()
    address = f"/live/matches/{night.tables[0].match.public_id}/scoreboard/?page=scoreboard"
    night.finish(night.tables[0])
    assert "Team 1 41 Matches won 1 Team 2 20 Matches won 0" in words_sent(address)
    night.hand(night.tables[0], "b")
    assert words_sent(address).startswith(
        "Thursday Cup Round 1, table 1 Team 1 0 Matches won 1 Team 2 8 Matches won 0"
    )


def test_a_tables_scoreboard_goes_on_to_the_next_round_but_not_to_a_draft(client, club):
    night = make_night(club, "knockout", 4)
    assert client.get(f"/t/{night.id}/tables/1/scoreboard/").status_code == 200
    assert at_table(night, 1) == ""
    night.pair().finish_round().pair(draft=True)
    assert "Round 1, table 1 Team 1 41 Team 4 20" in at_table(night, 1)
    services.publish_round(tournament=night.tournament, number=2, by=night.by)
    assert "Round 2, table 1 Team 1 0 Team 2 0" in at_table(night, 1)
    assert "Round 1, table 2" in at_table(night, 2)


def test_in_a_league_it_shows_the_fixture_that_was_scored_last(club):
    night = make_night(club, "round_robin", 4, schedule="fixtures").pair()
    last = selectors.round_views(night.tournament, insider=True)[2].tables[0]
    night.hand(last)
    assert "Round 3, table 1" in at_table(night, 1)
    night.finish(last)
    assert "Round 3, table 1" in at_table(night, 1)
