"""Settling ties, disqualifying and voiding, and ranking by the total scored."""

import pytest

from clubs.models import Player
from clubs.services.players import anonymise_player
from tests.api import Api
from tests.tournaments.api.program import ok, refused
from tests.tournaments.events import DESK
from tournaments.selectors import final_places


def circle(cup, **options):
    """Three teams that have each beaten one other by the same score."""
    league = cup("round_robin", 3, **options)
    for _round in range(3):
        league.pair()
        (pair,) = league.pairs()
        ok(league.win({(1, 2): 1, (2, 3): 2, (1, 3): 3}[tuple(sorted(pair))]))
    return league


def settle(league, *seeds, reason="A cut of the cards"):
    body = {"entries": [league.id(seed) for seed in seeds], "reason": reason}
    return league.post("standings/order/", body)


def take_back(league, index=0):
    return league.delete(f"rulings/{league.get('rulings/')['results'][index]['id']}/")


def test_a_tie_is_settled_after_the_finish_in_public_and_taken_back(cup, club):
    league = circle(cup)
    assert (league.get()["status"], league.column("rank")) == ("finished", [1, 1, 1])
    assert [len(tie["entries"]) for tie in league.get("standings/ties/")["results"]] == [3]
    ok(settle(league, 3, 1, 2))
    assert (league.column("rank"), league.column("by_ruling")) == ([2, 3, 1], [True] * 3)
    assert final_places(club)[0].placings[0].entry == league.id(3)
    (shown,) = ok(Api().get(league.path + "standings/"))["rulings"]
    assert (shown["kind"], shown["reason"]) == ("tie", "A cut of the cards")
    assert league.history()[0] == "Tie settled: Team 3, Team 1, Team 2 · A cut of the cards"
    ok(take_back(league), 204)
    assert league.column("rank") == [1, 1, 1]
    assert league.history()[0].startswith("Ruling on a tie taken back")


def test_a_second_ruling_on_a_tie_replaces_the_first(cup):
    league = circle(cup)
    ok(settle(league, 3, 1, 2))
    ok(settle(league, 2, 1))
    assert league.column("rank") == [2, 1, 3]
    assert len(league.get("rulings/")["results"]) == 1


def test_a_ruling_lapses_when_a_correction_parts_the_entries(cup):
    league = circle(cup)
    ok(settle(league, 3, 2, 1))
    ok(league.win(1, number=2 if (1, 2) in league.pairs(2) else 3, score=(41, 0)))
    assert not any(league.column("by_ruling"))
    assert league.get("standings/")["rulings"] == []
    assert [ruling["in_force"] for ruling in league.get("rulings/")["results"]] == [False]


def test_a_ruling_decides_the_playoff_cut_and_discards_its_draft(cup):
    league = circle(cup, playoff=2)
    league.pair(draft=True)
    ok(settle(league, 3, 2, 1))
    league.pair()
    assert league.seated() == {2, 3}


def test_a_refused_ruling_says_why_and_changes_nothing(cup):
    league = circle(cup)
    ok(settle(league, 3, 2, 1))
    before = league.get("rulings/"), league.history()
    assert "each once" in refused(settle(league, 1, 1), 400)
    assert "at least two" in refused(settle(league, 1), 400)
    assert "reason" in refused(settle(league, 1, 2, reason="\u200b"), 400)
    assert "Shorten" in refused(settle(league, 1, 2, reason="x" * 201), 400)
    stranger = {"entries": [league.id(1), 10**20], "reason": "Cut"}
    assert "not in this tournament" in refused(league.post("standings/order/", stranger), 400)
    assert "Withdraw" in refused(league.entry(1, "void", {"reason": "Left"}), 409)
    assert "no such ruling" in refused(league.delete("rulings/999999/"), 404)
    assert (league.get("rulings/"), league.history()) == before
    other = cup("swiss", 4)
    assert "round 1" in refused(settle(other, 1, 2), 409)
    assert "not level" in refused(settle(other.play(), 1, 4), 409)
    assert "round robin" in refused(other.entry(1, "void", {"reason": "Left"}), 409)


