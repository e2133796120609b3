"""A format that fits the field and the evening."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from .layout import depth
from .mixer import mixer_cycle
from .settings import Format, Settings, league_rounds, most_swiss_rounds, total_rounds

MOST_SUGGESTED = 15
"""Rounds. More is a league, played on many evenings."""
_ONE_MATCH = Settings(Format.SWISS)


def suggest(
    size: int,
    hours: float,
    *,
    round_minutes: int = 45,
    individuals: bool = False,
    tables: int | None = None,
    series: Settings = _ONE_MATCH,
) -> Settings:
    """The format giving everyone the most play in the time, with the lengths of `series`.

    If nothing fits, it is a knockout or one round of a mixer: check its `playing_minutes`.
    """
    size = max(size, 4 if individuals else 2)
    plans = [
        replace(
            plan,
            best_of=series.best_of,
            playoff_best_of=series.playoff_best_of,
            final_best_of=series.final_best_of,
        )
        for plan in (_mixers(size) if individuals else _for_teams(size))
        if total_rounds(plan, size) <= MOST_SUGGESTED
    ]
    for plan in plans:
        if playing_minutes(plan, size, round_minutes, tables) <= hours * 60:
            return plan
    return plans[-1] if individuals else next(plan for plan in plans if not plan.has_league)


def playing_minutes(settings: Settings, size: int, minutes: int, tables: int | None = None) -> int:
    """At `minutes` a match. A round waits for its longest series, and for matches that queue."""
    rounds = [(size // settings.table_size, settings.best_of)] * league_rounds(settings, size)
    if settings.playoff or not settings.has_league:
        length = settings.playoff_best_of if settings.playoff else settings.best_of
        twice = settings.format == Format.DOUBLE_KNOCKOUT
        left = settings.playoff or size
        for column in reversed(range(depth(left))):
            rounds += [(left - 2**column, length)] * (1 + twice)
            left = 2**column
        rounds[-1] = 1, settings.final_best_of
    return minutes * sum(ceil(matches / (tables or size)) * most for matches, most in rounds)


def _mixers(size: int) -> Iterator[Settings]:
    for rounds in range(min(mixer_cycle(size), MOST_SUGGESTED), 0, -1):
        yield Settings(Format.MIXER, rounds=rounds)


def _for_teams(size: int) -> Iterator[Settings]:
    yield Settings(Format.ROUND_ROBIN, legs=2)
    yield Settings(Format.ROUND_ROBIN)
    # With fewer rounds than a knockout takes, several entries can finish unbeaten.
    enough = depth(size)
    if size >= 8:
        for rounds in (enough + 2, enough + 1, enough):
            yield Settings(Format.SWISS, rounds=rounds, playoff=4)
    for rounds in range(min(most_swiss_rounds(size), MOST_SUGGESTED), min(enough, 3) - 1, -1):
        yield Settings(Format.SWISS, rounds=rounds)
    yield Settings(Format.KNOCKOUT)
    if enough > 2:
        yield Settings(Format.SWISS, rounds=2)
