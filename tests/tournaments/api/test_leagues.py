"""A round robin published whole: fixtures, divisions, stand-ins and the next season."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from rankings.models import Place
from scoring.models import Match
from tests.tournaments.api.program import Program, ok, refused
from tests.tournaments.events import Night
from tournaments.models import Round, Tournament
from tournaments.selectors import final_places

OPENING = datetime(2027, 3, 18, 18, tzinfo=UTC)  # 20:00 in Beirut, ten days before summer time


@pytest.fixture
def league_of(cup, club):
    club.time_zone = "Asia/Beirut"
    club.save()

    def make(size=4, **options):
        options = {"schedule": "fixtures", "starts_at": OPENING, "venue": "Hall", **options}
        return cup("round_robin", size, **options)

    return make


@pytest.fixture
def league(league_of):
    league = league_of()
    league.pair()
    return league


def patch(league, path, **body):
    return league.desk.patch(league.path + path, body)


def divide(league, *groups):
    for seed, group in enumerate(groups, 1):
        ok(patch(league, f"entries/{league.id(seed)}/", group=group))


def players_at(league, seed, number):
    return set(ok(league.desk.get(league.match(seed, number)))["players"])


def test_every_round_is_published_at_the_same_time_of_day(league):
    rounds = league.get("rounds/")["results"]
    assert [each["starts_at"] for each in rounds] == [
        "2027-03-18T18:00:00Z",
        "2027-03-25T18:00:00Z",
        "2027-04-01T17:00:00Z",
    ]
    assert (league.get()["current_round"], league.get()["published_rounds"]) == (1, 3)


def test_fixtures_are_played_in_any_order_and_the_last_result_ends_it(league):
    for number in (3, 1, 2):
        assert league.get()["status"] == "playing"
        for seed in (a for a, _b in league.pairs(number)):
            ok(league.win(seed, number, by=league.card(seed)))
        if number == 1:
            assert league.get()["current_round"] == 2
    assert (league.get()["status"], league.column("played")) == ("finished", [3] * 4)


def test_a_fixture_with_its_own_date_stays_when_its_round_moves(league):
    ok(patch(league, "rounds/2/tables/1/", starts_at="2027-05-01T19:30", venue="Café"))
    moved = ok(patch(league, "rounds/2/", starts_at="2027-03-26T20:00"))
    assert [(each["starts_at"], each["venue"]) for each in moved["pairings"]] == [
        ("2027-05-01T16:30:00Z", "Café"),
        ("2027-03-26T18:00:00Z", "Hall"),
    ]
    back = ok(patch(league, "rounds/2/tables/1/", starts_at=None, venue=None))
    assert (back["starts_at"], back["venue"]) == ("2027-03-26T18:00:00Z", "Hall")
    assert "no table 9" in refused(patch(league, "rounds/2/tables/9/", venue="Café"), 404)


def test_a_match_is_dated_by_its_first_score(league):
    long_ago = timezone.now() - timedelta(days=60)
    Round.objects.update(published_at=long_ago)
    Match.objects.update(played_at=long_ago)
    ok(league.hand(1), 201)
    ok(league.win(2))
    assert Match.objects.filter(played_at__gt=timezone.now() - timedelta(hours=1)).count() == 2


def test_the_fixtures_are_taken_back_together_until_one_has_scores(league):
    ok(league.delete("rounds/3/"), 204)
    assert league.get()["status"] == "open"
    league.pair()
    ok(league.win(1, 2))
    assert "league has scores" in refused(league.delete("rounds/3/"), 409)


def test_new_rules_reach_the_fixtures_that_have_not_begun(league):
    ok(league.hand(1), 201)
    ok(league.patch(best_of=3, rules={"target": 61}))
    targets = [ok(league.desk.get(league.match(1, n)))["rules"]["target"] for n in (1, 2)]
    assert (targets, [league.table(1, n)["best_of"] for n in (1, 2)]) == ([41, 61], [1, 3])


def test_a_late_entry_gets_its_fixtures_in_further_rounds(league):
    ok(league.post("entries/", {"players": ["Rami", "Nour"]}), 201)
    league.pair()
    met = [
        pair for each in league.get("rounds/")["results"] for pair in league.pairs(each["number"])
    ]
    assert len(met) == len(set(map(frozenset, met))) == 10


def test_a_league_too_large_to_publish_is_refused_at_once(league_of):
    assert "at most 1000 fixtures" in refused(league_of(16, legs=10).post("rounds/"), 400)


def test_divisions_are_chosen_by_hand_until_round_1(league_of):
    league = league_of(6, groups=2)
    divide(league, 1, 1, 1, 1, 1, 2)
    assert "Group 2 needs at least 2" in refused(league.post("rounds/"), 400)
    divide(league, 1, 1, 1, 1, 2, 2)
    league.pair()
    assert league.column("group") == [1, 1, 1, 1, 2, 2]
    assert "fixed by round 1" in refused(patch(league, f"entries/{league.id(1)}/", group=2), 409)


def test_the_next_season_promotes_and_relegates_those_who_finished(league_of, club):
    league = league_of(7, groups=2, best_of=3, rules={"target": 31})
    divide(league, 1, 1, 1, 2, 2, 2, 2)
    league.pair()
    assert "Finish this season" in refused(
        league.post("copy/", {"name": "2028", "promote": 1}), 409
    )
    ok(league.entry(7, "withdraw"))
    league.play()
    assert [each.place for each in final_places(club)[0].placings] == [1, 2, 3, 4, 5, 6, 7]

    made = ok(league.post("copy/", {"name": "2028", "promote": 1}), 201)
    assert (made["status"], made["best_of"], made["rules"]["target"]) == ("open", 3, 31)
    entries = Program(Night(Tournament.objects.get(name="2028")), league.desk).get("entries/")
    assert [(each["name"][-1], each["group"]) for each in entries["results"]] == [
        *[("1", 1), ("2", 1), ("4", 1)],
        *[("3", 2), ("5", 2), ("6", 2)],
    ]
    assert entries["results"][0]["key"] != league.night.entry(1).key


def test_a_stand_in_plays_one_round_and_takes_no_title(league, club):
    stand_in = {"leaving": "South 1", "joining": "Ziad", "round": 2}
    assert ok(league.entry(1, "substitute", stand_in))["stand_ins"] == [stand_in]
    assert ["Ziad" in players_at(league, 1, number) for number in (1, 2, 3)] == [False, True, False]
    busy = stand_in | {"joining": "North 2"}
    assert "plays for Team 2" in refused(league.entry(1, "substitute", busy), 400)
    league.play()
    assert final_places(club)[0].placings[0].player_ids == tuple(league.night.entry(1).player_ids)


def test_a_stand_in_can_be_taken_back(league):
    ok(league.entry(1, "substitute", {"leaving": "South 1", "joining": "Ziad", "round": 2}))
    ok(league.delete(f"entries/{league.id(1)}/stand-ins/2/"))
    assert "South 1" in players_at(league, 1, 2)


def test_the_title_stays_with_a_player_who_left_after_most_of_the_matches(league, club):
    founders = tuple(league.night.entry(1).player_ids)
    league.play(2)
    ok(league.entry(1, "substitute", {"leaving": "South 1", "joining": "Ziad"}))
    league.play()
    assert final_places(club)[0].placings[0].player_ids == founders


def test_a_player_whose_team_withdrew_can_join_its_next_opponents(cup):
    league = cup("round_robin", 4).play(1)
    ok(league.entry(2, "withdraw"))
    ok(league.entry(1, "substitute", {"leaving": "South 1", "joining": "South 2"}))
    assert "already in the team Team 1" in refused(league.entry(2, "reinstate"), 400)
    assert league.play().column("points")[0] == 6


def test_a_player_of_two_teams_has_only_the_better_place(league_of, club, catch_up):
    league = league_of(legs=2)
    league.pair()
    ok(league.win(1, 1))
    ok(league.entry(4, "withdraw"))
    ok(league.entry(1, "substitute", {"leaving": "South 1", "joining": "South 4"}))
    for number in range(1, 7):
        for seed in (1, 2, 3):
            if not league.table(seed, number)["winner"]:
                ok(league.win(seed, number))
    catch_up()
    places = Place.objects.filter(player__name__endswith=" 4").values_list("player__name", "place")
    assert sorted(places) == [("North 4", 4), ("South 4", 1)]


def test_a_stand_in_joins_a_team_only_after_that_match(league):
    ok(league.entry(1, "substitute", {"leaving": "South 1", "joining": "Ziad", "round": 1}))
    for_good = {"leaving": "South 2", "joining": "Ziad"}
    assert "for Team 1 in round 1" in refused(league.entry(2, "substitute", for_good), 400)
    ok(league.win(1, 1))
    ok(league.entry(2, "substitute", for_good))


def test_a_leg_that_is_published_cannot_be_dropped(league_of):
    league = league_of(legs=2)
    league.pair()
    assert "Round 6 is already published" in refused(league.patch(legs=1), 409)
    assert ok(league.patch(legs=3))["planned_rounds"] == 9
    assert ok(league.patch(legs=2))["planned_rounds"] == 6
