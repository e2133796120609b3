from dataclasses import replace

import pytest

from core.errors import Invalid
from tests.shared_data import shared_json
from tests.tournaments.pairing.nights import (
    A_WINS,
    B_WINS,
    NO_SHOW,
    change,
    favourite,
    matches,
    new_event,
    play,
    play_out,
    rewrite,
    sides,
)
from tournaments.pairing import (
    bracket,
    is_finished,
    next_round,
    qualifiers,
    repairs_after,
    standings,
)
from tournaments.tiebreaks import Result


def places(event):
    return {row.entry: row.rank for row in standings(event)}


def test_the_first_round_is_the_standard_draw():
    for size, draw in shared_json("draws.json")["knockout"].items():
        assert sides(next_round(new_event("knockout", int(size)))) == draw


def test_byes_go_to_the_top_seeds():
    round_ = next_round(new_event("knockout", 5))
    assert (sides(round_), [bye.entry for bye in round_.byes]) == ([[4, 5]], [1, 2, 3])


def test_the_final_stays_playable_after_the_third_place_match():
    event = play(play(new_event("knockout", 8, third_place=True)))
    event = play(event, lambda pairing: favourite(pairing) if pairing.slot == "T" else None)
    assert bracket(event).places == {3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}
    assert [slot.position.name for slot in bracket(event).playable] == ["Final"]
    final = event.waiting_for[0]
    event = rewrite(event, final, replace(final, result=B_WINS))
    assert places(event) == {2: 1, 1: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 5, 8: 5}


def test_the_first_quarter_final_loser_is_fifth_at_once():
    event = play(new_event("knockout", 8), lambda p: A_WINS if p.a == (1,) else None)
    assert bracket(event).places == {8: 5}


def test_the_next_opponent_advances_when_neither_side_turns_up():
    event = play(new_event("knockout", 4), lambda p: NO_SHOW if p.a == (1,) else A_WINS)
    assert is_finished(event)
    assert places(event) == {2: 1, 1: 2, 3: 2, 4: 2}


def test_a_corrected_winner_takes_the_place_in_the_next_match():
    event = play(play(new_event("knockout", 4)), lambda _: None)
    (repair,) = repairs_after(event, "W1-1", B_WINS)
    assert (repair.stored.entries, repair.right.entries) == ((1, 2), (4, 2))


def test_a_correction_names_every_later_match_it_undoes():
    event = play_out(new_event("knockout", 8))
    repairs = repairs_after(event, "W1-1", B_WINS)
    assert [(r.stored.slot, r.right is None) for r in repairs] == [("W2-1", False), ("W3-1", True)]
    assert repairs_after(event, "W1-1", Result("a", (45, 0))) == ()


def test_a_knockout_match_cannot_be_drawn():
    with pytest.raises(Invalid, match="cannot be drawn"):
        repairs_after(play(new_event("knockout", 4)), "W1-1", Result(None, (30, 30)))


def test_a_double_knockout_places_by_how_long_each_lasted():
    event = play_out(new_event("double_knockout", 8))
    assert places(event) == {1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 5, 7: 7, 8: 7}
    assert len(matches(event)) == 14


def test_there_is_a_second_final_when_the_unbeaten_side_loses_the_first():
    event = play_out(
        new_event("double_knockout", 4), lambda p: B_WINS if p.slot == "F1" else favourite(p)
    )
    assert [p.slot for p in matches(event)][-2:] == ["F1", "F2"]
    assert (len(matches(event)), bracket(event).champion) == (7, 1)


def test_losers_drop_in_away_from_those_they_have_met():
    event = play_out(new_event("double_knockout", 32))
    early = [frozenset(p.entries) for round_ in event.rounds[:6] for p in round_.pairings]
    assert len(set(early)) == len(early)


def test_a_team_withdrawn_in_the_winners_bracket_is_out_of_the_losers_too():
    event = play_out(change(play(new_event("double_knockout", 8)), 1, withdrawn=True))
    assert [p.slot for p in matches(event) if 1 in p.entries] == ["W1-1"]


def test_leaving_after_a_walkover_does_not_undo_the_matches_played_since():
    event = play(change(play(new_event("knockout", 16)), 8, withdrawn=True))
    event = change(play(event), 1, withdrawn=True)
    assert bracket(event).repairs == ()


@pytest.mark.parametrize(
    ("groups", "playoff", "earliest"),
    [
        (2, 4, 2),
        (3, 4, 2),
        (3, 6, 3),
        (4, 8, 3),
        (2, 8, 2),
        (4, 16, 3),
        (8, 16, 4),
        (5, 10, 4),
        (6, 12, 4),
    ],
)
def test_group_mates_are_kept_apart_as_long_as_possible(groups, playoff, earliest):
    event = play_out(new_event("round_robin", groups * 4, groups=groups, playoff=playoff))
    group = {row.entry: row.group for row in standings(event)}
    possible = {}
    meetings = []
    for slot in bracket(event).slots:
        a, b = (
            possible[f.slot] if f.slot else {group.get(e)} - {None}
            for f, e in zip(slot.position.feeders, (slot.a, slot.b), strict=True)
        )
        possible[slot.position.key] = a | b
        meetings += [slot.position.column] * len(a & b)
    assert min(meetings) == earliest


def test_the_seed_decides_a_level_cut_and_says_so():
    event = play(new_event("swiss", 6, rounds=1, playoff=2))
    assert (qualifiers(event).seeded, qualifiers(event).level_at_cut) == ((1, 2), (1, 2, 3))


def test_a_league_correction_does_not_redraw_a_playoff_under_way():
    event = play(play(new_event("swiss", 8, rounds=1, playoff=4)))
    first = matches(event)[0]
    assert bracket(rewrite(event, first, replace(first, result=B_WINS))).seeded == (1, 2, 3, 4)
