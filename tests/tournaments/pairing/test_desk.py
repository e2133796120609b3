import pytest

from core.errors import Conflict, Invalid
from tests.tournaments.pairing.nights import change, new_event, play, play_out, sides
from tournaments.pairing import (
    Format,
    Seating,
    Settings,
    assign_tables,
    check_late_entry,
    check_settings,
    hand_made_round,
    next_round,
    playing_minutes,
    suggest,
    total_rounds,
)
from tournaments.tiebreaks import Bye, ByeKind, Pairing, Points


def pairs(*entries):
    return [Pairing((a,), (b,)) for a, b in entries]


@pytest.mark.parametrize(
    ("event", "message"),
    [
        (new_event("swiss", 1), "at least 2 entries"),
        (new_event("mixer", 3), "at least 4 players"),
        (new_event("swiss", 6, rounds=6), "Lower the number of rounds to 5"),
        (new_event("swiss", 6, groups=2), "Only a round robin"),
        (new_event("swiss", 6, playoff=8), "Lower its size to 6"),
        (new_event("knockout", 6, playoff=4), "A playoff follows"),
        (new_event("round_robin", 5, groups=3), "groups to 2"),
        (new_event("swiss", 6, points=Points(0, 1, 2)), "A win must score more"),
        (new_event("swiss", 6, tiebreaks=("luck",)), "no tie-break called luck"),
    ],
)
def test_a_tournament_that_cannot_be_played_says_why(event, message):
    with pytest.raises(Invalid, match=message):
        next_round(event)


def test_the_next_round_waits_for_every_result():
    with pytest.raises(Conflict, match="missing or unconfirmed"):
        next_round(play(new_event("swiss", 4), lambda _: None))


def test_nothing_is_paired_after_the_last_round():
    with pytest.raises(Conflict, match="Every round has been played"):
        next_round(play_out(new_event("swiss", 4)))


def test_nobody_joins_a_swiss_after_its_last_round_is_paired():
    check_late_entry(play(new_event("swiss", 8, rounds=2)))
    with pytest.raises(Conflict, match="Add a round"):
        check_late_entry(play(new_event("swiss", 8, rounds=1)))


def test_nobody_joins_a_bracket_that_has_begun():
    with pytest.raises(Conflict, match="already drawn"):
        check_late_entry(play(new_event("knockout", 5)))


@pytest.mark.parametrize(
    ("pairings", "message"),
    [
        (pairs((1, 2), (3, 1)), "Cedars is in this round twice"),
        (pairs((1, 9)), "no entry 9"),
        (pairs((1, 4)), "4 has withdrawn"),
        ([Pairing((1, 2), (3,))], "Each side is one entry"),
        ([], "at least one match"),
    ],
)
def test_a_faulty_hand_made_round_is_refused(pairings, message):
    event = change(change(new_event("swiss", 4), 1, name="Cedars"), 4, withdrawn=True)
    with pytest.raises(Invalid, match=message):
        hand_made_round(event, pairings)


def test_anyone_not_named_by_hand_is_absent():
    round_ = hand_made_round(new_event("swiss", 4), pairs((1, 4)), [Bye(2)])
    assert round_.byes == (Bye(2), Bye(3, ByeKind.ABSENT))


def test_a_round_robin_carries_on_after_a_hand_made_round():
    event = new_event("round_robin", 4)
    event = play_out(play(event, round_=hand_made_round(event, pairs((1, 2), (3, 4)))))
    assert [sides(r) for r in event.rounds[1:]] == [[[1, 4], [2, 3]], [[2, 4], [3, 1]]]


def test_only_the_opening_round_of_a_bracket_can_be_rearranged():
    event = new_event("knockout", 5)
    event = play(event, round_=hand_made_round(event, pairs((1, 2))))
    assert sides(next_round(event)) == [[3, 1], [4, 5]]
    with pytest.raises(Invalid, match="The bracket decides"):
        hand_made_round(event, pairs((3, 4), (1, 5)))


def test_a_team_keeps_its_fixed_table():
    seated = assign_tables(pairs((1, 2), (3, 4), (5, 6)), fixed={6: 1})
    assert seated == [Seating(2), Seating(3), Seating(1)]


def test_matches_queue_when_tables_are_short():
    seated = assign_tables(pairs((1, 2), (3, 4), (5, 6)), tables=2)
    assert seated == [Seating(1), Seating(2), Seating(1, ahead=1)]


def test_a_fixed_table_must_exist():
    with pytest.raises(Invalid, match="no table 5"):
        assign_tables(pairs((1, 2)), fixed={1: 5}, tables=2)


@pytest.mark.parametrize(
    ("size", "hours", "expected"),
    [
        (4, 5, Settings(Format.ROUND_ROBIN, legs=2)),
        (6, 4, Settings(Format.ROUND_ROBIN)),
        (13, 3, Settings(Format.SWISS, rounds=4)),
        (13, 5.25, Settings(Format.SWISS, rounds=5, playoff=4)),
        (16, 1, Settings(Format.KNOCKOUT)),
    ],
)
def test_the_suggestion_suits_the_field_and_the_hours(size, hours, expected):
    assert suggest(size, hours) == expected


def test_an_evening_of_three_hours_or_more_always_gets_a_format_that_fits():
    for size in range(2, 257):
        for hours in (3, 4, 6, 12):
            settings = suggest(size, hours)
            check_settings(settings, size)
            assert total_rounds(settings, size) * 45 <= hours * 60


@pytest.mark.parametrize("individuals", [False, True])
@pytest.mark.parametrize("best_of", [1, 3, 5])
def test_whenever_two_rounds_fit_the_suggestion_fits_and_is_not_a_season(individuals, best_of):
    series = Settings(Format.SWISS, best_of=best_of, playoff_best_of=best_of, final_best_of=best_of)
    for size in (*range(4, 20), 48, 257, 2000):
        for rounds in (2, 3, 5, 9, 48, 500):
            plan = suggest(size, rounds * best_of * 0.75, individuals=individuals, series=series)
            check_settings(plan, size)
            assert total_rounds(plan, size) <= min(rounds, 15)


def test_the_playing_time_counts_queues_and_each_stages_series():
    swiss = Settings(Format.SWISS, rounds=3, playoff=4, playoff_best_of=3, final_best_of=5)
    assert playing_minutes(swiss, 12, 10) == (3 + 3 + 5) * 10
    assert playing_minutes(swiss, 12, 10, tables=1) == (3 * 6 + 2 * 3 + 5) * 10
    assert playing_minutes(Settings(Format.KNOCKOUT), 5, 10, tables=1) == 4 * 10
    assert suggest(12, 4.5, tables=3) == Settings(Format.SWISS, rounds=3)
