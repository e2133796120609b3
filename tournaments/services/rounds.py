"""Pairing a round, reviewing it as a draft, publishing it, and taking it back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Role
from core.errors import Conflict, Invalid, NotFound, Refusal
from tournaments import pairing as formats
from tournaments import tiebreaks as plain
from tournaments.access import KABOOT
from tournaments.models import Deed, Pairing, Round, Tournament, Wait
from tournaments.selectors.entries import listed_entries
from tournaments.selectors.events import load_event
from tournaments.services.changes import record, running
from tournaments.services.matches import locked_matches, tables_with_scores, void
from tournaments.services.progress import drop_draft, take_stock, unsettled
from tournaments.services.queue import call_next, has_play_left, tables_in_use, tables_of
from tournaments.services.settings import MOST_TABLES, check_number
from tournaments.services.storage import load_round, open_draft, save_round

_TABLES_NAMED = 8


def pair_round(
    *,
    tournament: Tournament,
    by: Actor,
    draft: bool = False,
    pairings: Sequence[plain.Pairing] | None = None,
    byes: Sequence[plain.Bye] = (),
    number: int | None = None,
) -> Round:
    """Pair the next round by the rules, or by hand if given `pairings`, which replace a draft.

    `number` is the round that the organiser expects to make. Without `draft`, the round is
    published; so is a draft that is waiting. A league's are all published, and the first returned.
    """
    foreseen = _pair_ahead(tournament, by) if pairings is None else None
    with running(tournament, by) as tournament:
        if number not in (None, tournament.published_rounds + 1):
            raise Conflict(
                _("The next round is %(next)s, not %(number)s. Someone else may have paired it."),
                next=tournament.published_rounds + 1,
                number=number,
            )
        event = load_event(tournament)
        if formats.owes_fixtures(event):
            if draft or byes or pairings is not None:
                raise Invalid(_("Fixtures are published all at once, with no draft."))
            return _publish_fixtures(tournament, event, by)
        _check_settled(tournament)
        waiting = tournament.rounds.drafts().first()
        if pairings is not None:
            _check_present(tournament, pairings)
            drawn = formats.hand_made_round(_with_names(tournament, event), pairings, byes)
        elif byes:
            raise Invalid(_("Byes go with pairings made by hand. Give the pairings too."))
        elif waiting and draft:
            raise Conflict(_("A draft is waiting. Publish it, or discard it to pair again."))
        elif waiting:
            return _publish_draft(tournament, waiting, event, by)
        elif foreseen and foreseen[0] == event:
            drawn = foreseen[1]
        else:
            drawn = formats.next_round(event)
        if waiting:
            waiting.delete()
        round_ = _store(tournament, event, drawn, by, draft=draft)
        if not draft:
            advance(tournament)
        return round_


def publish_round(*, tournament: Tournament, number: int, by: Actor) -> Round:
    """Publishing a round that is out already changes nothing."""
    with running(tournament, by) as tournament:
        round_ = round_of(tournament, number)
        if not round_.is_draft:
            return round_
        _check_settled(tournament)
        return _publish_draft(tournament, round_, load_event(tournament), by)


def swap_entries(*, tournament: Tournament, number: int, one: int, other: int, by: Actor) -> Round:
    """Let two entries of a draft change places, at a table or on a bye."""
    with running(tournament, by) as tournament:
        draft = round_of(tournament, number)
        if not draft.is_draft:
            raise Conflict(_("This round is published. Take it back to change its pairings."))
        old = load_round(draft)
        named = {e for p in old.pairings for e in p.entries} | {bye.entry for bye in old.byes}
        if one == other or not {one, other} <= named:
            raise Invalid(_("Choose two different entries from this round."))
        moved = {one: other, other: one}
        pairings = [
            plain.Pairing(tuple(moved.get(e, e) for e in p.a), tuple(moved.get(e, e) for e in p.b))
            for p in old.pairings
        ]
        byes = [replace(bye, entry=moved.get(bye.entry, bye.entry)) for bye in old.byes]
        event = _with_names(tournament, load_event(tournament))
        # A round robin's walkovers against those who have left are not the organiser's to check.
        present = tuple(
            e if e.id in moved or e.id not in named else replace(e, withdrawn=False)
            for e in event.entries
        )
        drawn = formats.hand_made_round(replace(event, entries=present), pairings, byes)
        draft.delete()
        round_ = save_round(tournament, event, drawn, by, draft=True)
        record(tournament, Deed.SWAPPED, by, round=number, entries=[one, other])
        return round_


def take_back_round(
    *, tournament: Tournament, number: int, by: Actor, keep_draft: bool = False
) -> None:
    """Discard a draft, or undo the open rounds while they have no scores: one, or a league's."""
    with running(tournament, by) as tournament:
        round_ = round_of(tournament, number)
        if round_.is_draft:
            round_.delete()
            record(tournament, Deed.DISCARDED, by, round=number)
            return
        if tournament.has_closed(number):
            raise Conflict(_("Only the latest round can be taken back."))
        rounds = tournament.rounds.published().filter(number__gte=tournament.first_open_round)
        pairings = list(Pairing.objects.filter(round__in=rounds))
        matches = locked_matches(pairings)
        begun = tables_with_scores(matches.values())
        if begun and round_.is_fixtures:
            raise Conflict(_("The league has scores, so its fixtures stay. You can move any."))
        if begun:
            raise Conflict(
                _("This round has scores, so it stays. Clear them first. Tables: %(tables)s."),
                tables=_listed([pairing.table for pairing in pairings if pairing.pk in begun]),
            )
        drop_draft(tournament)
        drawn, keep_draft = load_round(round_), keep_draft and not round_.is_fixtures
        rounds.delete()
        void(tournament, matches.values(), by)
        record(tournament, Deed.TAKEN_BACK, by, round=number)
        take_stock(tournament)
        event = load_event(tournament)
        # A pairing with someone who has since left would be no use as a draft.
        if keep_draft and not any(event.withdrawn.intersection(p.entries) for p in drawn.pairings):
            save_round(tournament, event, drawn, by, draft=True)


