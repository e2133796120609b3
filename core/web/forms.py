"""What the pages with a form share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from core.errors import Conflict, Invalid
from core.web.refusals import sentence


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(request: HttpRequest, template: str, form: BaseForm, **context: Any) -> HttpResponse:
    status = 409 if getattr(form, "clashes", ()) else 400 if form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)


@contextmanager
def refusals_as_notices(request: HttpRequest) -> Iterator[None]:
    """For a button with no form to show: the refusal appears above the next page."""
    try:
        yield
    except (Invalid, Conflict) as refusal:
        messages.error(request, sentence(refusal))
