from datetime import datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.models import Match
from tournaments.models.entries import Entry
from tournaments.models.tournaments import BYE_LABELS, Tournament


class RoundQuerySet(models.QuerySet["Round"]):
    def published(self) -> "RoundQuerySet":
        return self.exclude(published_at=None).order_by("number")

    def drafts(self) -> "RoundQuerySet":
        """A tournament has at most one."""
        return self.filter(published_at=None)


class Round(models.Model):
    """A draft until it is published, which is when its pairings get their matches."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveSmallIntegerField(_("number"))
    published_at = models.DateTimeField(null=True, blank=True)
    in_bracket = models.BooleanField(default=False)
    line_up = models.JSONField(default=list, blank=True)  # the groups, or a bracket's seeding

    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=200, blank=True)  # if not the tournament's

    # A running clock has an end, and a paused one has time left.
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_left = models.DurationField(null=True, blank=True)
    time_called = models.BooleanField(default=False)

    objects = RoundQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_round_to_a_number", fields=["tournament", "number"]),
            models.UniqueConstraint(
                name="one_draft_at_a_time", fields=["tournament"], condition=Q(published_at=None)
            ),
            models.CheckConstraint(name="rounds_count_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(
                name="a_clock_runs_or_is_paused",
                condition=Q(clock_ends_at=None) | Q(clock_left=None),
            ),
        ]
        indexes = [
            models.Index(
                name="running_clocks",
                fields=["clock_ends_at"],
                condition=Q(clock_ends_at__isnull=False, time_called=False),
            )
        ]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.number}

    @property
    def is_draft(self) -> bool:
        return self.published_at is None

    @property
    def is_fixtures(self) -> bool:
        """Whether it was published with the rest of a league."""
        return self.tournament.has_fixtures and not self.in_bracket

    @property
    def where(self) -> str:
        return self.tournament.shown(self.venue) or self.tournament.where

    @property
    def time_left(self) -> timedelta | None:
        if self.clock_ends_at is None:
            return self.clock_left
        return max(self.clock_ends_at - timezone.now(), timedelta(0))

    @property
    def clock_state(self) -> str:
        """`off`, `running`, `paused` or `over`."""
        if self.clock_ends_at is None:
            return "off" if self.clock_left is None else "paused"
        return "running" if self.time_left else "over"


class Stance(models.TextChoices):
    """What a side has said of its match's present result."""

    AGREED = "agreed", _("Agreed")
    DISPUTED = "disputed", _("Disputed")


class Wait(models.TextChoices):
    """What a match in the queue needs. While any table will do, its own number is a guess."""

    ANY = "any", _("The first free table")
    OWN = "own", _("Its own table")


class Pairing(models.Model):
    """One table of a round, which plays a `series` of one match or more.

    `match` is the one being played, or the one that decided the series: so the table is settled
    exactly when that match counts. In a mixer, `a2` and `b2` are the partners of `a` and `b`.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings", db_index=False)
    table = models.PositiveSmallIntegerField(_("table"))
    ahead = models.PositiveSmallIntegerField(default=0)  # its turn in the queue; 0 if it had none
    waits_for = models.CharField(max_length=3, choices=Wait, blank=True)
    a = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, related_name="+")
    a2 = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    b2 = models.ForeignKey(Entry, models.RESTRICT, null=True, blank=True, related_name="+")
    slot = models.CharField(max_length=12, blank=True)
    match = models.OneToOneField(
        Match, models.RESTRICT, null=True, blank=True, related_name="pairing"
    )
    best_of = models.PositiveSmallIntegerField(_("best of"), default=1)
    last_match = models.PositiveSmallIntegerField(null=True, blank=True)  # when time ran out

    # A date and a place of its own. Calendars know the newer of two copies by `moves`.
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=200, blank=True)
    moves = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="side_a_once_a_round", fields=["round", "a"]),
            models.UniqueConstraint(name="side_b_once_a_round", fields=["round", "b"]),
            models.CheckConstraint(name="nobody_plays_themselves", condition=~Q(a=F("b"))),
            models.CheckConstraint(name="tables_count_from_one", condition=Q(table__gte=1)),
            models.CheckConstraint(
                name="sides_are_the_same_size",
                condition=Q(a2=None, b2=None) | Q(a2__isnull=False, b2__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.table}

    @property
    def table_given(self) -> int | None:
        return None if self.waits_for == Wait.ANY else self.table

    @property
    def side_a(self) -> tuple[int, ...]:
        return (self.a_id, self.a2_id) if self.a2_id else (self.a_id,)

    @property
    def side_b(self) -> tuple[int, ...]:
        return (self.b_id, self.b2_id) if self.b2_id else (self.b_id,)

    @property
    def entry_ids(self) -> tuple[int, ...]:
        return self.side_a + self.side_b

    @property
    def when(self) -> datetime | None:
        return self.starts_at or self.round.starts_at

    @property
    def where(self) -> str:
        return self.round.tournament.shown(self.venue) or self.round.where

    @staticmethod
    def seating(entry_id: int) -> Q:
        """Selects the pairings that an entry is in."""
        return Q(a=entry_id) | Q(b=entry_id) | Q(a2=entry_id) | Q(b2=entry_id)


class SeriesMatch(models.Model):
    """One of a table's matches, with what each side has said of its result."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="series", db_index=False)
    number = models.PositiveSmallIntegerField(_("number"), default=1)
    match = models.OneToOneField(Match, models.CASCADE, related_name="in_series")
    stance_a = models.CharField(max_length=8, choices=Stance, blank=True)
    stance_b = models.CharField(max_length=8, choices=Stance, blank=True)
    approved = models.BooleanField(default=False)  # entered or confirmed by an organiser

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="a_series_is_in_order", fields=["pairing", "number"])
        ]

    def __str__(self) -> str:
        return gettext("Match %(number)s") % {"number": self.number}

    @property
    def disputed(self) -> bool:
        return Stance.DISPUTED in (self.stance_a, self.stance_b)

    @property
    def agreed(self) -> bool:
        return self.approved or self.stance_a == self.stance_b == Stance.AGREED

    def stance_of(self, side: str) -> str:
        return self.stance_a if side == "a" else self.stance_b


class Bye(models.Model):
    """An entry that a round names but does not seat."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="byes", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=BYE_LABELS)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_bye_to_a_round", fields=["round", "entry"]),
            models.CheckConstraint(name="bye_is_known", condition=Q(kind__in=list(BYE_LABELS))),
        ]

    def __str__(self) -> str:
        return str(self.get_kind_display())
