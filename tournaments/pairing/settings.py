"""How a tournament is played, and whether that suits its field."""

from dataclasses import dataclass, field
from enum import StrEnum
from math import ceil, isfinite

from core.errors import Invalid
from core.errors import gettext_noop as _
from tournaments.tiebreaks import DEFAULT_TIEBREAKS, Points, RankBy, System, Tiebreak

from .layout import depth
from .mixer import mixer_cycle
from .round_robin import cycle_length

_MOST_POINTS = 1000
_MOST_LEGS = 10
BEST_OF = (1, 3, 5, 7)


class Format(StrEnum):
    ROUND_ROBIN = "round_robin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double_knockout"
    MIXER = "mixer"


@dataclass(frozen=True, slots=True)
class Settings:
    """`rounds` counts the league's rounds only; None, here and for `tiebreaks`, is the default."""

    format: Format
    rounds: int | None = None
    legs: int = 1
    groups: int = 1
    playoff: int = 0
    third_place: bool = False
    points: Points = field(default_factory=Points)
    tiebreaks: tuple[Tiebreak, ...] | None = None
    rank_by: RankBy = RankBy.POINTS
    best_of: int = 1
    playoff_best_of: int = 1
    final_best_of: int = 1
    fixtures: bool = False

    @property
    def has_league(self) -> bool:
        return self.format not in (Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)

    @property
    def has_half_byes(self) -> bool:
        """A round robin plays a missed match later, which would then count twice."""
        return self.format != Format.ROUND_ROBIN

    @property
    def table_size(self) -> int:
        """The entries that one match takes."""
        return 4 if self.format == Format.MIXER else 2

    @property
    def system(self) -> System:
        return System(self.format) if self.has_league else System.ROUND_ROBIN

    @property
    def tiebreak_order(self) -> tuple[Tiebreak, ...]:
        if self.tiebreaks is not None:
            return self.tiebreaks
        usual = DEFAULT_TIEBREAKS[self.system] if self.has_league else ()
        ranked_by = Tiebreak.SCORED if self.rank_by == RankBy.SCORED else None
        return tuple(tiebreak for tiebreak in usual if tiebreak != ranked_by)


def most_swiss_rounds(size: int) -> int:
    return cycle_length(size)


def league_rounds(settings: Settings, size: int) -> int:
    """The rounds planned before any bracket, for a field of `size`."""
    if not settings.has_league:
        return 0
    if settings.format == Format.ROUND_ROBIN:
        full = cycle_length(ceil(size / settings.groups)) * settings.legs
        return min(full, settings.rounds or full)
    if settings.format == Format.SWISS:
        return settings.rounds or min(depth(size) + 1, most_swiss_rounds(size))
    return settings.rounds or max(0, mixer_cycle(size))


def total_rounds(settings: Settings, size: int) -> int:
    """League and bracket together, not counting a second final."""
    if settings.has_league:
        return league_rounds(settings, size) + depth(settings.playoff or 1)
    return depth(max(size, 1)) * (2 if settings.format == Format.DOUBLE_KNOCKOUT else 1)


def check_settings(settings: Settings, size: int | None = None) -> None:
    """Refuse settings that make no sense, or, given `size`, that do not suit such a field."""
    _check_options(settings)
    _check_scoring(settings)
    if size is not None:
        _check_field(settings, size)


def _check_options(settings: Settings) -> None:
    if settings.rounds is not None and settings.rounds < 1:
        raise Invalid(_("A tournament needs at least one round."))
    if not 1 <= settings.legs <= _MOST_LEGS:
        raise Invalid(_("The number of legs is 1 to %(most)s."), most=_MOST_LEGS)
    if settings.groups < 1:
        raise Invalid(_("The number of groups is at least 1."))
    if settings.format != Format.ROUND_ROBIN and (settings.groups > 1 or settings.legs > 1):
        raise Invalid(_("Only a round robin has groups or legs. Choose it, or leave them out."))
    if settings.playoff and settings.format not in (Format.ROUND_ROBIN, Format.SWISS):
        raise Invalid(_("A playoff follows a round robin or a Swiss. Choose one, or leave it out."))
    if settings.playoff < 0 or settings.playoff == 1:
        raise Invalid(_("A playoff needs at least 2 entries."))
    for length in (settings.best_of, settings.playoff_best_of, settings.final_best_of):
        if length not in BEST_OF:
            raise Invalid(_("A series is the best of 1, 3, 5 or 7, not %(count)s."), count=length)
    if settings.fixtures and settings.format != Format.ROUND_ROBIN:
        raise Invalid(_("Only a round robin can be published whole, as fixtures."))


def _check_scoring(settings: Settings) -> None:
    win, draw, loss = settings.points.win, settings.points.draw, settings.points.loss
    if not all(isfinite(points) and abs(points) <= _MOST_POINTS for points in (win, draw, loss)):
        raise Invalid(_("Match points are numbers no larger than %(most)s."), most=_MOST_POINTS)
    if not (loss <= draw <= win and loss < win):
        raise Invalid(_("A win must score more than a loss, with a draw between the two."))
    order = settings.tiebreak_order
    for name in order:
        if name not in tuple(Tiebreak):
            raise Invalid(
                _("There is no tie-break called %(name)s. Choose from %(choices)s."),
                name=name,
                choices=", ".join(Tiebreak),
            )
    if len(set(order)) < len(order):
        raise Invalid(_("A tie-break is listed twice. List each only once."))


def _check_field(settings: Settings, size: int) -> None:
    if settings.format == Format.MIXER and size < 4:
        raise Invalid(_("A mixer needs at least 4 players. Add more before pairing."))
    if size < 2:
        raise Invalid(_("A tournament needs at least 2 entries. Add more before pairing."))
    if settings.format == Format.SWISS and (settings.rounds or 0) > most_swiss_rounds(size):
        raise Invalid(
            _(
                "Everyone would have met after round %(most)s. "
                "Lower the number of rounds to %(most)s, "
                "or play a round robin with several legs."
            ),
            most=most_swiss_rounds(size),
        )
    if settings.groups > size // 2:
        raise Invalid(
            _("Each group needs at least 2 entries. Lower the number of groups to %(most)s."),
            most=size // 2,
        )
    if settings.playoff > size:
        raise Invalid(
            _("The playoff is larger than the field. Lower its size to %(most)s, or add entries."),
            most=size,
        )
