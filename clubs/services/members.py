"""Roles: inviting, joining, changing and leaving. A claimed club always keeps an owner."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_account, require_role
from clubs.models import Club, Invitation, Membership, Role
from clubs.services.keyrings import take_back_keys
from clubs.services.locks import lock_club
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, NotFound

INVITATION_LIFE = timedelta(days=14)


def roles_managed(actor: Actor, club: Club) -> list[Role]:
    """The roles that the actor may give and take away."""
    if actor.has_role(club, Role.OWNER):
        return list(Role)
    return [Role.SCORER] if actor.has_role(club, Role.ORGANISER) else []


def _require_say_over(actor: Actor, club: Club, role: str) -> None:
    require_role(actor, club, Role.ORGANISER if role == Role.SCORER else Role.OWNER)


def invite(*, club: Club, role: str, by: Actor) -> Invitation:
    with writing():
        club = lock_club(club)
        _require_say_over(by, club, role)
        if not club.is_claimed:
            raise Conflict(_("A group has no members until it is claimed. Sign up to claim it."))
        now = timezone.now()
        club.invitations.filter(expires_at__lte=now).delete()
        return club.invitations.create(
            role=role, made_by=by.account, expires_at=now + INVITATION_LIFE
        )


def open_invitations(actor: Actor, club: Club) -> QuerySet[Invitation]:
    """Only for roles that the actor could give, since whoever sees a link can use it."""
    unexpired = club.invitations.filter(expires_at__gt=timezone.now())
    return unexpired.filter(role__in=roles_managed(actor, club)).order_by("-pk")


def revoke_invitation(*, club: Club, invitation_id: int, by: Actor) -> None:
    require_role(by, club, Role.ORGANISER)
    with writing():
        if not open_invitations(by, club).filter(pk=invitation_id).delete()[0]:
            raise NotFound(_("There is no such invitation. It may have been used."))


def invitation_for(key: str) -> Invitation:
    unexpired = Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("club")
    invitation = unexpired.filter(key=key).first() if key.isprintable() else None
    if invitation is None:
        raise NotFound(_("This invitation has been used, or has expired. Ask for a new one."))
    return invitation


def accept_invitation(*, key: str, by: Actor) -> Membership:
    """Someone who has the role already leaves the link for the person it was meant for."""
    account = require_account(by)
    with writing():
        club = lock_club(invitation_for(key).club)
        invitation = invitation_for(key)
        if Actor(account).has_role(club, Role(invitation.role)):
            return club.memberships.get(account=account)
        member, _new = club.memberships.update_or_create(
            account=account, defaults={"role": invitation.role}
        )
        invitation.delete()
        return member


def change_role(*, club: Club, member_id: int, role: str, by: Actor) -> Membership:
    with writing():
        require_role(by, lock_club(club), Role.OWNER)
        member = _member(club, member_id)
        if role != member.role:
            _step_down(member, to=role)
            member.role = role
            member.save(update_fields=["role"])
        return member


def remove_member(*, club: Club, member_id: int, by: Actor) -> None:
    """Anyone may leave."""
    with writing():
        require_role(by, lock_club(club), Role.SCORER)
        member = _member(club, member_id)
        if member.account != by.account:
            _require_say_over(by, club, member.role)
        _step_down(member, to=None)
        member.delete()


def is_last_owner(member: Membership) -> bool:
    others = Membership.objects.filter(club=member.club_id, role=Role.OWNER).exclude(pk=member.pk)
    return member.role == Role.OWNER and not others.exists()


def _member(club: Club, member_id: int) -> Membership:
    member = club.memberships.select_related("account").filter(pk=member_id).first()
    if member is None:
        raise NotFound(_("This club has no such member."))
    return member


def _step_down(member: Membership, *, to: str | None) -> None:
    if is_last_owner(member):
        raise Conflict(_("A club needs an owner. Make someone else an owner first."))
    # Or they could come back by a link of their own.
    Invitation.objects.filter(club=member.club_id, made_by=member.account_id).delete()
    take_back_keys(account_id=member.account_id, club=member.club, had=member.role, has=to)
    recheck_viewers(member.club_id)
