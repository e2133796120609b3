"""What falls in a season. A tournament has one date, and all its matches go where it goes."""

from datetime import datetime

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from scoring.models import MatchQuerySet
from tournaments.models import Round, Tournament

Span = tuple[datetime, datetime]
"""From the first moment up to, but not including, the second."""


def tournament_date(path: str = "") -> Coalesce:
    """Its start, or with none given, when round 1 was published. `path` leads to the tournament."""
    first = Round.objects.filter(tournament=OuterRef(f"{path}pk"), number=1)
    return Coalesce(f"{path}starts_at", Subquery(first.values("published_at")))


def tournaments_in(span: Span, club_id: int) -> QuerySet[Tournament]:
    dated = Tournament.objects.filter(club=club_id).alias(date=tournament_date())
    return dated.filter(date__gte=span[0], date__lt=span[1])


def matches_in(span: Span, club_id: int, matches: MatchQuerySet) -> MatchQuerySet:
    by_own_date = Q(event="", played_at__gte=span[0], played_at__lt=span[1])
    events = tournaments_in(span, club_id).values("public_id")
    return matches.filter(by_own_date | Q(event__in=events))
