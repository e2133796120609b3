"""Teams that come late, never come, or leave."""

import csv
import io

import pytest

from scoring.protocols import Write
from tests.tournaments.events import DESK, make_night
from tournaments import selectors, services
from tournaments.presenters.exports import export
from tournaments.selectors import TableState

pytestmark = pytest.mark.django_db


def join(night, name="Late"):
    players = [f"{name} North", f"{name} South"]
    return services.add_entry(tournament=night.tournament, players=players, by=DESK)


def withdraw(night, *seeds):
    for seed in seeds:
        services.withdraw(entry=night.entry(seed), by=DESK)


def ranks(night):
    return {row.entry.seed: row.rank for row in night.standings.rows}


def titled(night):
    (finish,) = selectors.final_places(night.catch_up().tournament.club)
    return [each.name for each in finish.placings if each.place <= 3 and each.may_have_title]


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (8, 4), (7, 4)])
def test_late_entries_do_not_lengthen_a_swiss(club, size, rounds):
    night = make_night(club, "swiss", size).play(1)
    join(night)
    join(night, "Later")
    assert selectors.planned_rounds_of(night.tournament) == rounds
    assert night.play().tournament.current_round == rounds


def test_a_late_entry_plays_before_it_gets_a_bye(club):
    night = make_night(club, "swiss", 8).play(1)
    join(night)
    assert [bye.entry.seed for bye in night.pair().round.byes] == [8]


def test_a_team_that_never_checked_in_is_not_ranked(club):
    night = make_night(club, "swiss", 5, check_in=True, rounds=2)
    for seed in range(1, 5):
        services.check_in(entry=night.entry(seed), by=DESK)
    assert sorted(ranks(night.play(1))) == [1, 2, 3, 4]
    assert night.standings.takes_latecomers
    assert not night.pair().standings.takes_latecomers


def test_bringing_a_team_back_reopens_the_match_that_it_gave_away(club):
    night = make_night(club, "swiss", 4).pair()
    night.hand(night.table_of(1))
    withdraw(night, 1)
    services.reinstate(entry=night.entry(1), by=DESK)
    table = night.table_of(1)
    assert (table.state, table.match.totals) == (TableState.PLAYING, (8, 0))


def test_a_team_that_comes_back_wins_against_one_that_has_since_left(club):
    night = make_night(club, "knockout", 4).pair()
    withdraw(night, 1, 4)
    services.reinstate(entry=night.entry(1), by=DESK)
    assert night.table_of(1).match.walkover == "a"


def test_a_walkover_for_not_turning_up_stands_when_a_team_comes_back(club):
    night = make_night(club, "swiss", 4).pair()
    match_id = night.table_of(1).match.public_id
    services.enter_result(
        tournament=night.tournament, match_id=match_id, winner="b", write=Write(DESK)
    )
    withdraw(night, 1)
    services.reinstate(entry=night.entry(1), by=DESK)
    assert night.table_of(1).match.walkover == "b"


def test_a_walkover_that_a_later_round_rests_on_stands(club):
    night = make_night(club, "swiss", 4).pair()
    first = night.table_of(1).match
    withdraw(night, 1)
    night.finish_round().pair()
    services.reinstate(entry=night.entry(1), by=DESK)
    first.refresh_from_db()
    assert first.walkover == "b"


@pytest.mark.parametrize("order", [(1, 4), (4, 1)])
def test_both_sides_of_a_semi_final_withdraw_and_share_its_losers_place(club, order):
    night = make_night(club, "knockout", 4).pair()
    withdraw(night, *order)
    assert ranks(night.play()) == {2: 1, 1: 3, 3: 3, 4: 3}
    assert titled(night) == ["Team 2", "Team 3"]


def test_both_finalists_withdraw_and_nobody_is_champion(club):
    night = make_night(club, "knockout", 4).play(1).pair()
    withdraw(night, 1, 2)
    assert ranks(night) == {1: 2, 2: 2, 3: 3, 4: 3}
    assert titled(night) == ["Team 3", "Team 4"]


def test_a_team_that_played_on_after_a_walkover_keeps_the_place_that_it_reached(club):
    night = make_night(club, "knockout", 8).pair()
    withdraw(night, 8)
    night.play(2).pair()
    withdraw(night, 1)
    assert ranks(night)[1] == 2
    assert "Team 1" in titled(night)


def exported(night):
    file = export(night.tournament, table="standings", kind="csv", insider=True)
    return list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))


def test_an_export_says_that_the_playoff_decided_its_order(club):
    night = make_night(club, "round_robin", 4, playoff=2).play(3).pair()
    assert [(row["Rank"], row["Why this place"]) for row in exported(night)] == [
        ("", "Still in"),
        ("", "Still in"),
        ("3", ""),
        ("4", ""),
    ]
    night.finish(night.tables[0], (20, 41))
    first, second, *_rest = exported(night)
    assert (first["Team"], first["Rank before the playoff"]) == ("Team 2", "2")
    assert (first["Points"], second["Points"]) == ("4", "6")
    assert first["Why this place"] == "The place reached in the playoff, whatever the points"
