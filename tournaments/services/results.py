"""Results from the desk, and confirming or disputing those from the tables."""

from dataclasses import replace

from django.utils.translation import gettext as _

from clubs.access import require_role
from clubs.models import Role
from core.db.transactions import writing
from core.errors import Conflict, Forbidden, NotFound
from scoring import services as scoring
from scoring.models import Action, Match
from scoring.protocols import Write
from scoring.rules import Score, Side
from scoring.selectors.sheets import Sheet
from scoring.services import Edit, Written
from tournaments.access import is_organiser, pairing_of, sides_held
from tournaments.models import Pairing, Stance, Tournament
from tournaments.services.changes import lock


def enter_result(
    *,
    tournament: Tournament,
    match_id: str,
    write: Write,
    totals: Score | None = None,
    winner: Side | None = None,
) -> Written:
    """Final totals, or without them a walkover to `winner` (to neither, if there is none).

    Changing a result needs `write.revision`. A match that was deleted is brought back first.
    """
    require_role(write.by, tournament.club, Role.SCORER)
    with writing():
        lock(tournament)
        found = Match.objects.filter(event=tournament.public_id, pairing__isnull=False)
        match = found.filter(public_id=match_id).first() if match_id.isprintable() else None
        if match is None:
            raise NotFound(_("This tournament has no such match. Its round may have changed."))
        if match.deleted_at:
            back = scoring.restore_match(match_id=match_id, write=replace(write, client_id=""))
            write = replace(write, revision=back.sheet.match.revision)
        if totals is None:
            return scoring.report_walkover(match_id=match_id, winner=winner, write=write)
        return scoring.report_result(match_id=match_id, totals=totals, winner=winner, write=write)


def confirm_result(*, match_id: str, write: Write) -> Written:
    """Give `write.revision`, so that nobody agrees to a result that they have not seen."""

    def said_already(sheet: Sheet) -> bool:
        return not adds_agreement(_judged(sheet.match, write), write)

    return scoring.change_match(
        match_id, Action.CONFIRMED, write, lambda sheet: Edit(), already_done=said_already
    )


def dispute_result(*, match_id: str, write: Write) -> Written:
    def said_already(sheet: Sheet) -> bool:
        pairing = _judged(sheet.match, write)
        own = stances_of(pairing, write)
        return pairing.disputed and all(stance == Stance.DISPUTED for stance in own)

    return scoring.change_match(
        match_id, Action.DISPUTED, write, lambda sheet: Edit(), already_done=said_already
    )


def stances_of(pairing: Pairing, write: Write) -> list[str]:
    return [getattr(pairing, f"stance_{side}") for side in sides_held(write.by, pairing)]


def adds_agreement(pairing: Pairing, write: Write) -> bool:
    """Whether the writer's yes would change anything."""
    if is_organiser(write.by, pairing.round.tournament):
        return not pairing.approved
    if pairing.match and pairing.match.confirmed:
        return False
    return any(stance != Stance.AGREED for stance in stances_of(pairing, write))


def _judged(match: Match, write: Write) -> Pairing:
    pairing = pairing_of(match)
    if pairing is None:
        raise Conflict(_("Only a tournament's results are confirmed or disputed."))
    if not (is_organiser(write.by, pairing.round.tournament) or sides_held(write.by, pairing)):
        raise Forbidden(_("Only the teams at this table, or an organiser, can do that."))
    if match.result is None:
        raise Conflict(_("This match has no result yet. Finish it first."))
    return pairing
