"""Making a club, claiming a card night's, changing its settings and deleting it."""

from django.db import IntegrityError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor, require_account, require_role
from clubs.keys import new_public_id
from clubs.models import Club, Membership, Role, Visibility
from clubs.protocols import roster_policies
from clubs.services.discarding import discard
from clubs.services.groups import time_zones
from clubs.services.locks import lock_club
from clubs.services.slugs import checked_slug, slug_for
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, Forbidden, Invalid
from core.text.names import clean_name, tidy

MOST_INACTIVE_DAYS = 3650


def create_club(
    *, name: str, by: Actor, visibility: str = Visibility.PUBLIC, time_zone: str = "UTC"
) -> Club:
    account = require_account(by)
    club = Club(name=_checked_name(name), visibility=visibility, time_zone=_checked_zone(time_zone))
    with writing():
        club.slug = slug_for(club.name) if visibility == Visibility.PUBLIC else new_public_id()
        _save(club)
        Membership.objects.create(club=club, account=account, role=Role.OWNER)
    return club


def claim_club(*, club: Club, by: Actor) -> Club:
    """Turn a card night's group into the account's club. Its host link stops running it."""
    account = require_account(by)
    with writing():
        club = lock_club(club, alone=True)
        if not by.holds(club.host_key):
            raise Forbidden(_("A group is claimed with its host link, and only once."))
        for policy in roster_policies():
            policy.claimed(club, club.host_key)
        club.host_key = ""
        club.save(update_fields=["host_key"])
        club.memberships.update_or_create(account=account, defaults={"role": Role.OWNER})
        recheck_viewers(club.pk)
    return club


def hosted_groups(actor: Actor) -> list[Club]:
    return list(Club.objects.filter(host_key__in=actor.keys).exclude(host_key="").order_by("pk"))


def edit_club(
    *,
    club: Club,
    by: Actor,
    name: str | None = None,
    visibility: str | None = None,
    time_zone: str | None = None,
    slug: str | None = None,
    description: str | None = None,
    contact: str | None = None,
    inactive_after_days: int | None = None,
) -> Club:
    """None leaves a setting as it is. A club that becomes unlisted gets a new, secret address."""
    with writing():
        club = lock_club(club, alone=True)
        require_role(by, club, Role.OWNER)
        was = (club.visibility, club.slug)
        if name is not None and name != club.name:
            club.name = _checked_name(name)
        if time_zone is not None:
            club.time_zone = _checked_zone(time_zone)
        if inactive_after_days is not None:
            club.inactive_after_days = _checked_days(inactive_after_days)
        if description is not None:
            club.description = "\n".join(map(tidy, description.splitlines())).strip()
        if contact is not None:
            club.contact = tidy(contact)
        _place(club, visibility or club.visibility, slug or club.slug)
        _save(club)
        for policy in roster_policies():
            policy.changed(club)
        if was != (club.visibility, club.slug):
            recheck_viewers(club.pk)
    return club


def _place(club: Club, visibility: str, slug: str) -> None:
    if (visibility, slug) == (club.visibility, club.slug):
        return
    if not club.is_claimed:
        raise Conflict(_("A group stays unlisted until it is claimed. Sign up to claim it."))
    if visibility == Visibility.PUBLIC and not club.name:
        raise Invalid(_("Give the club a name before making it public."))
    if visibility != Visibility.UNLISTED:
        club.slug = checked_slug(slug, club)
    elif slug != club.slug:
        raise Invalid(
            _("An unlisted club's address is chosen for it, so that nobody can guess it.")
        )
    else:
        club.slug = new_public_id()
    club.visibility = visibility


def club_contents(club: Club) -> list[str]:
    """What deleting the club takes with it, in words."""
    players, members = club.players.count(), club.memberships.count()
    own = [
        (players, ngettext("%(count)s player", "%(count)s players", players)),
        (members, ngettext("%(count)s member's role", "%(count)s members' roles", members)),
    ]
    others = [line for policy in roster_policies() for line in policy.contents(club)]
    return others + [words % {"count": count} for count, words in own if count]


def delete_club(*, club: Club, by: Actor) -> str:
    """It is gone at once. Returns the id by which `ERASING` follows a large one's rows."""
    with writing():
        club = lock_club(club, alone=True)
        require_role(by, club, Role.OWNER)
        recheck_viewers(club.pk)
        return discard(club)


def _checked_name(name: str) -> str:
    if not (name := clean_name(name)):
        raise Invalid(_("Give the club a name."))
    return name


def _checked_zone(time_zone: str) -> str:
    if time_zone not in time_zones():
        raise Invalid(
            _("“%(zone)s” is not a time zone. Give one such as Asia/Beirut."), zone=time_zone[:64]
        )
    return time_zone


def _checked_days(days: int) -> int:
    if not 1 <= days <= MOST_INACTIVE_DAYS:
        raise Invalid(
            _("A player can turn inactive after 1 to %(most)s days, not %(days)s."),
            most=MOST_INACTIVE_DAYS,
            days=days,
        )
    return days


def _save(club: Club) -> None:
    try:
        club.save()
    except IntegrityError:
        raise Conflict(_("Another club has just taken that address. Try again.")) from None
