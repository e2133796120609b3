"""Asking first, before a change that is hard to take back or that looks like a slip.

    with asking(request, Question(title, detail, yes=label, back=url)):
        services.remove_something(...)

The change is tried and rolled back, so nobody is asked about what would then be refused.
`RefusalMiddleware` shows the question, with a button that sends the same form again.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from core.db.transactions import writing
from core.web.htmx import swap_into


class Question(Exception):
    """The answer yes is the form's `field` with this `value`. `back` is where no leads.

    Where no is an answer to go on with, `no` labels its button, which sends the field empty.
    """

    def __init__(
        self,
        title: str,
        detail: str = "",
        *,
        yes: str,
        no: str = "",
        back: str = "",
        field: str = "sure",
        value: str = "1",
    ) -> None:
        super().__init__(title)
        self.title, self.detail, self.yes, self.back = title, detail, yes, back
        self.no, self.field, self.value = no, field, value


@contextmanager
def asking(request: HttpRequest, question: Question | None) -> Iterator[None]:
    if question is None or request.POST.get(question.field) == question.value:
        yield
        return
    with writing():
        yield
        raise question


def question_page(
    request: HttpRequest, question: Question, sent: QueryDict | None = None, action: str = ""
) -> HttpResponse:
    """A whole page, or for htmx a panel. By default, yes repeats the request that was made."""
    fields = [
        (name, value)
        for name, values in (request.POST if sent is None else sent).lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", question.field)
    ]
    context = {"question": question, "fields": fields, "action": action or request.get_full_path()}
    response = render(request, "question.html", context, status=409)
    return swap_into(response, "#panel", "outerHTML", "#panel")
