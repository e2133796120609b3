"""The ways a match ends other than by its hands, and taking them back."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from core.errors import Conflict, Invalid
from scoring.models import NEITHER, Action, Match
from scoring.protocols import Write
from scoring.rules import Result, Rules, Score, Side, replay
from scoring.selectors.sheets import Sheet
from scoring.services.changes import Edit, Written, change_match

MAX_TOTAL = 9999
_SLACK = 50
ENDING_FIELDS = ("ended", "reported_a", "reported_b", "reported_winner", "walkover")


def end_match(*, match_id: str, write: Write) -> Written:
    def end(sheet: Sheet) -> Edit:
        if sheet.replay.finished:
            raise Conflict(_("This match is already over."))
        if not replay(sheet.rules, sheet.hands, replace(sheet.match.terms, ended=True)).finished:
            raise Conflict(
                _("The sides are level and this match needs a winner. Play one more hand.")
            )
        sheet.match.ended = True
        return Edit(fields=["ended"])

    return change_match(
        match_id,
        Action.ENDED,
        write,
        end,
        already_done=lambda sheet: sheet.match.ended and sheet.replay.finished,
    )


def reopen_match(*, match_id: str, write: Write) -> Written:
    """Take back an early end or a reported result."""

    def reopen(sheet: Sheet) -> Edit:
        match = sheet.match
        if not match.ended and not match.reported:
            raise Conflict(
                _("This match was decided by its hands. Undo or correct one to reopen it.")
            )
        before = _for_history(match.result)
        set_reported(match, None)
        return Edit(before=before, fields=ENDING_FIELDS)

    return change_match(
        match_id, Action.REOPENED, write, reopen, already_done=lambda s: not s.replay.finished
    )


def why_over(match: Match) -> str:
    if match.walkover:
        return _("This match was recorded as a walkover. Reopen it to play on.")
    if match.reported:
        return _("A final score was entered for this match. Reopen it to play on.")
    if match.ended:
        return _("This match was ended early. Reopen it to play on.")
    return _("This match is over. Undo or correct a hand to play on.")


def reopens_to_play(sheet: Sheet) -> bool:
    """Whether it is over, and would not be by its hands alone."""
    terms = replace(sheet.match.terms, ended=False, reported=None)
    return sheet.replay.finished and not replay(sheet.rules, sheet.hands, terms).finished


def report_result(
    *, match_id: str, totals: Score, write: Write, winner: Side | None = None
) -> Written:
    """Give final totals without hands. `winner` is for where the totals do not show it."""
    return _report(match_id, result_of(totals, winner), write, named=winner is not None)


def report_walkover(*, match_id: str, winner: Side | None, write: Write) -> Written:
    """With no winner, neither side turned up and both lose."""
    return _report(match_id, result_of(None, winner), write)


def result_of(totals: Score | None, winner: Side | None) -> Result:
    """Without totals, a walkover."""
    if totals is None:
        return Result(Score(), winner, walkover=True)
    return Result(totals, winner or totals.leader)


def _report(match_id: str, result: Result, write: Write, *, named: bool = True) -> Written:
    def report(sheet: Sheet) -> Edit:
        match = sheet.match
        check_winner_named(sheet.rules, result.totals, named=named)
        check_result(sheet.rules, result, draw_allowed=match.draw_allowed)
        _check_for_slips(sheet, result)
        if match.result and write.revision is None:
            raise Conflict(
                _("This match already has a different result: %(a)s to %(b)s. Check it first."),
                a=match.total_a,
                b=match.total_b,
            )
        before = _for_history(match.result)
        set_reported(match, result)
        return Edit(before, _for_history(result), fields=ENDING_FIELDS)

    return change_match(
        match_id, Action.RESULT, write, report, already_done=lambda s: s.match.result == result
    )


def check_result(rules: Rules, result: Result, *, draw_allowed: bool = True) -> None:
    if result.walkover:
        return
    lowest = -MAX_TOTAL if rules.scores_points else 0
    for total in result.totals:
        if not lowest <= total <= MAX_TOTAL:
            raise Invalid(
                _("A total in this game is %(low)s to %(high)s, not %(total)s."),
                low=lowest,
                high=MAX_TOTAL,
                total=total,
            )
    if rules.totals_decide and result.totals.leader not in (None, result.winner):
        raise Invalid(_("The side named as winner has the lower total. Check the score."))
    if result.winner is None and not draw_allowed:
        raise Invalid(_("This match cannot be drawn. Play one more hand, or name the winner."))


def check_winner_named(rules: Rules, totals: Score, *, named: bool) -> None:
    """Level totals with no winner are a draw."""
    if rules.needs_winner and totals.leader and not named:
        raise Invalid(_("Say who won. In this game the winners may have the lower total."))


def _check_for_slips(sheet: Sheet, result: Result) -> None:
    """Loose enough for a table that played on, tight enough to catch a doubled key."""
    rules, totals, winner = sheet.rules, result.totals, result.winner
    if out_of_reach(rules, totals) and _played_to_its_target(sheet):
        raise Invalid(
            _("%(total)s is out of reach in a match to %(target)s. Check the score."),
            total=max(totals, key=abs),
            target=rules.target,
        )
    if not rules.scores_points and winner and totals.of(winner) == 0 < max(totals):
        raise Invalid(_("The side named as winner has won no hand. Check the score."))


def out_of_reach(rules: Rules, totals: Score) -> bool:
    return (
        rules.target is not None
        and max(map(abs, totals)) > len(rules.columns) * rules.target + _SLACK
    )


def _played_to_its_target(sheet: Sheet) -> bool:
    """Nobody knows what an imported match was played to. Its first change has the row's id."""
    imported = sheet.match.changes.filter(action=Action.CREATED).exclude(client_id="")
    return not (out_of_reach(sheet.rules, sheet.match.totals) or imported.exists())


def set_reported(match: Match, result: Result | None) -> None:
    """Put a reported result on the match, or clear it, without saving."""
    match.ended, match.walkover, match.reported_winner = False, "", ""
    match.reported_a = match.reported_b = None
    if result and result.walkover:
        match.walkover = result.winner or NEITHER
    elif result:
        match.reported_a, match.reported_b = result.totals
        match.reported_winner = result.winner or ""


def _for_history(result: Result | None) -> dict[str, Any] | None:
    if result is None:
        return None
    return {"totals": result.totals._asdict(), "winner": result.winner, "walkover": result.walkover}
