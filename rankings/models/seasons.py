"""Seasons, and the tournament places that their tables count."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.models import Club, Player
from core.text.names import MAX_NAME_LENGTH
from tournaments.models import Tournament


def usual_points() -> list[int]:
    return [25, 18, 15, 12, 10, 8, 6, 4, 2, 1]


class Season(models.Model):
    """A span of days with leaderboards of its own, and a league table of tournament places."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"))
    points = models.JSONField(_("points for each place"), default=usual_points)
    best_results = models.PositiveSmallIntegerField(_("results that count"), null=True, blank=True)

    class Meta:
        ordering = ["-starts_on", "-pk"]
        constraints = [
            models.UniqueConstraint(name="one_season_to_a_name", fields=["club", "name"]),
            models.CheckConstraint(
                name="season_ends_after_it_starts", condition=Q(ends_on__gte=F("starts_on"))
            ),
            models.CheckConstraint(name="some_result_counts", condition=Q(best_results__gte=1)),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.club.slug, self.pk])

    def span(self, zone: ZoneInfo) -> tuple[datetime, datetime]:
        """From its first midnight up to, but not including, the one after its last day."""
        after = self.ends_on + timedelta(days=1)
        return datetime.combine(self.starts_on, time(), zone), datetime.combine(after, time(), zone)


class Place(models.Model):
    """Where a player finished in a tournament, out of how many entries."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    tournament = models.ForeignKey(
        Tournament, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    place = models.PositiveSmallIntegerField()
    of = models.PositiveSmallIntegerField()
    may_have_title = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(name="places_of_a_player", fields=["club", "player"])]

    def __str__(self) -> str:
        return f"{self.place}/{self.of}"
