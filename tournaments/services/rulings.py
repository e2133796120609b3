"""The organiser's rulings on the standings. Each has a public reason, and can be taken back."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict, Invalid, NotFound
from tournaments import pairing as formats
from tournaments.models import Deed, Entry, EntryStatus, Ruling, RulingKind, Stage, Tournament
from tournaments.selectors.events import load_event
from tournaments.services.absences import reinstate, withdraw
from tournaments.services.changes import checked_text, record, running, running_entry
from tournaments.services.progress import drop_draft, take_stock

_DEEDS = {
    RulingKind.TIE: (Deed.TIE_SETTLED, Deed.TIE_UNSETTLED),
    RulingKind.DISQUALIFIED: (Deed.DISQUALIFIED, Deed.REQUALIFIED),
    RulingKind.VOIDED: (Deed.RESULTS_VOIDED, Deed.RESULTS_RESTORED),
}


def settle_tie(
    *,
    tournament: Tournament,
    entries: Sequence[int],
    reason: str,
    by: Actor,
    in_bracket: bool | None = None,
    level: Collection[int] | None = None,
) -> Ruling:
    """Order entries that are level, best first. Any others who are level with them follow.

    `level` is the whole tie as the organiser saw it. An earlier ruling on the tie is replaced.
    """
    with running(tournament, by) as tournament:
        if len(set(entries)) < max(2, len(entries)):
            raise Invalid(_("List at least two entries, each once, best first."))
        if set(entries) - set(tournament.entries.values_list("pk", flat=True)):
            raise Invalid(_("One of those entries is not in this tournament."))
        _check_begun(tournament)
        for tie in formats.ties(load_event(tournament)):
            if set(entries) <= set(tie.entries) and in_bracket in (None, tie.in_bracket):
                break
        else:
            raise Conflict(_("Those entries are not level after every tie-break."))
        if level is not None and set(level) != set(tie.entries):
            raise Conflict(_("This tie has changed since the page was drawn. Look at it again."))
        for earlier in tournament.rulings.filter(kind=RulingKind.TIE):
            if tie.is_settled_by(earlier.on_tie):
                _remove(tournament, earlier, by)
        on_tie = {"order": list(entries), "level": tie.entries, "in_bracket": tie.in_bracket}
        return _rule(tournament, RulingKind.TIE, reason, by, **on_tie)


def disqualify(*, entry: Entry, reason: str, by: Actor) -> Ruling:
    """It is withdrawn, ranks last and gets no title. Its results stand for its opponents."""
    with running_entry(entry, by) as (tournament, entry):
        if entry.rulings.filter(kind=RulingKind.DISQUALIFIED).exists():
            raise Conflict(_("This entry is already disqualified."))
        details = {"entry": entry, "withdrew_entry": entry.status != EntryStatus.WITHDRAWN}
        # First, or the walkover might pair a round by standings that lack the ruling.
        ruling = _rule(tournament, RulingKind.DISQUALIFIED, reason, by, **details)
        withdraw(entry=entry, by=by)
        return ruling


def void_results(*, entry: Entry, reason: str, by: Actor) -> Ruling:
    """A drop-out's matches count for nobody in the standings. They still count in the ratings."""
    with running_entry(entry, by) as (tournament, entry):
        if tournament.format != formats.Format.ROUND_ROBIN:
            raise Conflict(_("Results can be voided only in a round robin, where everyone meets."))
        _check_begun(tournament)
        if entry.status != EntryStatus.WITHDRAWN:
            raise Conflict(_("Only a drop-out's results can be voided. Withdraw the entry first."))
        if entry.rulings.filter(kind=RulingKind.VOIDED).exists():
            raise Conflict(_("This entry's results are already voided."))
        return _rule(tournament, RulingKind.VOIDED, reason, by, entry=entry)


def take_back_ruling(
    *, tournament: Tournament, ruling_id: int, by: Actor, void_later: bool = False
) -> Ruling:
    """An entry that a disqualification withdrew comes back, unless its results are voided too."""
    with running(tournament, by) as tournament:
        ruling = tournament.rulings.filter(pk=ruling_id).first()
        if ruling is None:
            raise NotFound(_("This tournament has no such ruling. It may have been taken back."))
        _remove(tournament, ruling, by)
        _standings_changed(tournament)
        if ruling.entry and ruling.withdrew_entry and not ruling.entry.rulings.exists():
            ruling.entry = reinstate(entry=ruling.entry, by=by, void_later=void_later)
        return ruling


def _check_begun(tournament: Tournament) -> None:
    if tournament.status == Stage.OPEN:
        raise Conflict(_("There are no standings until round 1 is published."))


def _rule(
    tournament: Tournament, kind: RulingKind, reason: str, by: Actor, **details: Any
) -> Ruling:
    if not (reason := checked_text(reason, 200)):
        raise Invalid(_("Give the reason for the ruling."))
    ruling = tournament.rulings.create(kind=kind, reason=reason, **details)
    record(tournament, _DEEDS[kind][0], by, entries=ruling.entry_ids, text=reason)
    _standings_changed(tournament)
    return ruling


def _remove(tournament: Tournament, ruling: Ruling, by: Actor) -> None:
    ruling.delete()
    deed = _DEEDS[RulingKind(ruling.kind)][1]
    record(tournament, deed, by, entries=ruling.entry_ids, text=ruling.reason)


def _standings_changed(tournament: Tournament) -> None:
    drop_draft(tournament, only_bracket=True)
    take_stock(tournament)
