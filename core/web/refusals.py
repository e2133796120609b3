"""Showing a refusal on a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from core.errors import Conflict, Invalid, Refusal, TooLarge
from core.web.htmx import as_notice, wants_fragment
from core.web.questions import Question, question_page
from core.web.unsent import unsent_form


def sentence(refusal: Refusal) -> str:
    return refusal.sentence(gettext)


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Put a service's refusal on the form, so that nothing typed into it is lost."""
    try:
        yield
    except (Invalid, Conflict, TooLarge) as refusal:
        form.add_error(None, sentence(refusal))


def refusal_page(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """A whole page, or for htmx a notice that shows above the page that asked."""
    context: dict[str, object] = {"message": message, "status": status}
    user = getattr(request, "user", None)
    if status in (403, 404) and user and user.is_anonymous:
        if (sent := unsent_form(request)) is not None:
            context |= {"keeps_form": True, "unsent": sent.urlencode()}
        in_use = sent is not None or wants_fragment(request)
        context["signed_out"] = in_use and not request.session.keys()
    if wants_fragment(request):
        return as_notice(render(request, "refusal.html#notice", context, status=status))
    return render(request, "refusal.html", context, status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refusal_page(request, sentence(error), error.status)
        if isinstance(error, Question):
            return question_page(request, error)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Redirecting a form to the sign-in page, as `login_required` does, would lose it."""
        if request.method == "POST" and response.status_code == 302 and request.user.is_anonymous:
            asks_to_sign_in = redirect_to_login(request.get_full_path())
            if response["Location"] == asks_to_sign_in["Location"]:
                return refusal_page(request, gettext("That takes an account."), 403)
        return response
