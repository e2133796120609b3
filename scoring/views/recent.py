"""The matches and clubs that this browser has seen. A cookie, so watching writes nothing."""

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from clubs.access import Actor
from clubs.models import Club
from scoring.access import may_score
from scoring.models import Match

_MATCHES, _CLUBS = "recent_matches", "recent_clubs"
_MOST = 12


def remember(
    request: HttpRequest,
    response: HttpResponse,
    *,
    match: Match | None = None,
    club: Club | None = None,
) -> HttpResponse:
    for cookie, latest in ((_MATCHES, match and match.public_id), (_CLUBS, club and club.slug)):
        seen = _read(request, cookie)
        if latest and seen[:1] != [latest]:
            response.set_signed_cookie(
                cookie,
                ".".join(list(dict.fromkeys([latest, *seen]))[:_MOST]),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
    return response


def recent_matches(request: HttpRequest, actor: Actor) -> list[Match]:
    seen = _read(request, _MATCHES)
    matches = Match.objects.kept().filter(public_id__in=seen, club__discarded=False)
    return [
        match
        for match in matches.with_players().select_related("club").order_by("-played_at")
        if actor.may_read(match.club) or may_score(actor, match)
    ]


def recent_clubs(request: HttpRequest, actor: Actor) -> list[Club]:
    """Those seen lately come first, then any others that the actor hosts or belongs to."""
    slugs = _read(request, _CLUBS)
    theirs = Club.objects.filter(
        Q(slug__in=slugs) | Q(host_key__in=actor.keys) | Q(member_key__in=actor.keys)
    )
    if actor.account:
        theirs |= Club.objects.filter(pk__in=actor.account.memberships.values("club"))
    clubs = [club for club in theirs.order_by("-pk") if actor.may_read(club)]
    return sorted(clubs, key=lambda club: slugs.index(club.slug) if club.slug in slugs else _MOST)


def _read(request: HttpRequest, cookie: str) -> list[str]:
    return [item for item in (request.get_signed_cookie(cookie, "") or "").split(".") if item]
