"""Showing a refusal on a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from core.errors import Conflict, Invalid, Refusal, TooLarge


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
    if request.headers.get("HX-Request"):
        headers = {"HX-Retarget": "#notices", "HX-Reswap": "innerHTML", "HX-Reselect": ".notice"}
        response = render(request, "refusal.html#notice", {"message": message}, status=status)
        for name, value in headers.items():
            response[name] = value
        return response
    return render(request, "refusal.html", {"message": message, "status": status}, status=status)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refusal_page(request, sentence(error), error.status)
        return None
