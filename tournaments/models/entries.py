from decimal import Decimal

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_key
from clubs.models import Player, partnership
from core.text.names import MAX_NAME_LENGTH
from tournaments.models.tournaments import BYE_LABELS, Tournament


class EntryStatus(models.TextChoices):
    ENTERED = "entered", _("Entered")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    PENDING = "pending", _("Awaiting approval")
    WAITING = "waiting", _("On the waiting list")
    SINGLE = "single", _("Looking for a partner")


FIELD = (EntryStatus.ENTERED, EntryStatus.WITHDRAWN)
"""The entries that have a seed and a row in the standings."""


class Entry(models.Model):
    """A team of two, or one player: in a mixer, or while waiting to be drawn a partner."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    name_key = models.TextField(blank=True, editable=False)
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    # Two singles drawn into a team each keep the link that they were given.
    partner_key = models.CharField(max_length=32, blank=True, editable=False)
    status = models.CharField(max_length=9, choices=EntryStatus, default=EntryStatus.ENTERED)
    seed = models.PositiveSmallIntegerField(_("seed"), null=True, blank=True)
    checked_in = models.BooleanField(_("checked in"), default=False)
    fixed_table = models.PositiveSmallIntegerField(_("fixed table"), null=True, blank=True)
    group = models.PositiveSmallIntegerField(_("group"), null=True, blank=True)  # if chosen
    # These two are for organisers and the entry's own card. Two singles bring a contact each.
    contact = models.CharField(_("contact"), max_length=250, blank=True)
    shares_paid = models.PositiveSmallIntegerField(default=0)  # one for each player
    called_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            *(
                models.UniqueConstraint(
                    name=f"{place}_player_once",
                    fields=["tournament", place],
                    condition=~Q(status=EntryStatus.WITHDRAWN),
                )
                for place in ("first", "second")
            ),
            models.UniqueConstraint(
                name="one_entry_to_a_name",
                fields=["tournament", "name_key"],
                condition=~Q(name_key=""),
            ),
            models.CheckConstraint(
                name="partners_differ",
                condition=Q(first__lt=F("second")) | Q(first__gt=F("second")),
            ),
            models.CheckConstraint(
                name="only_the_field_is_seeded",
                condition=Q(status__in=FIELD, seed__isnull=False)
                | (~Q(status__in=FIELD) & Q(seed=None)),
            ),
        ]

    def __str__(self) -> str:
        return self.name_for(insider=True)

    @property
    def players(self) -> list[Player]:
        return [self.first, self.second] if self.second else [self.first]

    @property
    def player_ids(self) -> list[int]:
        return [self.first_id, self.second_id] if self.second_id else [self.first_id]

    @property
    def paid(self) -> bool:
        return self.shares_paid >= len(self.player_ids)

    @property
    def owes(self) -> Decimal:
        """Nothing, unless it has a place or awaits a partner."""
        due = self.status in (EntryStatus.ENTERED, EntryStatus.SINGLE)
        return self.tournament.share * (len(self.player_ids) - self.shares_paid) * due

    @property
    def card_url(self) -> str:
        return reverse("card-key", args=[self.tournament.public_id, self.key])

    def name_for(self, *, insider: bool) -> str:
        name = self.name
        if name and not insider:
            name = self.tournament.club.team_name_for(name, self.players, insider=False)
        return name or partnership([player.name_for(insider=insider) for player in self.players])


class Skip(models.Model):
    """An entry has asked to miss a round that is still to be paired."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="skips", db_index=False)
    number = models.PositiveSmallIntegerField(_("round"))
    kind = models.CharField(max_length=8, choices=BYE_LABELS)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_skip_to_a_round", fields=["entry", "number"]),
            models.CheckConstraint(
                name="a_skip_is_not_a_full_bye", condition=Q(kind__in=["absent", "half_bye"])
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.number})"


class StandIn(models.Model):
    """Someone who plays one round in the place of an entry's first (0) or second (1) player."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="stand_ins", db_index=False)
    number = models.PositiveSmallIntegerField(_("round"))
    place = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["number", "place"]
        constraints = [
            models.UniqueConstraint(
                name="one_stand_in_to_a_place", fields=["entry", "number", "place"]
            )
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def replaced(self) -> Player:
        return self.entry.players[self.place]


class Penalty(models.Model):
    """Match points taken off an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="penalties")
    points = models.FloatField(_("points"))
    reason = models.CharField(_("reason"), max_length=200)

    class Meta:
        verbose_name_plural = "penalties"
        constraints = [
            models.CheckConstraint(name="a_penalty_costs_points", condition=Q(points__gt=0)),
            models.CheckConstraint(name="a_penalty_has_a_reason", condition=~Q(reason="")),
        ]

    def __str__(self) -> str:
        return self.reason