def move_table(*, tournament: Tournament, number: int, entry: int, table: int, by: Actor) -> Round:
    """Send an entry's match to another table, behind any match that is still to finish there."""
    with running(tournament, by) as tournament:
        round_ = round_of(tournament, number)
        if round_.is_fixtures:
            raise Conflict(_("A fixture keeps its number. Give it another date or venue."))
        check_number(_("Table"), table, 1, tournament.tables or MOST_TABLES)
        pairings = tables_of(round_)
        pairing = next((p for p in pairings if entry in p.entry_ids), None)
        if pairing is None:
            raise NotFound(_("That entry has no match in this round."))
        if pairing.table_given != table:
            others = [other for other in pairings if other != pairing]
            busy = has_play_left(pairing) and table in tables_in_use(others)
            if any(other.table == table for other in others):
                pairing.ahead = 1 + max(other.ahead for other in others)
            pairing.table, pairing.waits_for = table, Wait.OWN if busy else ""
            pairing.save(update_fields=["table", "ahead", "waits_for"])
            record(tournament, Deed.MOVED, by, round=number, table=table, entries=pairing.entry_ids)
            call_next(tournament, round_)
        return round_


def advance(tournament: Tournament) -> None:
    """Take stock after a result, and pair the next round if that is to happen by itself."""
    while take_stock(tournament) and tournament.auto_advance:
        event = load_event(tournament)
        if formats.owes_fixtures(event) or tournament.rounds.drafts().exists():
            return
        try:
            with transaction.atomic():
                _store(tournament, event, formats.next_round(event), KABOOT, draft=False)
        except Refusal:
            # The result stands. The organiser meets the reason on pairing the round.
            return


def round_of(tournament: Tournament, number: int) -> Round:
    round_ = tournament.rounds.filter(number=number).first()
    if round_ is None:
        raise NotFound(_("This tournament has no round %(number)s."), number=number)
    return round_


def _pair_ahead(tournament: Tournament, by: Actor) -> tuple[formats.Event, plain.Round] | None:
    """Under SQLite the write lock is the whole database, so pair before taking it."""
    require_role(by, tournament.club, Role.ORGANISER)
    event = load_event(tournament)
    with suppress(Refusal):  # which is given once the lock is held, if it still applies
        return event, formats.next_round(event)
    return None


def _check_settled(tournament: Tournament) -> None:
    waiting = list(
        unsettled(tournament).order_by("round__number").values_list("round__number", "table")
    )
    if waiting:
        number = waiting[0][0]
        raise Conflict(
            _("Round %(number)s has a result missing or unconfirmed. Tables: %(tables)s."),
            number=number,
            tables=_listed([table for each, table in waiting if each == number]),
        )


def _check_present(tournament: Tournament, pairings: Sequence[plain.Pairing]) -> None:
    seated = {entry for pairing in pairings for entry in pairing.entries}
    for entry in listed_entries(tournament, insider=True).values() if tournament.check_in else ():
        if entry.id in seated and not (entry.checked_in or entry.withdrawn):
            raise Invalid(
                _("%(name)s has not checked in. Check them in, or leave them out."), name=entry.name
            )


def _listed(tables: Sequence[int]) -> str:
    numbers = sorted(set(tables))
    return ", ".join(map(str, numbers[:_TABLES_NAMED])) + "…" * (len(numbers) > _TABLES_NAMED)


def _with_names(tournament: Tournament, event: formats.Event) -> formats.Event:
    names = listed_entries(tournament, insider=True)
    return replace(event, entries=tuple(replace(e, name=names[e.id].name) for e in event.entries))


def _store(
    tournament: Tournament, event: formats.Event, drawn: plain.Round, by: Actor, *, draft: bool
) -> Round:
    round_ = save_round(tournament, event, drawn, by, draft=draft)
    record(tournament, Deed.DRAFTED if draft else Deed.PUBLISHED, by, round=round_.number)
    return round_


def _publish_fixtures(tournament: Tournament, event: formats.Event, by: Actor) -> Round:
    rounds = []
    for drawn in formats.fixture_rounds(event):
        rounds.append(save_round(tournament, event, drawn, by, draft=False))
        event = replace(event, rounds=(*event.rounds, drawn))
        record(tournament, Deed.PUBLISHED, by, round=len(event.rounds))
    advance(tournament)
    return rounds[0]


def _publish_draft(tournament: Tournament, draft: Round, event: formats.Event, by: Actor) -> Round:
    open_draft(tournament, draft, event, by)
    record(tournament, Deed.PUBLISHED, by, round=draft.number)
    advance(tournament)
    return draft
