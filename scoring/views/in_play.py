"""The pad's script tells the other phones the bid, as soon as it is tapped."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from clubs.access import actor_of
from scoring import services
from scoring.access import match_to_score
from scoring.forms.hands import hand_form
from scoring.protocols import Write
from scoring.views.writes import valid, write_of


@require_POST
def in_play(request: HttpRequest, match_id: str) -> HttpResponse:
    """With no facts, the bid is taken back. One that was held up comes with its `revision`."""
    actor = actor_of(request)
    rules = match_to_score(actor, match_id).game_rules
    form = valid(hand_form(rules, request.POST))
    bid = form.hand(rules)
    written = services.set_bid_in_play(
        match_id=match_id,
        bid=bid if bid.given else None,
        number=form.cleaned_data["number"],
        seen_at=write_of(request).revision,
        write=Write(actor),
    )
    return JsonResponse({"revision": written.sheet.match.revision})
