"""Every format, with series of random length, corrections and withdrawals.

The expected standings come from a count kept here, of the results that the test itself entered.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest

from core.errors import Conflict
from scoring.protocols import Write
from scoring.rules import Score
from tests.tournaments.events import DESK, make_night
from tournaments import selectors, services
from tournaments.pairing.layout import FINAL, SECOND_FINAL

SHAPES = {
    "round robin": ("round_robin", 4, {}),
    "groups and a playoff": ("round_robin", 6, {"groups": 2, "playoff": 4, "third_place": True}),
    "league": ("round_robin", 4, {"schedule": "fixtures", "playoff": 2}),
    "swiss": ("swiss", 5, {"rounds": 3}),
    "knockout": ("knockout", 6, {}),
    "double knockout": ("double_knockout", 4, {}),
    "mixer": ("mixer", 8, {"rounds": 2}),
}
FINALS = {
    "groups and a playoff": ("W2-1", "T"),
    "league": ("W1-1",),
    "knockout": ("W3-1",),
    "double knockout": (FINAL, SECOND_FINAL),
}
SCORES = [(41, 20), (12, 43), (45, -7), (30, 41), (41, 39), (0, 42), (25, 25)]


class Count:
    def __init__(self, night, dice):
        self.night, self.dice, self.entered = night, dice, {}

    def tables(self):
        views = selectors.round_views(self.night.tournament, insider=True)
        return [table for view in views for table in view.tables]

    def enter(self, match):
        score = self.dice.choice(SCORES if match.draw_allowed else SCORES[:-1])
        services.enter_result(
            tournament=self.night.tournament,
            match_id=match.public_id,
            totals=Score(*score),
            write=Write(DESK, revision=match.revision, void_later=True),
        )
        self.entered[match.public_id] = score

    def type_slip(self, table):
        """A whole series, over whatever the table has."""
        scores, wins = [], Counter()
        while 2 * max(wins.values(), default=0) < table.pairing.best_of:
            scores.append(score := self.dice.choice(SCORES[:-1]))
            wins[score[0] > score[1]] += 1
        seen = [match.revision for match in table.matches] + [None] * len(scores)
        services.enter_series(
            tournament=self.night.tournament,
            pairing_id=table.pairing.pk,
            lines=[
                services.SlipLine(Score(*s), None, r) for s, r in zip(scores, seen, strict=False)
            ],
            write=Write(DESK, void_later=True),
        )
        matches = next(each.matches for each in self.tables() if each.pairing == table.pairing)
        self.entered.update(zip((match.public_id for match in matches), scores, strict=False))

    def outcome(self, table):
        """The winner ("" for a draw), the totals, and the matches it took; None if undecided."""
        wins, totals = Counter(), [0, 0]
        for number, match in enumerate(table.matches, 1):
            if match.walkover:
                gone = {side for side in "ab" if any(e.withdrawn for e in getattr(table, side))}
                assert gone
                assert match.winner not in gone
                return match.winner or "neither", None, number
            if match.public_id not in self.entered:
                return None
            a, b = self.entered[match.public_id]
            winner = "a" if a > b else "b" if b > a else ""
            wins[winner] += 1
            totals = [totals[0] + a, totals[1] + b]
            length = table.pairing.best_of
            if length == 1 or (winner and wins[winner] * 2 > length):
                return winner, totals, number
        raise AssertionError("An undecided series has no match to play.")

    def check_tables(self):
        for table in self.tables():
            outcome = self.outcome(table)
            assert table.settled == (outcome is not None)
            played = [match for match in table.matches if match.public_id in self.entered]
            present = outcome[2] if outcome else len(played) + 1
            assert table.match == table.matches[present - 1]
            assert all(match in played for match in table.matches[present:])

    def still_in(self, lives):
        """Walk the bracket, in which nobody may sit down who has lost too often."""
        losses, seated = Counter(), set()
        for table in self.tables():
            if table.pairing.slot and table.pairing.slot != "T":
                (a,), (b,) = table.a, table.b
                assert losses[a.id] < lives > losses[b.id]
                winner = self.outcome(table)[0]
                losses.update(entry.id for side, entry in (("a", a), ("b", b)) if side != winner)
                seated |= {entry.id for entry in (a, b) if not entry.withdrawn}
        return {pk for pk in seated if losses[pk] < lives}

    def expected(self, tournament):
        """Each entry's match points, total scored and total conceded."""
        points, scored, conceded, played = Counter(), Counter(), Counter(), Counter()
        for view in selectors.round_views(tournament, insider=True):
            if view.round.in_bracket and tournament.playoff:
                continue
            for bye in view.byes:
                points[bye.entry.id] += 2 * (bye.kind == "bye" and tournament.format == "swiss")
            for table in view.tables:
                winner, totals, _matches = self.outcome(table)
                for index, (side, entries) in enumerate([("a", table.a), ("b", table.b)]):
                    for entry in entries:
                        points[entry.id] += 2 if winner == side else 1 if winner == "" else 0
                        scored[entry.id] += totals[index] if totals else 0
                        conceded[entry.id] += totals[1 - index] if totals else 0
                        played[entry.id] += 1
        if tournament.is_mixer:  # whoever played fewer is not ranked lower for it
            for pk in played:
                scored[pk] *= max(played.values()) / played[pk]
        return points, scored, conceded


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_standings_agree_with_an_independent_count(club, shape, seed):
    dice = random.Random(f"{shape} {seed}")
    name, size, options = SHAPES[shape]
    best_of, final = dice.choice([1, 3, 3, 5]), dice.choice([3, 5, 7])
    has_final = shape in FINALS
    stages = {"final": {"best_of": final, "rules": {"target": 45}}} if has_final else None
    night = make_night(club, name, size, best_of=best_of, stages=stages, **options).pair()
    count, corrections, leaver = Count(night, dice), 5, dice.randrange(4, 16)

    for step in range(400):
        tables = count.tables()
        waiting = [table for table in tables if not table.settled]
        done = [m for table in tables for m in table.matches if m.public_id in count.entered]
        if step == leaver:
            services.withdraw(entry=night.entry(dice.randint(1, size)), by=DESK)
        elif done and corrections and dice.random() < 0.25:
            corrections -= 1
            whole = [table for table in tables if not any(m.walkover for m in table.matches)]
            if whole and dice.random() < 0.3:
                count.type_slip(dice.choice(whole))
            else:
                count.enter(dice.choice(done))
            count.check_tables()
        elif waiting:
            count.enter(dice.choice(waiting).match)
        elif night.tournament.status == "finished":
            break
        else:
            with suppress(Conflict):
                night.pair()

    tournament, standings = night.tournament, night.standings
    assert tournament.status == "finished"
    count.check_tables()
    points, scored, conceded = count.expected(tournament)
    assert {
        row.entry: (row.points, row.scored, sum(cell.conceded for cell in row.cells))
        for row in standings.league
    } == {pk: (points[pk], scored[pk], conceded[pk]) for pk in standings.entries}
    if has_final:
        champions = [row for row in standings.rows if row.rank == 1 and not row.entry.withdrawn]
        lives = 2 if name == "double_knockout" else 1
        assert count.still_in(lives) == {row.entry.id for row in champions}
    for table in count.tables():
        terms = (final, 45) if table.pairing.slot in FINALS.get(shape, ()) else (best_of, 41)
        assert {(table.pairing.best_of, match.rules["target"]) for match in table.matches} == {
            terms
        }
