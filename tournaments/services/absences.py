"""Entries that miss a round, leave, come back, or lose points."""

from dataclasses import replace
from math import isfinite

from django.utils.translation import gettext as _

from clubs.access import Actor
from core.errors import Conflict, Invalid, NotFound
from scoring.models import Status
from scoring.protocols import Write
from scoring.rules import Side, other
from scoring.services import reopen_match, report_walkover
from tournaments.models import FIELD, Deed, Entry, EntryStatus, Pairing, Penalty, Skip
from tournaments.pairing import Format, check_bye, league_is_over, planned_rounds
from tournaments.selectors.entries import has_taken_part, walkovers_for_leaving
from tournaments.selectors.events import load_event
from tournaments.services import field
from tournaments.services.brackets import repair_bracket
from tournaments.services.changes import checked_text, record, running_entry
from tournaments.services.matches import locked_matches, update_matches
from tournaments.services.progress import drop_draft, field_changed, take_stock
from tournaments.services.settings import MOST_ROUNDS, check_number
from tournaments.tiebreaks import ByeKind

MOST_PENALTY = 1000


def skip_round(
    *, entry: Entry, by: Actor, number: int | None = None, half_bye: bool = False
) -> Skip:
    """Leave the entry out of a round that is still to come: by default, the next."""
    with running_entry(entry, by) as (tournament, entry):
        _check_in_field(entry)
        if tournament.has_fixtures:
            raise Conflict(_("In a league, move the fixture to another date, or give a walkover."))
        following = tournament.published_rounds + 1
        number = following if number is None else number
        check_number(_("Round"), number, 1, MOST_ROUNDS)
        if number < following:
            raise Conflict(
                _("Round %(number)s is already published. Give a walkover."), number=number
            )
        event = load_event(tournament)
        # A round robin makes up missed matches in extra rounds, so its length is not known.
        fixed_length = event.rounds and tournament.format != Format.ROUND_ROBIN
        if league_is_over(event) or (fixed_length and number > planned_rounds(event)):
            raise Conflict(_("Only a league round can be skipped. In a bracket, give a walkover."))
        kind = ByeKind.HALF_BYE if half_bye else ByeKind.ABSENT
        check_bye(event.settings, kind)
        skip, _new = entry.skips.update_or_create(number=number, defaults={"kind": kind})
        record(tournament, Deed.SKIPPED, by, entries=[entry.pk], round=number, kind=kind)
        if number == following:
            field_changed(tournament)
        return skip


def cancel_skip(*, entry: Entry, number: int, by: Actor) -> None:
    with running_entry(entry, by) as (tournament, entry):
        if number <= tournament.published_rounds:
            raise Conflict(_("Round %(number)s is already published."), number=number)
        if entry.skips.filter(number=number).delete()[0]:
            record(tournament, Deed.UNSKIPPED, by, entries=[entry.pk], round=number)
            if number == tournament.published_rounds + 1:
                field_changed(tournament)


def withdraw(*, entry: Entry, by: Actor) -> Entry:
    """Its results stand, and a match that it has not finished goes to its opponents."""
    with running_entry(entry, by) as (tournament, entry):
        _check_in_field(entry)
        if entry.status == EntryStatus.WITHDRAWN:
            return entry
        entry.status, entry.called_at = EntryStatus.WITHDRAWN, None
        entry.save(update_fields=["status", "called_at"])
        record(tournament, Deed.WITHDRAWN, by, entries=[entry.pk])
        drop_draft(tournament)
        seated = Pairing.objects.filter(Pairing.seating(entry.pk), match__deleted_at=None)
        pairings = list(seated.filter(match__status=Status.PLAYING))
        matches = locked_matches(pairings)
        for pairing in pairings:
            if (match := matches[pairing.match_id]).result is None:
                winner = other(_side_of(entry, pairing))
                report_walkover(match_id=match.public_id, winner=winner, write=Write(by))
        field.fill_places(tournament)
        take_stock(tournament)
        return entry


def reinstate(*, entry: Entry, by: Actor, void_later: bool = False) -> Entry:
    """Bring a withdrawn entry back. The rounds that it missed score nothing.

    A match that its withdrawal gave away is open again, unless a later round rests on it.
    """
    with running_entry(entry, by) as (tournament, entry):
        if entry.status != EntryStatus.WITHDRAWN:
            return entry
        if entry.rulings.exists():
            raise Conflict(_("There is a ruling against this entry. Take that back first."))
        if not has_taken_part(entry):
            field.check_joining(tournament)
        field.check_free(entry, entry.players)
        entry.status = EntryStatus.ENTERED
        entry.checked_in |= tournament.published_rounds > 0
        entry.save(update_fields=["status", "checked_in"])
        record(tournament, Deed.REINSTATED, by, entries=[entry.pk])
        drop_draft(tournament)
        _take_back_walkovers(entry, Write(by, void_later=void_later))
        update_matches(entry, by)
        repair_bracket(tournament, Write(by, void_later=void_later))
        take_stock(tournament)
        return entry


def _take_back_walkovers(entry: Entry, write: Write) -> None:
    withdrawn = entry.tournament.entries.filter(status=EntryStatus.WITHDRAWN)
    gone = set(withdrawn.values_list("pk", flat=True))
    for pairing in walkovers_for_leaving(entry):
        if entry.tournament.has_closed(pairing.round.number) or pairing.match is None:
            continue
        match_id, own = pairing.match.public_id, _side_of(entry, pairing)
        if gone.isdisjoint(pairing.entry_ids):
            reopen_match(match_id=match_id, write=write)
        elif gone.isdisjoint(getattr(pairing, f"side_{own}")):
            seen = replace(write, revision=pairing.match.revision)
            report_walkover(match_id=match_id, winner=own, write=seen)


def penalise(*, entry: Entry, points: float, reason: str, by: Actor) -> Penalty:
    """Take match points off the entry."""
    with running_entry(entry, by) as (tournament, entry):
        _check_in_field(entry)
        if not (isfinite(points) and 0 < points <= MOST_PENALTY):
            raise Invalid(
                _("Give the points to take off, above 0 and up to %(most)s."), most=MOST_PENALTY
            )
        if not (reason := checked_text(reason, 200)):
            raise Invalid(_("Give the reason for the penalty."))
        penalty = entry.penalties.create(points=points, reason=reason)
        record(tournament, Deed.PENALISED, by, entries=[entry.pk], points=points, text=reason)
        drop_draft(tournament, only_bracket=True)
        take_stock(tournament)
        return penalty


def remove_penalty(*, entry: Entry, penalty_id: int, by: Actor) -> None:
    with running_entry(entry, by) as (tournament, entry):
        penalty = entry.penalties.filter(pk=penalty_id).first()
        if penalty is None:
            raise NotFound(_("This entry has no such penalty."))
        penalty.delete()
        facts = {"points": penalty.points, "text": penalty.reason}
        record(tournament, Deed.PARDONED, by, entries=[entry.pk], **facts)
        drop_draft(tournament, only_bracket=True)
        take_stock(tournament)


def _side_of(entry: Entry, pairing: Pairing) -> Side:
    return "a" if entry.pk in pairing.side_a else "b"


def _check_in_field(entry: Entry) -> None:
    if entry.status not in FIELD:
        raise Conflict(_("This entry has no place in the tournament yet. Admit it, or remove it."))
