"""A match: its seats, its rules, how it ended, and a summary of its replay."""

from datetime import timedelta
from functools import lru_cache
from typing import cast

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_key, new_public_id
from clubs.models import Club, Player, Team, partnership
from core.text.names import MAX_NAME_LENGTH
from scoring.rules import GAMES, SEATS, SIDES, Result, Rules, Score, Side, Terms

SEAT_FIELDS = ("seat0", "seat1", "seat2", "seat3")
NEITHER = "neither"
LONGEST_BREAK = timedelta(hours=6)
"""After so long with no play, the night is over."""
NIGHT_TIME = Coalesce("night_at", "played_at")


def game_choices() -> list[tuple[str, str]]:
    return [(name, gettext(game.label)) for name, game in GAMES.items()]


def as_side(value: str) -> Side | None:
    """Read a side from a column, where none is stored as the empty string."""
    return cast(Side, value) if value in SIDES else None


@lru_cache(4096)
def _page_of(public_id: str) -> str:
    """Every answer to a hand has it, and reversing takes as long as a query."""
    return reverse("match", args=[public_id])


class Status(models.TextChoices):
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")


class MatchQuerySet(models.QuerySet["Match"]):
    def kept(self) -> "MatchQuerySet":
        return self.filter(deleted_at=None)

    def with_players(self) -> "MatchQuerySet":
        return self.select_related(*SEAT_FIELDS)

    def settled(self) -> "MatchQuerySet":
        """Played to a result that nobody has still to confirm."""
        return self.kept().filter(status=Status.FINISHED, walkover="").exclude(confirmed=False)


class Match(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    key = models.CharField(max_length=32, default=new_key, editable=False)
    # The host link goes on scoring a table that was playing when its group was claimed.
    former_host_key = models.CharField(max_length=32, blank=True, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="matches")
    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    rules = models.JSONField(_("house rules"))
    first_dealer = models.PositiveSmallIntegerField(_("first dealer"))
    seat0 = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    seat1 = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    seat2 = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    seat3 = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    team_a = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="+")
    team_b = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="+")
    name_a = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    name_b = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    played_at = models.DateTimeField(_("played at"), default=timezone.now)
    # It takes the place of `played_at` among the nights, for a match resumed or dated ahead.
    night_at = models.DateTimeField(null=True, blank=True, editable=False)
    friendly = models.BooleanField(_("friendly"), default=False)
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", editable=False
    )
    # The match that this is a rematch of. Unlike `rematch`, it outlasts this one's deletion.
    previous = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", editable=False
    )
    deleted_at = models.DateTimeField(null=True, blank=True)

    # Not on the sheet: the bid being played, and late hands that wait for an organiser.
    in_play = models.JSONField(null=True, blank=True, editable=False)
    held_hands = models.JSONField(default=list, blank=True, editable=False)

    # How it ends, other than by its hands.
    ended = models.BooleanField(default=False)
    reported_a = models.SmallIntegerField(null=True, blank=True)
    reported_b = models.SmallIntegerField(null=True, blank=True)
    reported_winner = models.CharField(max_length=1, blank=True)
    walkover = models.CharField(max_length=7, blank=True)

    # Set by the tournament that the match belongs to, whose public id is `event`.
    event = models.CharField(max_length=16, blank=True, db_index=True)
    draw_allowed = models.BooleanField(default=True)
    hand_limit = models.PositiveSmallIntegerField(null=True, blank=True)
    time_up_at = models.DateTimeField(null=True, blank=True, editable=False)
    confirmed = models.BooleanField(null=True, blank=True)

    # A summary of the replay, so that a list of matches need not load any hands.
    revision = models.PositiveIntegerField(default=1)
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    winner = models.CharField(max_length=1, blank=True)
    total_a = models.IntegerField(default=0)
    total_b = models.IntegerField(default=0)
    seat_totals = models.JSONField(default=list, blank=True, editable=False)
    hand_count = models.PositiveSmallIntegerField(default=0)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="match_order_of_play", fields=["club", "played_at", "id"]),
            models.Index(F("club"), NIGHT_TIME, name="match_order_of_nights"),
        ]
        constraints = [
            models.CheckConstraint(
                name="first_dealer_is_a_seat", condition=Q(first_dealer__in=SEATS)
            ),
            models.CheckConstraint(
                name="only_a_finished_match_has_a_winner",
                condition=Q(status=Status.PLAYING, winner="")
                | Q(status=Status.FINISHED, winner__in=["", *SIDES]),
            ),
            models.CheckConstraint(
                name="walkover_is_known", condition=Q(walkover__in=["", *SIDES, NEITHER])
            ),
            models.CheckConstraint(
                name="reported_totals_come_in_pairs",
                condition=Q(reported_a=None, reported_b=None, reported_winner="")
                | Q(reported_a__isnull=False, reported_b__isnull=False, walkover=""),
            ),
            *(
                models.CheckConstraint(
                    name=f"{one}_is_not_{another}",
                    condition=Q(**{f"{one}__lt": F(another)}) | Q(**{f"{one}__gt": F(another)}),
                )
                for index, one in enumerate(SEAT_FIELDS)
                for another in SEAT_FIELDS[index + 1 :]
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.public_id}"

    def get_absolute_url(self) -> str:
        return _page_of(self.public_id)

    @property
    def key_url(self) -> str:
        return reverse("match-key", args=[self.public_id, self.key])

    @property
    def game_rules(self) -> Rules:
        return GAMES[self.game](**self.rules)

    @property
    def players(self) -> tuple[Player | None, ...]:
        return (self.seat0, self.seat1, self.seat2, self.seat3)

    @property
    def player_ids(self) -> list[int | None]:
        return [self.seat0_id, self.seat1_id, self.seat2_id, self.seat3_id]

    @property
    def totals(self) -> Score:
        return Score(self.total_a, self.total_b)

    @property
    def result(self) -> Result | None:
        """The stored outcome, or None while the match is being played."""
        if self.status != Status.FINISHED:
            return None
        return Result(self.totals, as_side(self.winner), walkover=bool(self.walkover))

    @property
    def reported(self) -> Result | None:
        if self.walkover:
            return Result(Score(), as_side(self.walkover), walkover=True)
        if self.reported_a is None or self.reported_b is None:
            return None
        return Result(Score(self.reported_a, self.reported_b), as_side(self.reported_winner))

    @property
    def terms(self) -> Terms:
        return Terms(
            self.first_dealer, self.ended, self.hand_limit, self.draw_allowed, self.reported
        )

    def player_names(self, *, insider: bool = False) -> list[str | None]:
        return [player.name_for(insider=insider) if player else None for player in self.players]

    def side_name(self, side: Side, *, insider: bool = False) -> str:
        """Its own name, or else its players', or else "Us" and "Them"."""
        names = self.player_names(insider=insider)[SIDES.index(side) :: 2]
        own, unnamed = self.own_name(side, insider=insider), _("Us") if side == "a" else _("Them")
        return own or partnership([name for name in names if name]) or str(unnamed)

    def shown_text(self, text: str, *, insider: bool = False) -> str:
        """Something typed at this table, as this reader may see it."""
        return text and self.club.text_for(text, insider=insider)

    def own_name(self, side: Side, *, insider: bool = False) -> str:
        """The name that the side was given, if any, less the name of a hidden player in it."""
        name = self.name_a if side == "a" else self.name_b
        players = self.players[SIDES.index(side) :: 2]
        return name and self.club.team_name_for(name, players, insider=insider)
