"""What rulings, and ranking by points scored, do to the places."""

from dataclasses import replace

import pytest

from tournaments.pairing import (
    Entry,
    Event,
    Format,
    Settings,
    Tie,
    is_finished,
    next_round,
    qualifiers,
    standings,
    ties,
)
from tournaments.tiebreaks import RankBy, Result, TieRuling


def played(format_, size, scores=(), **settings):
    """`scores` has the totals of some pairs. Otherwise the lower number wins 41 to 20."""
    scores = dict(scores)
    event = Event(Settings(format_, **settings), tuple(map(Entry, range(1, size + 1))))

    def finished(pairing):
        a, b = pairing.entries
        totals = scores.get((min(a, b), max(a, b)), (41, 20))[:: 1 if a < b else -1]
        winner = None if totals[0] == totals[1] else "ab"[totals[0] < totals[1]]
        return replace(pairing, result=Result(winner, totals))

    while not is_finished(event):
        round_ = next_round(event)
        round_ = replace(round_, pairings=tuple(map(finished, round_.pairings)))
        event = replace(event, rounds=(*event.rounds, round_))
    return event


def marked(event, entry, **flags):
    entries = (replace(e, withdrawn=True, **flags) if e.id == entry else e for e in event.entries)
    return replace(event, entries=tuple(entries))


def ruled(event, *args, **options):
    return replace(event, rulings=(TieRuling(*args, **options),))


def places(event):
    return [(row.rank, row.entry) for row in standings(event)]


@pytest.fixture
def circle():
    """1, 2 and 3 beat each other in turn, and all beat 4."""
    return played(Format.ROUND_ROBIN, 4, {(1, 3): (20, 41)})


def test_a_ruling_orders_those_who_are_level(circle):
    assert ties(circle) == [Tie((1, 2, 3))]
    assert places(ruled(circle, (3, 1, 2), (1, 2, 3))) == [(1, 3), (2, 1), (3, 2), (4, 4)]


def test_those_whom_a_ruling_does_not_name_follow_it():
    draws = dict.fromkeys([(a, b) for a in range(1, 5) for b in range(a + 1, 5)], (30, 30))
    event = ruled(played(Format.ROUND_ROBIN, 4, draws), (4, 2), (1, 2, 3, 4))
    assert places(event) == [(1, 4), (2, 2), (3, 1), (3, 3)]


def test_a_ruling_lapses_when_they_stop_being_level():
    corrected = played(Format.ROUND_ROBIN, 4, {(1, 3): (21, 41)})
    assert places(ruled(corrected, (3, 2, 1), (1, 2, 3))) == [(1, 1), (2, 2), (3, 3), (4, 4)]


def test_a_ruling_lapses_when_another_entry_becomes_level(circle):
    assert places(ruled(circle, (2, 1), (1, 2))) == [(1, 1), (1, 2), (1, 3), (4, 4)]


def test_a_ruling_decides_a_playoff_cut_before_the_seed(circle):
    event = replace(circle, settings=replace(circle.settings, playoff=2))
    assert qualifiers(event).level_at_cut == (1, 2, 3)
    cut = qualifiers(ruled(event, (3, 1, 2), (1, 2, 3)))
    assert (cut.seeded, cut.level_at_cut) == ((3, 1), ())


def test_a_ruling_decides_between_groups_at_the_cut():
    league = played(Format.ROUND_ROBIN, 6, groups=2)
    event = replace(league, settings=replace(league.settings, playoff=3))
    assert ties(event) == [Tie((4, 3))]
    assert set(qualifiers(event).seeded) == {1, 2, 3}
    cut = qualifiers(ruled(event, (4, 3), (4, 3)))
    assert (set(cut.seeded), cut.level_at_cut) == ({1, 2, 4}, ())


def test_a_ruling_parts_joint_thirds():
    event = played(Format.KNOCKOUT, 4)
    assert ties(event) == [Tie((3, 4), in_bracket=True)]
    assert places(ruled(event, (4, 3), (3, 4), in_bracket=True))[2:] == [(3, 4), (4, 3)]


@pytest.mark.parametrize("format_", [Format.ROUND_ROBIN, Format.SWISS, Format.DOUBLE_KNOCKOUT])
def test_a_disqualified_winner_is_last_and_the_others_keep_their_points(format_):
    event = played(format_, 4)
    rows = standings(marked(event, 1, disqualified=True))
    assert [(row.rank, row.entry) for row in rows] == [(1, 2), (2, 3), (3, 4), (4, 1)]
    assert [row.may_have_title for row in rows] == [True, True, True, False]
    assert {r.entry: r.points for r in rows} == {r.entry: r.points for r in standings(event)}


def test_voided_results_count_for_nobody(circle):
    rows = standings(marked(circle, 3, voided=True))
    assert [(row.entry, row.played, row.points, row.scored) for row in rows] == [
        (1, 2, 4, 82),
        (2, 2, 2, 61),
        (4, 2, 0, 40),
        (3, 0, 0, 0),
    ]


def test_the_total_scored_can_come_before_match_points():
    scores = {(1, 2): (41, 40), (1, 3): (41, 40), (2, 3): (60, 39)}
    event = played(Format.ROUND_ROBIN, 3, scores, rank_by=RankBy.SCORED)
    rows = [(row.entry, row.scored, row.points) for row in standings(event)]
    assert rows == [(2, 100, 2), (1, 82, 4), (3, 79, 0)]
