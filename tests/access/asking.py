"""Sending one request as one person, noting what it changed, and undoing it."""

import io
import zipfile
from dataclasses import dataclass

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.test import Client, RequestFactory
from django.test.client import ClientHandler

from config.serving.feeds import feed_for
from core.errors import Refusal


@dataclass(frozen=True)
class Answer:
    status: int
    text: str
    """Headers too, and a workbook unpacked."""
    location: str = ""
    changed: bool = False
    """Only looked into for an answer that a test said should change nothing."""

    @property
    def refused(self):
        return self.status in (401, 403, 404) or "?next=" in self.location


class Asker:
    """Pages and their streams get a browser's cookie; the API and its streams get a header."""

    def __init__(self, credentials, accounts):
        self._credentials = credentials
        self._cookies = {who: _cookie(key, accounts.get(who)) for who, key in credentials.items()}
        self._handler = ClientHandler(enforce_csrf_checks=False)
        self._rendered = {}

    def ask(self, who, method, address, body="", *, watch=False):
        request = self._request(who, method, address, body)
        if address.startswith("/live/"):
            return self._listen(request)
        statements = []

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                response = self._handler(request.environ)
                text = _text_of(response)
            wrote = watch and any(s.startswith(("INSERT", "UPDATE", "DELETE")) for s in statements)
            after = _all_rows() if wrote else None
            transaction.set_rollback(True)
        changed = wrote and after != _all_rows()
        return Answer(response.status_code, text, response.get("Location", ""), changed)

    def forget_streams(self):
        self._rendered.clear()

    def _request(self, who, method, address, body):
        program = address.startswith(("/api/", "/live/")) and "?page=" not in address
        headers = {}
        if who != "anonymous":
            bearer = {"Authorization": f"Bearer {self._credentials[who]}"}
            headers = bearer if program else {"Cookie": self._cookies[who]}
        kind = "application/json" if program else "application/x-www-form-urlencoded"
        return RequestFactory().generic(method, address, body, kind, headers=headers)

    def _listen(self, request):
        """As in the hub, equal feeds share one rendering, whoever it was made for."""
        try:
            feed = feed_for(request)
        except Refusal as refusal:
            return Answer(refusal.status, str(refusal))
        if feed not in self._rendered:
            self._rendered[feed] = feed.render().encode().decode()
        return Answer(200, self._rendered[feed])


def _cookie(key, account):
    browser = Client()
    if account:
        browser.force_login(account)
    session = browser.session
    session["keys"] = [] if account else [key]
    session.save()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"


def _text_of(response):
    content = response.getvalue()
    if content.startswith(b"\x89PNG"):
        content = b""  # what goes into a picture is checked in the text that goes with it
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            content = b"".join(map(book.read, book.namelist()))
    del response["Content-Length"]  # which may by chance be a secret number
    return f"{response.serialize_headers().decode()}\n{response.cookies}\n{content.decode()}"


def _all_rows():
    return [list(model._base_manager.order_by("pk").values_list()) for model in apps.get_models()]
