"""A format that fits the field and the evening."""

from collections.abc import Iterator

from .layout import depth
from .mixer import mixer_cycle
from .settings import Format, Settings, most_swiss_rounds, total_rounds


def suggest(
    size: int, hours: float, *, round_minutes: int = 45, individuals: bool = False
) -> Settings:
    """The format giving everyone the most play in the time, or a knockout if nothing fits."""
    time_for = max(1, int(hours * 60 // round_minutes))
    if individuals:
        return Settings(Format.MIXER, rounds=min(time_for, mixer_cycle(max(size, 4))))
    size = max(size, 2)
    fitting = (s for s in _by_preference(size, time_for) if total_rounds(s, size) <= time_for)
    return next(fitting, Settings(Format.KNOCKOUT))


def _by_preference(size: int, time_for: int) -> Iterator[Settings]:
    yield Settings(Format.ROUND_ROBIN, legs=2)
    yield Settings(Format.ROUND_ROBIN)
    # With fewer rounds than a knockout takes, several entries can finish unbeaten.
    enough = depth(size)
    if size >= 8:
        yield Settings(Format.SWISS, rounds=max(enough, min(time_for - 2, enough + 2)), playoff=4)
    yield Settings(Format.SWISS, rounds=min(max(time_for, min(enough, 3)), most_swiss_rounds(size)))
