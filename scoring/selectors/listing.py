"""Finding a club's matches, and what has changed among them."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from clubs.models import Club, Player
from scoring.models import SEAT_FIELDS, Change, Match, RemovedMatch

LONGEST_COMMIT = timedelta(seconds=30)
"""A change is dated before it can be read, so a reader must look back this far to miss none."""


def seating(player: Player) -> Q:
    """Selects the matches that a player sat in."""
    return Q(*((field, player) for field in SEAT_FIELDS), _connector=Q.OR)


def changed_since(club: Club, moment: datetime) -> QuerySet[Match]:
    changes = Change.objects.filter(club=club, at__gte=moment)
    return club.matches.filter(pk__in=changes.values("match"))


def deleted_since(club: Club, moment: datetime) -> list[str]:
    """The public ids of those that can be brought back, and of those that are gone for good."""
    deleted = changed_since(club, moment).exclude(deleted_at=None)
    removed = RemovedMatch.objects.filter(club=club, at__gte=moment)
    return [row for rows in (deleted, removed) for row in rows.values_list("public_id", flat=True)]
