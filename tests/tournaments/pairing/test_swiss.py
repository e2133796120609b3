from itertools import combinations
from random import Random

import pytest

from tests.tournaments.pairing.nights import (
    A_WINS,
    B_WINS,
    change,
    join,
    matches,
    new_event,
    play,
    play_out,
    sides,
)
from tournaments.pairing import next_round, planned_rounds, rematches, standings
from tournaments.pairing.matching import cheapest_pairs
from tournaments.pairing.swiss import Contender, pair_swiss
from tournaments.tiebreaks import Bye, ByeKind


def random_field(random, size, density, scores):
    met = {entry: set() for entry in range(size)}
    for a, b in combinations(range(size), 2):
        if random.random() < density(a, b):
            met[a].add(b)
            met[b].add(a)
    return [
        Contender(e, points, met[e], random.randrange(2))
        for e, points in enumerate(sorted(scores, reverse=True))
    ]


def every_round(entries):
    if len(entries) % 2:
        for bye in entries:
            yield from every_round([e for e in entries if e != bye])
    elif not entries:
        yield []
    else:
        for other in entries[1:]:
            for rest in every_round([e for e in entries[1:] if e != other]):
                yield [(entries[0], other), *rest]


def faults(field, pairs):
    resting = set(range(len(field))).difference(*pairs)
    return (
        sum(b in field[a].met for a, b in pairs),
        [(field[entry].byes, -entry) for entry in resting],
        sum((field[a].points - field[b].points) ** 2 for a, b in pairs),
    )


@pytest.mark.parametrize("size", range(2, 11))
def test_small_rounds_match_a_brute_force_optimum(size):
    random = Random(size)
    rounds = list(every_round(list(range(size))))
    for trial in range(25):
        scores = [random.randrange(8) / 2 for _ in range(size)]
        field = random_field(random, size, lambda a, b, trial=trial: trial / 28, scores)
        assert faults(field, sides(pair_swiss(field))) == min(faults(field, r) for r in rounds)


@pytest.mark.parametrize("size", [6, 7, 8])
def test_looking_ahead_picks_the_best_round_that_leaves_a_way_through(size):
    random = Random(size)
    rounds = [frozenset(pairs) for pairs in every_round(list(range(size)))]

    def lasts(options, count):
        return count == 0 or any(
            lasts([o for o in options if not o & r], count - 1) for r in options
        )

    for _ in range(25):
        field = random_field(random, size, lambda a, b: 0.35, random.choices(range(5), k=size))
        fresh = [r for r in rounds if faults(field, r)[0] == 0]
        safe = [r for r in fresh if lasts([o for o in fresh if not o & r], 2)]
        if safe:
            found = frozenset(map(tuple, sides(pair_swiss(field, rounds_after=2))))
            assert found in safe
            assert faults(field, found) == min(faults(field, r) for r in safe)


@pytest.mark.parametrize("seed", range(30))
def test_large_rounds_match_a_matching_of_the_whole_field(seed):
    random = Random(seed)
    scores = [round(random.gauss(6, 1 + seed % 3)) for _ in range(70)]
    field = random_field(random, 70, lambda a, b: 0.9 if b < 10 or a > 62 else 0.2, scores)
    edges = [
        (a.entry, b.entry, (a.points - b.points) ** 2)
        for a, b in combinations(field, 2)
        if b.entry not in a.met
    ]
    assert faults(field, sides(pair_swiss(field))) == faults(field, cheapest_pairs(70, edges))


def test_the_top_half_plays_the_bottom_half():
    event = new_event("swiss", 8)
    assert sides(next_round(event)) == [[1, 5], [2, 6], [3, 7], [4, 8]]
    assert sides(next_round(play(event))) == [[1, 3], [2, 4], [5, 7], [6, 8]]


def test_avoiding_a_rematch_keeps_the_halves_apart():
    field = [Contender(1, 2, {3}), Contender(2, 2), Contender(3, 2, {1}), Contender(4, 2)]
    assert sides(pair_swiss(field)) == [[1, 4], [2, 3]]


def test_the_next_lowest_gets_the_bye_when_the_bottom_team_has_had_one():
    field = [Contender(1, 4), Contender(2, 3), Contender(3, 2, byes=1)]
    assert pair_swiss(field).byes == (Bye(2),)


@pytest.mark.parametrize("size", range(3, 13))
def test_a_swiss_as_long_as_a_round_robin_has_no_rematch(size):
    random = Random(size)
    event = new_event("swiss", size, rounds=size - 1 + size % 2)
    event = play_out(event, lambda _: random.choice([A_WINS, B_WINS]))
    assert sorted(tuple(sorted(p.entries)) for p in matches(event)) == list(
        combinations(range(1, size + 1), 2)
    )


def test_an_unavoidable_rematch_is_paired_and_reported():
    event = change(change(play(new_event("swiss", 4)), 2, withdrawn=True), 4, withdrawn=True)
    assert [p.entries for p in rematches(event, next_round(event))] == [(1, 3)]


@pytest.mark.parametrize(("size", "rounds"), [(2, 1), (3, 3), (4, 3), (5, 4), (13, 5), (256, 9)])
def test_default_rounds(size, rounds):
    assert planned_rounds(new_event("swiss", size)) == rounds


def test_a_team_that_joins_in_round_2_was_absent_in_round_1():
    event = play(join(play(new_event("swiss", 7)), 8))
    row = next(row for row in standings(event) if row.entry == 8)
    assert [cell.outcome for cell in row.cells] == ["absent", "lost"]


def test_a_team_that_misses_a_round_scores_nothing_and_is_paired_in_the_next():
    event = play(change(new_event("swiss", 6), 1, away=ByeKind.ABSENT))
    event = play(change(event, 1, away=None))
    row = next(row for row in standings(event) if row.entry == 1)
    assert [(cell.outcome, cell.points) for cell in row.cells] == [("absent", 0), ("won", 2)]
