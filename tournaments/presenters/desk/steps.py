"""The one thing that the organiser should do next, and what it is waiting for."""

from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.errors import Invalid
from core.web.refusals import sentence
from tournaments import pairing as formats
from tournaments.models import FORMAT_LABELS, Stage, Tournament
from tournaments.pairing import Event, Format, Settings, SlotState
from tournaments.presenters.series import best_of_in_words
from tournaments.selectors import RoundView, Table, TableState

_MOST_PRESSING_FIRST = (
    TableState.DISPUTED,
    TableState.DELETED,
    TableState.UNCONFIRMED,
    TableState.PLAYING,
    TableState.READY,
    TableState.QUEUED,
)


@dataclass(frozen=True)
class Holdup:
    """The tables of one round that are in one state."""

    round: int
    state: TableState
    tables: list[Table]


@dataclass(frozen=True)
class Step:
    """`number` is the round to come, and `obstacle` what stops round 1 from being paired."""

    kind: Literal["pair", "wait", "publish", "finished"]
    number: int
    obstacle: str = ""
    holdups: list[Holdup] = field(default_factory=list)
    is_last: bool = False
    """No round follows the one being played."""
    fixtures: bool = False
    """What comes next is to publish a league's fixtures."""

    @property
    def waiting(self) -> int:
        return sum(len(holdup.tables) for holdup in self.holdups)

    @property
    def unconfirmed(self) -> list[Table]:
        found = (h.tables for h in self.holdups if h.state == TableState.UNCONFIRMED)
        return [table for tables in found for table in tables]


def next_step(
    tournament: Tournament, event: Event, unsettled: list[RoundView], *, drafted: bool
) -> Step:
    number = tournament.published_rounds + 1
    holdups = [
        Holdup(view.number, state, tables)
        for view in unsettled
        for state in _MOST_PRESSING_FIRST
        if (tables := [table for table in view.tables if table.state == state])
    ]
    if formats.owes_fixtures(event):
        return Step("pair", number, _obstacle(event), holdups, fixtures=True)
    if holdups:
        return Step("wait", number, holdups=holdups, is_last=_nothing_follows(event))
    if tournament.status == Stage.FINISHED:
        return Step("finished", number)
    if drafted:
        return Step("publish", number)
    return Step("pair", number, obstacle=_obstacle(event))


def plan_in_words(settings: Settings, size: int) -> str:
    """Such as "Swiss · 4 rounds · playoff of 4"."""
    parts = [str(FORMAT_LABELS[settings.format])]
    if settings.groups > 1:
        groups = ngettext("%(count)s group", "%(count)s groups", settings.groups)
        parts.append(groups % {"count": settings.groups})
    if settings.legs > 1:
        legs = ngettext("%(count)s time through", "%(count)s times through", settings.legs)
        parts.append(legs % {"count": settings.legs})
    rounds = settings.rounds
    if size >= settings.table_size and not (rounds and settings.format == Format.SWISS):
        rounds = formats.league_rounds(settings, size) or formats.total_rounds(settings, size)
    if rounds:
        parts.append(ngettext("%(count)s round", "%(count)s rounds", rounds) % {"count": rounds})
    if settings.best_of > 1:
        parts.append(best_of_in_words(settings.best_of))
    if settings.playoff:
        parts.append(_("then a playoff of %(size)s") % {"size": settings.playoff})
        if settings.playoff_best_of != settings.best_of:
            parts.append(f"{_('Playoff')}: {best_of_in_words(settings.playoff_best_of)}")
    if formats.stages_in(settings) and settings.final_best_of != settings.playoff_best_of:
        parts.append(f"{_('Final')}: {best_of_in_words(settings.final_best_of)}")
    return " · ".join(parts)


def _obstacle(event: Event) -> str:
    try:
        formats.check_field(event)
    except Invalid as refusal:
        return sentence(refusal)
    return ""


def _nothing_follows(event: Event) -> bool:
    if not event.bracket_rounds:
        return formats.league_is_over(event) and not event.settings.playoff
    drawn = formats.bracket(event)
    paired = {pairing.slot for round_ in event.bracket_rounds for pairing in round_.pairings}
    return drawn is None or not any(
        slot.state in (SlotState.WAITING, SlotState.READY) and slot.position.key not in paired
        for slot in drawn.slots
    )
