"""Where the computed tables are stored."""

from django.db import models
from django.db.models import F, Q

from clubs.models import Club
from core.jobs.models import AbstractSnapshot


class Snapshot(AbstractSnapshot):
    """A table that Celery computes from a club's results. `core.jobs` keeps it current."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_snapshot_to_a_table", fields=["kind", "subject"]),
        ]
        indexes = [
            models.Index(
                name="stale_snapshots", fields=["id"], condition=Q(computed__lt=F("wanted"))
            )
        ]