@pytest.mark.parametrize("shape", ["round_robin", "swiss", "knockout", "double_knockout", "mixer"])
def test_a_champion_is_disqualified_after_the_finish_and_restored(cup, club, shape):
    event = cup(shape, 8).play()
    before = event.rows()
    champion = next(seed for seed, row in before.items() if row["rank"] == 1)
    assert ok(event.entry(champion, "disqualify", {"reason": "Signals"}))["status"] == "withdrawn"
    rows = event.rows()
    assert (rows[champion]["rank"], rows[champion]["disqualified"]) == (8, True)
    assert min(row["rank"] for row in rows.values()) == 1
    assert all(rows[seed]["points"] == row["points"] for seed, row in before.items())
    assert not final_places(club)[0].placings[-1].may_have_title
    assert event.get()["status"] == "finished"
    assert "already" in refused(event.entry(champion, "disqualify", {"reason": "Again"}), 409)
    assert "ruling" in refused(event.entry(champion, "reinstate"), 409)
    ok(take_back(event), 204)
    assert (event.rows(), event.get()["status"]) == (before, "finished")


def test_taking_a_disqualification_back_reopens_the_match_that_it_gave_away(cup):
    swiss = cup("swiss", 4)
    swiss.pair()
    ok(swiss.entry(1, "disqualify", {"reason": "Signals"}))
    assert swiss.table(1)["walkover"]
    ok(take_back(swiss), 204)
    assert swiss.table(1)["state"] == "ready"


def test_an_entry_that_had_already_left_stays_away(cup):
    swiss = cup("swiss", 4).play(1)
    ok(swiss.entry(1, "withdraw"))
    ok(swiss.entry(1, "disqualify", {"reason": "Signals"}))
    ok(take_back(swiss), 204)
    assert swiss.rows()[1]["withdrawn"]


def test_a_drop_outs_results_count_for_nobody_but_stay_in_the_ratings(cup, club):
    league = cup("round_robin", 4).play(1)
    ok(league.entry(4, "withdraw"))
    before = league.play().rows()
    played = club.matches.settled().count()
    ok(league.entry(4, "void", {"reason": "Left after one round"}))
    assert (league.column("played"), league.column("points")) == ([2, 2, 2, 0], [4, 2, 0, 0])
    assert league.column("voided") == [False, False, False, True]
    assert club.matches.settled().count() == played
    ok(take_back(league), 204)
    assert league.rows() == before


def test_a_reason_keeps_a_hidden_name_from_the_public_and_loses_an_anonymised_one(cup, club):
    swiss = cup("swiss", 4).play()
    ok(swiss.entry(1, "disqualify", {"reason": "North 1 signalled"}))
    Player.objects.filter(name="North 1").update(hidden=True)
    swiss.rows()
    for path in ("rulings/", "standings/"):
        public = Api().get(swiss.path + path).text
        assert "signalled" in public
        assert "North 1" not in public
    assert "North 1" in str(swiss.get("rulings/"))
    anonymise_player(club=club, player_id=Player.objects.get(name="North 1").pk, by=DESK)
    assert "North 1" not in str([swiss.get("rulings/"), swiss.history()])


def test_ranking_by_the_total_scored_puts_a_close_loser_above_a_winner(cup):
    swiss = cup("swiss", 4, rounds=1)
    swiss.pair((1, 2), (3, 4))
    ok(swiss.win(1, score=(50, 45)))
    ok(swiss.win(3, score=(41, 0)))
    assert swiss.column("rank")[1] > swiss.column("rank")[2]
    assert ok(swiss.patch(rank_by="scored"))["rank_by"] == "scored"
    assert (swiss.column("rank"), swiss.column("scored")) == ([1, 2, 3, 4], [50, 45, 41, 0])
    assert swiss.patch(rank_by="luck").status_code == 400
