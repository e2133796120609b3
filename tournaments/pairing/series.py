"""A table's matches as one result, and the stage of a tournament that a table belongs to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tournaments.tiebreaks import Result
from tournaments.tiebreaks.results import Side

from .layout import FINAL, SECOND_FINAL, THIRD_PLACE, depth
from .settings import Format, Settings

StageName = Literal["playoff", "final"]


@dataclass(frozen=True, slots=True)
class Series:
    """Its first `counted` matches count. There is no `result` until they have decided it."""

    wins: tuple[int, int] = (0, 0)
    counted: int = 0
    result: Result | None = None

    @property
    def present(self) -> int:
        """The number of the match that is being played, or of the one that decided it."""
        return self.counted if self.result else self.counted + 1


def play_series(
    results: Iterable[Result | None],
    best_of: int,
    *,
    last: int | None = None,
    needs_winner: bool = False,
) -> Series:
    """`results` are in order of play, with None for a match that does not count yet.

    `last` is the match in which time ran out. Only a series that `needs_winner` goes on from it.
    """
    wins, totals, counted = (0, 0), (0, 0), 0
    for result in results:
        if result is None:
            break
        counted += 1
        wins = wins[0] + (result.winner == "a"), wins[1] + (result.winner == "b")
        totals = totals[0] + result.totals[0], totals[1] + result.totals[1]
        if best_of == 1 or result.walkover:
            return Series(wins, counted, result)
        leader = _leader(wins) or _leader(totals)
        out_of_time = last is not None and counted >= last
        if max(wins) > best_of // 2 or (out_of_time and (leader or not needs_winner)):
            return Series(wins, counted, Result(leader, totals))
    return Series(wins, counted)


def _leader(score: tuple[int, int]) -> Side | None:
    return None if score[0] == score[1] else "a" if score[0] > score[1] else "b"


def stages_in(settings: Settings) -> tuple[StageName, ...]:
    """The stages that follow the first rounds, in order."""
    if settings.playoff:
        return "playoff", "final"
    return () if settings.has_league else ("final",)


def stage_of(settings: Settings, slot: str, size: int) -> StageName | None:
    """For a slot in a bracket of `size`. The final is the whole of the last round."""
    if settings.format == Format.DOUBLE_KNOCKOUT:
        last_round = FINAL, SECOND_FINAL
    else:
        last_round = f"W{depth(size)}-1", THIRD_PLACE
    if slot in last_round:
        return "final"
    return "playoff" if slot and settings.playoff else None
