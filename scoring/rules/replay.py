"""A match is a replay of its hands. Entry, undo, correction and import all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.rules.hands import HandFacts, Score, Side
from scoring.rules.protocol import Position, Rules, Run

_START = Position(0)


@dataclass(frozen=True, slots=True)
class Result:
    """How a match ended. No winner is a draw, or a walkover that both sides lost."""

    totals: Score
    winner: Side | None
    walkover: bool = False


@dataclass(frozen=True, slots=True)
class Terms:
    """The facts of a match that are not hands."""

    first_dealer: int = 0
    ended: bool = False
    """The host has ended it early."""
    hand_limit: int | None = None
    """A limit on top of the rules' own, as when a round's clock runs out."""
    draw_allowed: bool = True
    reported: Result | None = None
    """A result given without hands. It stands in place of any that were entered."""


@dataclass(frozen=True, slots=True)
class Line:
    """One line of the score sheet."""

    number: int
    hand: HandFacts
    dealer: int
    outcome: str
    points: Score
    totals: Score
    counted: bool
    seat_points: tuple[int, ...] = ()
    seat_totals: tuple[int, ...] = ()
    before: Position = _START

    @property
    def column_points(self) -> tuple[int, ...]:
        """By seat where each player scores alone, and otherwise by side."""
        return self.seat_points or self.points

    @property
    def column_totals(self) -> tuple[int, ...]:
        return self.seat_totals or self.totals


@dataclass(frozen=True, slots=True)
class Replay:
    lines: tuple[Line, ...]
    totals: Score
    finished: bool
    winner: Side | None
    next_dealer: int | None
    to_beat: Run | None
    seat_totals: tuple[int, ...] = ()
    """Empty unless each player scores alone, and for a result given without hands."""
    position: Position = _START
    """After the last line, whether or not that was counted."""

    @property
    def status(self) -> str:
        return "finished" if self.finished else "playing"

    @property
    def hands_played(self) -> int:
        return sum(line.counted and line.hand.was_played for line in self.lines)


def replay(rules: Rules, hands: Sequence[HandFacts], terms: Terms | None = None) -> Replay:
    terms = terms or Terms()
    limit = min(filter(None, (rules.max_hands, terms.hand_limit)), default=None)
    position = rules.start(terms.first_dealer)
    result = terms.reported
    seat_totals = () if result else position.seat_totals
    played = 0
    lines = []
    for number, hand in enumerate(hands, start=1):
        if hand.dealer is not None:
            position = replace(position, dealer=hand.dealer)
        step = rules.step(position, hand)
        totals = result.totals if result else step.after.totals
        seat_totals = seat_totals if result else step.after.seat_totals
        scored = (step.outcome, step.points, totals, not result, step.seat_points, seat_totals)
        lines.append(Line(number, hand, position.dealer, *scored, position))
        position = step.after
        played += hand.was_played
        if not result and step.winner:
            result = Result(totals, step.winner)
        if not result and limit and played >= limit:
            result = _ended_at(position, rules, terms)
    if not result and terms.ended:
        result = _ended_at(position, rules, terms)
    sheet, dealer, run = tuple(lines), position.dealer, position.run
    if result:
        return Replay(sheet, result.totals, True, result.winner, None, None, seat_totals, position)
    return Replay(sheet, position.totals, False, None, dealer, run, seat_totals, position)


def _ended_at(position: Position, rules: Rules, terms: Terms) -> Result | None:
    """None where the sides are level and someone has to win: they play one more hand."""
    leader = rules.leader(position)
    return Result(position.totals, leader) if leader or terms.draw_allowed else None
