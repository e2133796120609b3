"""Putting a bracket's later matches right after a correction or a return."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from core.errors import Conflict
from scoring.models import Match
from scoring.protocols import Write
from scoring.selectors.sheets import load_sheet
from tournaments.access import is_organiser
from tournaments.models import Bye, Deed, Pairing, Tournament, Wait
from tournaments.pairing import Bracket, Event, Repair, bracket
from tournaments.selectors.events import load_event
from tournaments.services.changes import record, tell_rankings
from tournaments.services.matches import (
    has_scores,
    locked_matches,
    make_matches,
    reseat,
    save_pairings,
    tables_with_scores,
    void,
)
from tournaments.services.queue import fixed_tables


class WouldVoid(Conflict):
    """The change needs an organiser's `void_later`."""


def repair_bracket(tournament: Tournament, write: Write) -> None:
    event = load_event(tournament)
    drawn = bracket(event) if event.bracket_rounds else None
    if drawn and drawn.repairs:
        _repair(tournament, event, drawn.repairs, write)
        event = load_event(tournament)
        drawn = bracket(event)
    if drawn:
        _fill_latest_round(tournament, event, drawn, write)


def _repair(tournament: Tournament, event: Event, repairs: Sequence[Repair], write: Write) -> None:
    right = {repair.stored.slot: repair.right for repair in repairs}
    wrong = Pairing.objects.filter(round__tournament=tournament, slot__in=right)
    pairings = list(wrong.select_related("round").order_by("pk"))
    matches = locked_matches(pairings)
    begun = tables_with_scores(matches.values())
    scored = [pairing for pairing in pairings if pairing.pk in begun]
    if scored and not (write.void_later and is_organiser(write.by, tournament)):
        raise WouldVoid(
            _("This would undo matches that have scores: %(matches)s. Agree to void them first."),
            matches="; ".join(_named(pairing) for pairing in scored),
        )
    for pairing in scored:
        for match in matches.values():
            if match.in_series.pairing_id == pairing.pk and has_scores(match):
                _record_void(tournament, pairing, match, write)

    # The rows are made again, since two of them may be exchanging an entry.
    wrong.delete()
    kept, fresh = [], []
    for pairing in pairings:
        if sides := right[pairing.slot]:
            pairing.a_id, pairing.b_id = sides.entries
            match = matches[pairing.match_id]
            if pairing.pk in begun or match.hand_count or match.result or match.deleted_at:
                fresh.append(pairing)
            else:
                kept.append((pairing, matches.pop(match.pk)))
    void(tournament, matches.values(), write.by)
    reseat(tournament, kept, write.by)
    make_matches(tournament, fresh, write.by, gone=event.withdrawn)
    save_pairings(seated := [*(pairing for pairing, _match in kept), *fresh])
    for pairing in seated:
        Bye.objects.filter(round=pairing.round, entry__in=pairing.entry_ids).delete()
    _close_gaps(tournament)
    record(tournament, Deed.REPAIRED, write.by, count=len(pairings))
    if scored:
        tell_rankings(tournament)


def _fill_latest_round(tournament: Tournament, event: Event, drawn: Bracket, write: Write) -> None:
    """A match that a correction has made possible joins its own round, if that is still on."""
    stored = {pairing.slot for round_ in event.rounds for pairing in round_.pairings}
    latest = {pairing.slot for pairing in event.rounds[-1].pairings}
    waves = {slot.position.wave for slot in drawn.slots if slot.position.key in latest}
    due = [s for s in drawn.playable if s.position.wave in waves and s.position.key not in stored]
    if not due:
        return
    round_ = tournament.rounds.get(number=len(event.rounds))
    load = Counter(round_.pairings.values_list("table", flat=True))
    room = range(1, (tournament.tables or len(latest) + len(due)) + 1)
    fixed, pairings = fixed_tables(tournament), []
    for slot in due:
        own = [fixed[entry] for entry in (slot.a, slot.b) if entry in fixed]
        table = min(own) if own else min(room, key=load.__getitem__)
        wait = (Wait.OWN if own else Wait.ANY) if load[table] else ""
        sides = {"a_id": slot.a, "b_id": slot.b, "slot": slot.position.key}
        pairings.append(
            Pairing(round=round_, table=table, ahead=load[table], waits_for=wait, **sides)
        )
        load[table] += 1
    make_matches(tournament, pairings, write.by)
    save_pairings(pairings)
    round_.byes.filter(entry__in=[pk for each in pairings for pk in each.entry_ids]).delete()
    record(tournament, Deed.REPAIRED, write.by, count=len(pairings))


def _named(pairing: Pairing) -> str:
    return _("round %(round)s, table %(table)s (%(a)s against %(b)s)") % {
        "round": pairing.round.number,
        "table": pairing.table,
        "a": pairing.a.name_for(insider=False),
        "b": pairing.b.name_for(insider=False),
    }


def _record_void(tournament: Tournament, pairing: Pairing, match: Match, write: Write) -> None:
    record(
        tournament,
        Deed.VOIDED,
        write.by,
        round=pairing.round.number,
        table=pairing.table,
        entries=pairing.entry_ids,
        match=match.public_id,
        after={"totals": match.totals, "winner": match.winner, "walkover": False},
        hands=[
            line.hand.as_dict() | {"points": line.points} for line in load_sheet(match).replay.lines
        ],
    )


def _close_gaps(tournament: Tournament) -> None:
    """Remove the rounds left without a match, and move later ones up."""
    tournament.rounds.filter(pairings=None).delete()
    for number, round_ in enumerate(tournament.rounds.order_by("number"), start=1):
        if round_.number != number:
            round_.number = number
            round_.save(update_fields=["number"])
