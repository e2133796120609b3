"""`Authorization: Bearer X`, where X is an account's token or a key."""

from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS

from clubs.access import Actor
from clubs.keys import TOKEN_PREFIX
from clubs.models import Account
from clubs.services.tokens import find_token
from core.errors import Forbidden

if TYPE_CHECKING:
    from drf_spectacular.openapi import AutoSchema


def bearer_of(request: HttpRequest) -> Actor | None:
    """A key is not looked up here: whatever it is used on compares it with its own."""
    header = request.META.get("HTTP_AUTHORIZATION", "")
    if not header:
        return None
    scheme, _space, secret = header.partition(" ")
    secret = secret.strip()
    if scheme.lower() != "bearer" or not (secret.isascii() and secret.isprintable() and secret):
        raise AuthenticationFailed(_("Send credentials as “Authorization: Bearer TOKEN”."))
    if not secret.startswith(TOKEN_PREFIX):
        return Actor(keys=frozenset({secret}))
    token = find_token(secret)
    if token is None:
        raise AuthenticationFailed(_("That token is not known. It may have been revoked."))
    return Actor(token.account, read_only=token.read_only)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: HttpRequest) -> tuple[Account | AnonymousUser, Actor] | None:
        actor = bearer_of(request)
        if actor and actor.read_only and request.method not in SAFE_METHODS:
            raise Forbidden(_("That token is read-only. To change something, make another."))
        return (actor.account or AnonymousUser(), actor) if actor else None

    def authenticate_header(self, request: HttpRequest) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearer"

    def get_security_definition(self, auto_schema: "AutoSchema") -> dict[str, str]:
        description = "An account's token, a match's or an entry's key, or a host key."
        return {"type": "http", "scheme": "bearer", "description": description}
