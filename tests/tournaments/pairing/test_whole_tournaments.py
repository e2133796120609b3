from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tests.tournaments.pairing.nights import (
    A_WINS,
    B_WINS,
    NO_SHOW,
    change,
    matches,
    new_event,
    play,
    play_out,
    rewrite,
)
from tournaments.pairing import bracket, groups, is_finished, next_round, repairs_after, standings
from tournaments.tiebreaks import Result

FORMATS = {
    "round robin": lambda n: new_event("round_robin", n, legs=2 if n < 9 else 1),
    "groups": lambda n: new_event("round_robin", n, groups=max(1, n // 4), playoff=max(2, n // 2)),
    "swiss": lambda n: new_event("swiss", n),
    "swiss playoff": lambda n: new_event("swiss", n, playoff=min(n, 6), third_place=True),
    "knockout": lambda n: new_event("knockout", n, third_place=n % 2 == 0),
    "double knockout": lambda n: new_event("double_knockout", n),
    "mixer": lambda n: new_event("mixer", max(n, 4), rounds=5),
}


def rough_night(event, random):
    def decide(pairing):
        draw = A_WINS if pairing.slot else Result(None, (30, 30))
        return random.choices([A_WINS, B_WINS, draw, NO_SHOW], [10, 10, 2, 1])[0]

    while not is_finished(event):
        round_ = next_round(event)
        named = [e for p in round_.pairings for e in p.entries] + [b.entry for b in round_.byes]
        assert len(named) == len(set(named))
        assert round_.in_bracket or set(event.active) <= set(named)
        assert not any(event.withdrawn & set(p.entries) for p in round_.pairings if not p.result)
        event = play(event, decide, round_)
        if random.random() < 0.25:
            event = correct(event, random.choice(matches(event)), decide)
        if random.random() < 0.25 and event.active:
            event = change(event, random.choice(event.active), withdrawn=True)
        assert not event.bracket_rounds or bracket(event).repairs == ()
    return event


def correct(event, pairing, decide):
    result = decide(pairing)
    repairs = repairs_after(event, pairing.slot, result) if pairing.slot else ()
    event = rewrite(event, pairing, replace(pairing, result=result))
    for repair in repairs:
        event = rewrite(event, repair.stored, repair.right)
    while event.waiting_for:
        waiting = event.waiting_for[0]
        event = rewrite(event, waiting, replace(waiting, result=decide(waiting)))
    return event


@pytest.mark.parametrize("name", FORMATS)
def test_a_night_of_withdrawals_and_corrections_ends_in_a_sound_table(name):
    for size in range(2, 41):
        event = rough_night(FORMATS[name](size), Random(f"{name} {size}"))
        rows = standings(event)
        assert sorted(row.entry for row in rows) == [entry.id for entry in event.entries]
        assert [row.rank for row in rows] == sorted(row.rank for row in rows)
        bye = 2 if event.settings.format == "swiss" else 0
        assert all(row.points == 2 * row.won + row.drawn + bye * row.byes for row in rows)
        if event.bracket_rounds:
            assert len(bracket(event).places) == len(bracket(event).seeded)
        met = Counter(frozenset(p.entries) for r in event.league for p in r.pairings)
        if event.settings.format == "round_robin":
            assert len(met) == sum(len(g) * (len(g) - 1) // 2 for g in groups(event))
            assert set(met.values()) == {event.settings.legs}
        if event.settings.format == "swiss" and size > 12:
            assert set(met.values()) == {1}


@pytest.mark.parametrize(("name", "lives"), [("knockout", 1), ("double_knockout", 2)])
def test_everyone_but_the_champion_goes_out_on_their_last_life(name, lives):
    random = Random(name)
    for size in range(2, 41):
        event = play_out(new_event(name, size), lambda _: random.choice([A_WINS, B_WINS]))
        champion, *others = standings(event)
        assert (champion.rank, others[0].rank) == (1, 2)
        assert champion.lost < lives
        assert {row.lost for row in others} == {lives}
        assert all(row.rank == 2 + sum(o.rank < row.rank for o in others) for row in others)
