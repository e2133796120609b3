"""A club's nights: its runs of matches with no break of six hours."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club
from core.errors import NotFound
from scoring.models import LONGEST_BREAK, NIGHT_TIME, MatchQuerySet, Status
from tournaments.selectors.fixtures import unplayed_fixtures

NEVER_BEGUN = timedelta(hours=2)
"""A match that still has no score after so long is in no night."""


@dataclass(frozen=True)
class Night:
    club: Club
    began: datetime
    latest: datetime
    """When its last match began."""
    size: int
    number: int = 1
    """Among the nights that began on its date."""

    @property
    def date(self) -> date:
        return self.began.astimezone(self.club.zone).date()

    @property
    def id(self) -> str:
        return self.date.isoformat() + (f"-{self.number}" if self.number > 1 else "")

    @property
    def is_over(self) -> bool:
        return timezone.now() - self.latest >= LONGEST_BREAK

    @property
    def matches(self) -> MatchQuerySet:
        return night_matches(self.club).filter(Q(at__range=(self.began, self.latest)))

    @property
    def in_play(self) -> MatchQuerySet:
        """The newest first. Once the night is over, they were left unfinished."""
        playing = self.matches.filter(status=Status.PLAYING).with_players().order_by("-at", "-pk")
        return playing.none() if self.is_over else playing

    def get_absolute_url(self) -> str:
        return reverse("night-summary", args=[self.club.slug, self.id])


def nights_of(club: Club) -> Iterator[Night]:
    """Newest first."""
    times = night_matches(club).order_by("-at").values_list(NIGHT_TIME, flat=True)
    nights = (Night(club, run[-1], run[0], len(run)) for run in _runs(times))
    for _date, group in groupby(nights, lambda night: night.date):
        alike = list(group)
        yield from (replace(night, number=len(alike) - n) for n, night in enumerate(alike))


def latest_night(club: Club) -> Night | None:
    """Imported results may be dated later today. They do not hide a night that has begun."""
    night = None
    for night in nights_of(club):
        if night.began <= timezone.now():
            break
    return night


def night_called(club: Club, night_id: str) -> Night:
    for night in nights_of(club):
        if night.id == night_id:
            return night
        if night.date.isoformat() < night_id[:10]:
            break
    raise NotFound(_("This club has no such night. Its matches may have been moved or deleted."))


def night_began(times_newest_first: "QuerySet[Any, datetime]") -> datetime | None:
    """When the latest run of these times began."""
    return next((run[-1] for run in _runs(times_newest_first)), None)


def night_matches(club: Club) -> MatchQuerySet:
    """Those of every night, each with its time as `at`."""
    idle = Q(status=Status.PLAYING, hand_count=0, at__lt=timezone.now() - NEVER_BEGUN)
    return club.matches.kept().annotate(at=NIGHT_TIME).exclude(idle | unplayed_fixtures(club))


def _runs(times_newest_first: "QuerySet[Any, datetime]") -> Iterator[list[datetime]]:
    run: list[datetime] = []
    for time in _in_batches(times_newest_first):
        if run and run[-1] - time >= LONGEST_BREAK:
            yield run
            run = []
        run.append(time)
    if run:
        yield run


def _in_batches(times: "QuerySet[Any, datetime]") -> Iterable[datetime]:
    """A night is a few matches at the end of what may be years, so do not fetch them all."""
    start, size = 0, 100
    while batch := list(times[start : start + size]):
        yield from batch
        if len(batch) < size:
            return
        start, size = start + size, size * 4
