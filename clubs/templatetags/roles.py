"""What the reader may do, for deciding which links to show."""

from dataclasses import dataclass

from django import template
from django.http import HttpRequest

from clubs.access import actor_of
from clubs.models import Club, Role

register = template.Library()


@dataclass(frozen=True)
class Powers:
    scores: bool
    organises: bool
    owns: bool


@register.simple_tag
def powers_in(request: HttpRequest, club: Club) -> Powers:
    actor = actor_of(request)
    return Powers(*(actor.has_role(club, role) for role in Role))


@register.filter
def public_in(text: str, club: Club) -> str:
    """With aliases for the club's hidden players."""
    return club.text_for(text, insider=False)


@register.simple_tag
def member_link(request: HttpRequest, club: Club) -> str:
    """Not for a scorer with an account, who would keep it after losing the role."""
    actor = actor_of(request)
    entitled = actor.holds(club.member_key) or actor.has_role(club, Role.ORGANISER)
    return club.member_url if club.member_key and entitled else ""


@register.simple_tag
def clubs_organised(request: HttpRequest) -> list[Club]:
    account = actor_of(request).account
    if account is None:
        return []
    roles = account.memberships.exclude(role=Role.SCORER).select_related("club")
    return [member.club for member in roles.order_by("-pk")]
