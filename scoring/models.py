"""One match: its hands, their bids, and its history. Only the services write to these."""

from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_key, new_public_id
from clubs.models import Club, Player, Team, partnership
from core.jobs.models import AbstractSnapshot
from core.text.names import MAX_NAME_LENGTH
from scoring.rules import GAMES, SEATS, SIDES, Result, Rules, Score, Side, Terms
from scoring.rules.adjustments import MAX_NOTE_LENGTH
from scoring.rules.hands import TRUMPS

SEAT_FIELDS = ("seat0", "seat1", "seat2", "seat3")
NEITHER = "neither"
LONGEST_BREAK = timedelta(hours=6)
"""After so long with no play, the night is over."""
NIGHT_TIME = Coalesce("night_at", "played_at")


def game_choices() -> list[tuple[str, str]]:
    return [(name, gettext(game.label)) for name, game in GAMES.items()]


def as_side(value: str) -> Side | None:
    """Read a side from a column, where none is stored as the empty string."""
    return next((side for side in SIDES if side == value), None)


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


def _filled(fact: str, seats: Sequence[int] = SEATS) -> Q:
    """A hand has this fact for these seats, and for no others."""
    return Q(**{f"{fact}{seat}__isnull": seat not in seats for seat in SEATS})


def _one_kind_of_line() -> Q:
    """What holds in any game. A game's own limits are for its rules to check."""
    no_side = Q(side="", bid=None, bidder=None, tricks=None, doubled=False)
    no_bids, no_results = _filled("bid", ()), _filled("made", ())
    no_adjustment = _filled("adjust", ()) & Q(note="")
    dealt = Q(redeal=False, all_passed=False)
    kept = dealt & Q(thrown_in=False)
    by_side = Q(side__in=SIDES, tricks__isnull=False) & (Q(doubled=False) | Q(bid__isnull=False))
    return (
        (kept & by_side & no_bids & no_results & no_adjustment)
        | (kept & no_side & _filled("bid") & _filled("made") & no_adjustment)
        | (kept & no_side & no_bids & no_results & (_filled("adjust") | _filled("adjust", (0, 1))))
        | (
            dealt
            & Q(thrown_in=True)
            & no_side
            & (no_bids | _filled("bid"))
            & no_results
            & no_adjustment
        )
        | (Q(redeal=True, thrown_in=False) & no_side & no_bids & no_results & no_adjustment)
    )


class Hand(models.Model):
    """The facts of one line of the sheet. Its points, and the totals, come from the replay."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="hands", db_index=False)
    number = models.PositiveSmallIntegerField(_("number"))
    dealer = models.PositiveSmallIntegerField(_("dealer"), null=True, blank=True)
    side = models.CharField(_("side"), max_length=1, blank=True)
    bidder = models.PositiveSmallIntegerField(_("bidder"), null=True, blank=True)
    bid = models.PositiveSmallIntegerField(_("bid"), null=True, blank=True)
    trump = models.CharField(_("trump"), max_length=8, blank=True)
    tricks = models.PositiveSmallIntegerField(_("tricks"), null=True, blank=True)
    redeal = models.BooleanField(_("redeal"), default=False)
    all_passed = models.BooleanField(_("all passed"), default=False)
    doubled = models.BooleanField(_("doubled"), default=False)

    # Where each player bids alone, by seat.
    bid0 = models.PositiveSmallIntegerField(null=True, blank=True)
    bid1 = models.PositiveSmallIntegerField(null=True, blank=True)
    bid2 = models.PositiveSmallIntegerField(null=True, blank=True)
    bid3 = models.PositiveSmallIntegerField(null=True, blank=True)
    made0 = models.BooleanField(null=True, blank=True)
    made1 = models.BooleanField(null=True, blank=True)
    made2 = models.BooleanField(null=True, blank=True)
    made3 = models.BooleanField(null=True, blank=True)
    thrown_in = models.BooleanField(default=False)

    # An adjustment, by seat. Where only the sides have totals, the first two are theirs.
    adjust0 = models.SmallIntegerField(null=True, blank=True)
    adjust1 = models.SmallIntegerField(null=True, blank=True)
    adjust2 = models.SmallIntegerField(null=True, blank=True)
    adjust3 = models.SmallIntegerField(null=True, blank=True)
    note = models.CharField(_("note"), max_length=MAX_NOTE_LENGTH, blank=True)

    # When it was tapped, which may be long before it arrived, and a mark of the phone that did.
    entered_at = models.DateTimeField(null=True, blank=True, editable=False)
    phone = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_hand_to_a_number", fields=["match", "number"]),
            models.CheckConstraint(name="hands_count_from_one", condition=Q(number__gte=1)),
            models.CheckConstraint(name="hand_is_one_kind_of_line", condition=_one_kind_of_line()),
            models.CheckConstraint(name="dealer_is_a_seat", condition=Q(dealer__in=SEATS)),
            models.CheckConstraint(
                name="bidder_sits_on_the_bidding_side",
                condition=Q(bidder=None)
                | Q(side="a", bidder__in=(0, 2))
                | Q(side="b", bidder__in=(1, 3)),
            ),
            models.CheckConstraint(name="trump_is_known", condition=Q(trump__in=["", *TRUMPS])),
        ]

    def __str__(self) -> str:
        return gettext("Hand %(number)s") % {"number": self.number}


class Bid(models.Model):
    """One call of a hand's auction. No amount is a pass."""

    hand = models.ForeignKey(Hand, models.CASCADE, related_name="calls", db_index=False)
    order = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField(_("seat"))
    amount = models.PositiveSmallIntegerField(_("bid"), null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_call_at_a_time", fields=["hand", "order"]),
            models.CheckConstraint(name="caller_is_a_seat", condition=Q(seat__in=SEATS)),
        ]

    def __str__(self) -> str:
        return str(self.amount or gettext("Pass"))


