"""Results from the desk, and confirming or disputing those from the tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from clubs.access import require_role
from clubs.models import Role
from core.db.transactions import writing
from core.errors import Conflict, Forbidden, Invalid, NotFound
from scoring import services as scoring
from scoring.models import Action, Match
from scoring.protocols import Write
from scoring.rules import Score, Side
from scoring.selectors.sheets import Sheet
from scoring.services import Edit, Written
from tournaments import tiebreaks as plain
from tournaments.access import is_organiser, pairing_of, sides_held
from tournaments.models import Pairing, Stance, Tournament
from tournaments.pairing import play_series
from tournaments.services.brackets import repair_bracket
from tournaments.services.changes import lock
from tournaments.services.progress import drop_draft, take_stock, unsettled
from tournaments.services.rounds import advance
from tournaments.services.series import add_match, follow_series, is_out_of_time, matches_in_order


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
        found = Match.objects.filter(event=tournament.public_id, in_series__isnull=False)
        match = found.filter(public_id=match_id).first() if match_id.isprintable() else None
        if match is None:
            raise NotFound(_("This tournament has no such match. Its round may have changed."))
        if match.deleted_at:
            back = scoring.restore_match(match_id=match_id, write=replace(write, client_id=""))
            write = replace(write, revision=back.sheet.match.revision)
        if totals is None:
            return scoring.report_walkover(match_id=match_id, winner=winner, write=write)
        return scoring.report_result(match_id=match_id, totals=totals, winner=winner, write=write)


@dataclass(frozen=True)
class SlipLine:
    """One match on a slip. To change a result, give the `revision` of its match."""

    totals: Score
    winner: Side | None = None
    revision: int | None = None


class SlipWrite(Write):
    """One of several writes to a series. Later rounds follow only the last of them."""


def enter_series(
    *, tournament: Tournament, pairing_id: int, lines: Sequence[SlipLine], write: Write
) -> None:
    """A table's matches from the first, all or none. Once time is up, the slip is the series."""
    require_role(write.by, tournament.club, Role.SCORER)
    with writing():
        tournament = lock(tournament)
        tables = Pairing.objects.filter(round__tournament=tournament).select_related(
            "round", "match"
        )
        pairing = tables.filter(pk=pairing_id).first()
        if pairing is None or pairing.match is None:
            raise NotFound(_("This tournament has no such match. Its round may have changed."))
        pairing.round.tournament = tournament
        out_of_time = bool(pairing.last_match) or is_out_of_time(pairing, pairing.match)
        _check_slip(pairing, lines, out_of_time=out_of_time)
        was_open = unsettled(tournament).filter(pk=pairing.pk).exists()
        if out_of_time:
            pairing.last_match = len(lines)
            pairing.save(update_fields=["last_match"])
        for index, line in enumerate(lines):
            matches = matches_in_order(pairing)
            match = matches[index] if matches[index:] else add_match(pairing, matches[-1], write.by)
            enter_result(
                tournament=tournament,
                match_id=match.public_id,
                totals=line.totals,
                winner=line.winner,
                write=SlipWrite(write.by, revision=line.revision),
            )
        follow_series(pairing, write.by)
        follow_result(pairing, write, newly_counts=was_open)


def _check_slip(pairing: Pairing, lines: Sequence[SlipLine], *, out_of_time: bool) -> None:
    if not lines:
        raise Invalid(_("Type the final score of both sides."))
    results = [plain.Result(line.winner or line.totals.leader) for line in lines]
    series = play_series(results, pairing.best_of)
    if series.counted < len(lines):
        raise Invalid(
            _("Match %(number)s decided the series. Check the scores, or leave out the rest."),
            number=series.counted,
        )
    following = matches_in_order(pairing)[len(lines) :][:1]
    if not (series.result or out_of_time) and any(m.result and not m.walkover for m in following):
        raise Conflict(
            _("Match %(number)s has a result too. Type it, or clear it first."),
            number=len(lines) + 1,
        )


def follow_result(pairing: Pairing, write: Write, *, newly_counts: bool) -> None:
    """What a change to a table's result means for the rest of its tournament."""
    tournament = pairing.round.tournament
    drop_draft(tournament, only_bracket=True)
    if pairing.slot and tournament.has_closed(pairing.round.number):
        repair_bracket(tournament, write)
    # A correction must not bring back the round that the organiser took back to make it.
    if newly_counts:
        advance(tournament)
    else:
        take_stock(tournament)


def confirm_result(*, match_id: str, write: Write) -> Written:
    """Give `write.revision`, so that nobody agrees to a result that they have not seen."""

    def said_already(sheet: Sheet) -> bool:
        return not adds_agreement(_judged(sheet.match, write), write, sheet.match)

    return scoring.change_match(
        match_id, Action.CONFIRMED, write, lambda sheet: Edit(), already_done=said_already
    )


def dispute_result(*, match_id: str, write: Write) -> Written:
    def said_already(sheet: Sheet) -> bool:
        pairing = _judged(sheet.match, write)
        own = stances_of(pairing, write, sheet.match)
        return sheet.match.in_series.disputed and all(stance == Stance.DISPUTED for stance in own)

    return scoring.change_match(
        match_id, Action.DISPUTED, write, lambda sheet: Edit(), already_done=said_already
    )


def stances_of(pairing: Pairing, write: Write, match: Match | None = None) -> list[str]:
    """What the writer's sides have said of a match: by default, the table's present one."""
    match = match or pairing.match
    sides = sides_held(write.by, pairing)
    return [match.in_series.stance_of(side) for side in sides] if match else []


def adds_agreement(pairing: Pairing, write: Write, match: Match | None = None) -> bool:
    """Whether the writer's yes would change anything."""
    if (match := match or pairing.match) is None:
        return False
    if is_organiser(write.by, pairing.round.tournament):
        return not match.in_series.approved
    stances = stances_of(pairing, write, match)
    return not match.confirmed and any(stance != Stance.AGREED for stance in stances)


def _judged(match: Match, write: Write) -> Pairing:
    pairing = pairing_of(match)
    if pairing is None:
        raise Conflict(_("Only a tournament's results are confirmed or disputed."))
    if not (is_organiser(write.by, pairing.round.tournament) or sides_held(write.by, pairing)):
        raise Forbidden(_("Only the teams at this table, or an organiser, can do that."))
    if match.result is None:
        raise Conflict(_("This match has no result yet. Finish it first."))
    return pairing
