"""Clearing away what was started without an account, and never used."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from clubs.models import Club, Player, Team
from core.db.cascades import links_to
from core.db.transactions import writing
from scoring.models import Action, Change, Hand, Match, Snapshot, Status

ABANDONED_AFTER = timedelta(days=30)

# All that starting a match leaves behind. A row of any other model, today's or a later
# release's, shows that the club was put to use.
_LEFT_BY_A_START = (Match, Change, Player, Team, Snapshot)
_NOT_PLAY = (Action.CREATED, Action.EDITED, Action.DELETED, Action.RESTORED, Action.REPEATED)


def abandoned_clubs() -> QuerySet[Club]:
    """Unclaimed, untouched for a month, and with no hand or result, not even an undone one."""
    cutoff = timezone.now() - ABANDONED_AFTER
    club = OuterRef("pk")
    signs_of_life = [
        Hand.objects.filter(match__club=club),
        Match.objects.filter(club=club, status=Status.FINISHED),
        Change.objects.filter(Q(at__gte=cutoff) | ~Q(action__in=_NOT_PLAY), club=club),
        *(
            link.field.model._base_manager.filter(**{link.field.name: club})
            for link in links_to(Club)
            if link.related_model not in _LEFT_BY_A_START
        ),
    ]
    unclaimed = Club.objects.exclude(host_key="").filter(created_at__lt=cutoff)
    return unclaimed.filter(*(~Exists(rows) for rows in signs_of_life))


def clear_abandoned_clubs() -> None:
    for club in list(abandoned_clubs()):
        with writing():
            club.before_locking()  # waits for a hand that is on its way in
            abandoned_clubs().filter(pk=club.pk).delete()


def clear_expired_sessions() -> None:
    with writing():
        Session.objects.filter(expire_date__lt=timezone.now()).delete()
