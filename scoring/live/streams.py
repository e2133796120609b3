"""Server-Sent Events as an ASGI app beside Django, whose own views would hold a thread each."""

import asyncio
import io
import json
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import Actor, actor_of
from clubs.api.authentication import bearer_of
from clubs.errors import Forbidden, NotFound, Refusal
from clubs.refusals import sentence
from scoring.live.feeds import Feed
from scoring.live.hub import Hub, Viewer

Scope = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"x-accel-buffering", b"no"),
]


async def stream(hub: Hub, scope: Scope, receive: Receive, send: Send) -> None:
    try:
        feed = await hub.in_thread(lambda: _feed_for(ASGIRequest(scope, io.BytesIO())))
    except Refusal as refusal:
        await refuse(send, refusal.status, sentence(refusal))
        return
    with hub.watching(feed) as viewer:
        await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
        leaving = asyncio.create_task(_close_when_gone(receive, viewer))
        try:
            while (chunk := await viewer.unread.get()) and not viewer.closed:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            leaving.cancel()


async def refuse(send: Send, status: int, detail: str) -> None:
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps({"detail": detail}).encode()})


async def _close_when_gone(receive: Receive, viewer: Viewer) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    viewer.close()


def _feed_for(request: HttpRequest) -> Feed:
    asked = request.GET.get("lang", "")
    known = asked in dict(settings.LANGUAGES)
    with translation.override(asked if known else translation.get_language_from_request(request)):
        try:
            view, args, kwargs = resolve(request.path_info, settings.LIVE_URLCONF)
        except Resolver404:
            raise NotFound(_("There is no stream at this address.")) from None
        feed: Feed = view(request, _actor(request), *args, **kwargs)
        return feed


def _actor(request: HttpRequest) -> Actor:
    """A program sends a header; a page's EventSource can only send its cookies."""
    try:
        if bearer := bearer_of(request):
            return bearer
    except AuthenticationFailed as error:
        raise Forbidden(str(error)) from error
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    return actor_of(request)
