"""Keeping a form that arrived after its session had ended, so that it can be sent again.

It travels in the pages, as one hidden field: through signing in, and back to its own address.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext as _

from core.web.questions import Question, question_page


def unsent_form(request: HttpRequest) -> QueryDict | None:
    """What was posted, less any password. None if another site may have made the browser post."""
    own = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    checked = getattr(request, "csrf_processing_done", False)
    if request.method != "POST" or not (checked or request.headers.get("Origin") in own):
        return None
    sent = request.POST.copy()
    for name in request.POST:
        if "password" in name or name == "csrfmiddlewaretoken":
            del sent[name]
    return sent


def offer_again(request: HttpRequest, why: str, sent: QueryDict, action: str = "") -> HttpResponse:
    kept = _("What you typed is kept, apart from any password or file.")
    question = Question(_("Send it again?"), f"{why} {kept}", yes=_("Send it again"), field="again")
    return question_page(request, question, sent, action)
