"""The link that lets a friend with no account start and score a club's matches."""

from clubs.access import Actor, require_role
from clubs.keys import new_key
from clubs.models import Club, Role
from clubs.services.locks import lock_club
from clubs.topics import recheck_viewers
from core.db.transactions import writing


def replace_member_link(*, club: Club, by: Actor) -> Club:
    """It also makes the first one, for a club that has none."""
    return _set_key(club, new_key(), by)


def end_member_link(*, club: Club, by: Actor) -> Club:
    return _set_key(club, "", by)


def _set_key(club: Club, key: str, by: Actor) -> Club:
    with writing():
        club = lock_club(club, alone=True)
        require_role(by, club, Role.ORGANISER)
        club.member_key = key
        club.save(update_fields=["member_key"])
        recheck_viewers(club.pk)
    return club
