"""When the sheet has moved on under a hand or an undo: show both, and let the scorer choose."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.shortcuts import render

from clubs.access import actor_of
from core.errors import Conflict
from core.web.htmx import HtmxRequest, wants_fragment
from core.web.refusals import sentence
from scoring.access import match_to_score
from scoring.presenters.board import Board
from scoring.presenters.wording import hand_in_words
from scoring.rules import HandFacts
from scoring.selectors.hands import is_last_hand
from scoring.selectors.sheets import Sheet, load_sheet
from scoring.services.endings import reopens_to_play
from scoring.services.hands import MaybeSameHand
from scoring.services.late_hands import is_before_zero
from scoring.views.writes import write_of

_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "choice", "revision")


def ask_about_hand(
    request: HtmxRequest, match_id: str, conflict: Conflict, mine: HandFacts, number: int | None
) -> HttpResponse:
    sheet = load_sheet(match_to_score(actor_of(request), match_id))
    theirs = sheet.hands[number - 1] if number and number <= len(sheet.hands) else None
    question = "same" if isinstance(conflict, MaybeSameHand) else "hand"
    if theirs and theirs.adjust and not sheet.replay.finished:
        question = "adjusted"
    context = {
        "question": f"scoring/conflicts/{question}.html",
        "late": is_before_zero(sheet.match, write_of(request).entered_at),
        "mine": hand_in_words(sheet.match, mine, insider=True),
        "theirs": hand_in_words(sheet.match, theirs, insider=True) if theirs else None,
        "reopens": reopens_to_play(sheet),
    }
    return _ask(request, sheet, conflict, context)


def ask_about_undo(
    request: HtmxRequest, match_id: str, conflict: Conflict, seen: HandFacts, number: int
) -> HttpResponse:
    sheet = load_sheet(match_to_score(actor_of(request), match_id))
    context = {
        "question": "scoring/conflicts/undo.html",
        "number": number,
        "mine": hand_in_words(sheet.match, seen, insider=True),
        "theirs": [
            (line.number, hand_in_words(sheet.match, line.hand, insider=True))
            for line in sheet.replay.lines[number - 1 :]
        ],
        "changed": not is_last_hand(sheet, number, seen),
    }
    return _ask(request, sheet, conflict, context)


def _ask(
    request: HtmxRequest, sheet: Sheet, conflict: Conflict, question: Mapping[str, object]
) -> HttpResponse:
    context = {
        **question,
        "match": sheet.match,
        "board": Board(sheet, insider=True, scoring=True),
        "message": sentence(conflict),
        "sent": [field for field in request.POST.items() if field[0] not in _NOT_SENT_AGAIN],
    }
    template = (
        "scoring/conflict.html#answer" if wants_fragment(request) else "scoring/conflict.html"
    )
    return render(request, template, context, status=conflict.status)