class Action(models.TextChoices):
    CREATED = "created", _("Match started")
    HAND_ADDED = "hand_added", _("Hand entered")
    HAND_CORRECTED = "hand_corrected", _("Hand corrected")
    HAND_REMOVED = "hand_removed", _("Hand removed")
    HAND_HELD = "hand_held", _("Late hand kept for the organiser")
    HELD_COUNTED = "held_counted", _("Late hands counted")
    HELD_SET_ASIDE = "held_set_aside", _("Late hands set aside")
    EDITED = "edited", _("Details changed")
    ENDED = "ended", _("Ended early")
    REOPENED = "reopened", _("Reopened")
    RESULT = "result", _("Result entered")
    REMATCH = "rematch", _("Next match started")
    KEY_REPLACED = "key_replaced", _("Scoring link replaced")
    DELETED = "deleted", _("Match deleted")
    RESTORED = "restored", _("Match brought back")
    CONFIRMED = "confirmed", _("Result confirmed")
    DISPUTED = "disputed", _("Result disputed")
    TIME_CALLED = "time_called", _("The clock changed the last hand")
    # Not a change: it keeps the client_id of a write that found its work already done.
    REPEATED = "repeated", _("Sent again")


class Capacity(models.TextChoices):
    """In what capacity someone made a change, for when there is no account to name."""

    HOST = "host", _("The host")
    MEMBER = "member", _("A club member")
    SCORER = "scorer", _("A scorer")
    ADMIN = "admin", _("Kaboot")


class Change(models.Model):
    """One row of a match's history. Rows are only ever added, and name players by id."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="changes")
    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    revision = models.PositiveIntegerField()
    action = models.CharField(max_length=16, choices=Action)
    at = models.DateTimeField(default=timezone.now)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    capacity = models.CharField(max_length=8, choices=Capacity)
    client_id = models.CharField(max_length=64, blank=True)
    before = models.JSONField(default=dict, blank=True)
    after = models.JSONField(default=dict, blank=True)

    class Meta:
        indexes = [
            models.Index(name="latest_change_in_a_club", fields=["club", "id"]),
            models.Index(name="changes_since_a_moment", fields=["club", "at"]),
        ]
        constraints = [
            models.UniqueConstraint(
                name="a_client_id_writes_once",
                fields=["match", "client_id"],
                condition=~Q(client_id=""),
            ),
        ]

    def __str__(self) -> str:
        return self.get_action_display()


class RemovedMatch(models.Model):
    """All that is left of a match that was erased, for programs that ask what has changed."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    public_id = models.CharField(max_length=16)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.public_id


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
