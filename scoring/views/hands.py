"""Entering, undoing and correcting hands."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import actor_of
from core.errors import Conflict, Invalid
from core.web.htmx import HtmxRequest, wants_fragment
from core.web.refusals import refusals_on, sentence
from scoring import services
from scoring.access import match_to_score
from scoring.forms.adjustments import AdjustmentForm
from scoring.forms.hands import correction_form, hand_form
from scoring.forms.writes import UndoForm
from scoring.presenters.board import Board
from scoring.presenters.wording import hand_in_words, seat_name
from scoring.selectors.hands import dealer_in_turn, line_of, trace_hand
from scoring.selectors.sheets import Sheet, load_sheet
from scoring.views.conflicts import ask_about_hand, ask_about_undo
from scoring.views.table import page_context
from scoring.views.writes import valid, write_of


@require_POST
def add_hand(request: HtmxRequest, match_id: str) -> HttpResponse:
    """`choice` answers a question: this hand replaces theirs, follows it, is new, or reopens."""
    match = match_to_score(actor_of(request), match_id)
    form = valid(hand_form(match.game_rules, request.POST))
    hand, number = form.hand(match.game_rules), form.cleaned_data["number"]
    write, choice = write_of(request), request.POST.get("choice")
    try:
        if choice == "mine" and number:
            written = services.correct_hand(
                match_id=match_id, number=number, hand=hand, write=write
            )
        elif choice == "reopen":
            written = services.reopen_with_hand(match_id=match_id, hand=hand, write=write)
        else:
            written = services.record_hand(
                match_id=match_id,
                number=None if choice == "both" else number,
                hand=hand,
                write=write,
                ask_if_same=not choice,
            )
    except Conflict as conflict:
        return ask_about_hand(request, match_id, conflict, hand, number)
    except Invalid as refusal:
        if wants_fragment(request):
            raise
        # Without a script, the pad is drawn again from what was sent.
        messages.error(request, sentence(refusal))
        context = page_context(request, actor_of(request), match, scoring=True)
        return render(request, "scoring/score.html", context, status=refusal.status)
    return _sheet(request, written.sheet)


@require_POST
def undo(request: HtmxRequest, match_id: str) -> HttpResponse:
    """`choice` settles a disagreement: the hand goes although the sheet has changed."""
    match = match_to_score(actor_of(request), match_id)
    form = valid(hand_form(match.game_rules, request.POST))
    seen, number = form.hand(match.game_rules), form.cleaned_data["number"]
    write = write_of(request)
    if number is None:
        raise Invalid(_("There is no hand to undo."))
    try:
        if request.POST.get("choice") == "mine":
            written = services.remove_hand(
                match_id=match_id, number=number, write=write, move_dealers=True
            )
        else:
            sent_as = valid(UndoForm(request.POST)).cleaned_data["takes_back"]
            written = services.undo_hand(
                match_id=match_id, number=number, seen=seen, write=write, takes_back=sent_as
            )
    except Conflict as conflict:
        return ask_about_undo(request, match_id, conflict, seen, number)
    return _sheet(request, written.sheet)


@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, match_id: str, number: int) -> HttpResponse:
    """The hand is the one that had this number at the revision that the form was drawn from."""
    sheet = load_sheet(match_to_score(actor_of(request), match_id))
    write = write_of(request)
    line = line_of(sheet, trace_hand(sheet.match, number, write.revision).number)
    form = (
        AdjustmentForm(request.POST or None, sheet=sheet, old=line.hand)
        if line.hand.adjust
        else correction_form(request.POST or None, sheet=sheet, line=line)
    )
    if form.is_valid():
        with refusals_on(form):
            if "remove" in request.POST:
                services.remove_hand(
                    match_id=match_id,
                    number=number,
                    write=write,
                    move_dealers=True,
                )
            else:
                hand = form.hand()
                if hand.names_seats and hand.dealer is None:
                    hand = replace(hand, dealer=dealer_in_turn(sheet, line.number))
                seen_at, write = write.revision, replace(write, revision=None)
                services.correct_hand(
                    match_id=match_id, number=number, seen_at=seen_at, hand=hand, write=write
                )
            return redirect("match-score", match_id)
    context = {
        "match": sheet.match,
        "line": line,
        "form": form,
        "now": hand_in_words(sheet.match, line.hand, insider=True),
        "calls": [(seat_name(sheet.match, c.seat, insider=True), c.bid) for c in line.hand.auction],
    }
    return render(request, "scoring/correct.html", context, status=400 if form.errors else 200)


def _sheet(request: HtmxRequest, sheet: Sheet) -> HttpResponse:
    if not wants_fragment(request):
        return redirect("match-score", sheet.match.public_id)
    return render(request, "scoring/live.html", {"board": Board(sheet, insider=True, scoring=True)})
