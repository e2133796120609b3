"""Seasons, who is here tonight, uploaded histories, and the stored ratings.

Everything under a `Ledger` is worked out from the results and can be thrown away. It points at
players and matches without constraints, so it never stands in the way of a merge or a delete.
"""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_public_id
from clubs.models import Club, Player
from core.text.names import MAX_NAME_LENGTH
from rankings.ratings import START, Rating
from scoring.models import Match, game_choices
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


class Attendance(models.Model):
    """A player who was ticked as here. A club keeps only its latest list."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    ticked_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.player)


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


class Upload(models.Model):
    """An import of results: the file until the worker has read it, and then what it did."""

    class Stage(models.TextChoices):
        READING = "reading"
        SAVING = "saving"
        DONE = "done"
        FAILED = "failed"
        UNDONE = "undone"

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    game = models.CharField(max_length=20, choices=game_choices)
    content = models.BinaryField()
    choices = models.JSONField(default=dict)  # how to read it
    replace_rows = models.JSONField(default=list)
    language = models.CharField(max_length=10, blank=True)
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.READING)
    added = models.PositiveIntegerField(default=0)
    made = models.JSONField(default=dict)  # players' ids, and spans of teams' and matches'
    replaced = models.JSONField(default=list)  # the former score of each match that it corrected
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return reverse("results-upload", args=[self.club.slug, self.public_id])

    @property
    def can_be_undone(self) -> bool:
        changed = self.added or self.replaced
        return self.stage == self.Stage.DONE and bool(self.made and changed)

    @property
    def local_time(self) -> datetime:
        """Without its zone, or a template would turn it back into the server's."""
        return self.created_at.astimezone(self.club.zone).replace(tzinfo=None)


class Pending(models.Model):
    """A change that the ratings have yet to take in, written in that change's own transaction.

    One with no match and no `replay` has the ledgers checked against the seasons and the results.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    match = models.ForeignKey(
        Match, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    replay = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.game} {self.match_id or ''}"


class Ledger(models.Model):
    """The ratings of one game in one club, over all time or one season.

    A replay fills a draft in short transactions, and readers see the live one until it is whole.
    """

    class Stage(models.TextChoices):
        DRAFT = "draft"
        LIVE = "live"
        RETIRED = "retired"

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20, choices=game_choices)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    starts_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True)
    inactive_after_days = models.PositiveSmallIntegerField(default=180)  # the club's, when made
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.DRAFT)
    percent_done = models.PositiveSmallIntegerField(default=0)
    state = models.JSONField(default=dict)
    match_count = models.PositiveIntegerField(default=0)
    newcomer_uncertainty = models.PositiveIntegerField(default=0)
    tells_players_apart = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_live_ledger_for_all_time",
                fields=["club", "game"],
                condition=Q(stage="live", season=None),
            ),
            models.UniqueConstraint(
                name="one_live_ledger_to_a_season",
                fields=["season", "game"],
                condition=Q(stage="live"),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.stage}"

    @property
    def newcomer(self) -> Rating:
        return Rating(START, self.newcomer_uncertainty, provisional=True)


class RatedMatch(models.Model):
    """One result's place in the order of play, and what it did."""

    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="rated", db_index=False)
    number = models.PositiveIntegerField()
    match = models.ForeignKey(
        Match, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    revision = models.PositiveIntegerField()
    played_at = models.DateTimeField()
    winner = models.CharField(max_length=1, blank=True)
    forecast_a = models.FloatField()
    moves = models.JSONField()  # by seat: [player, rating before, rating after, its parts]
    undo = models.JSONField(null=True)  # the states before it, kept for the latest matches only

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_match_to_a_number", fields=["ledger", "number"]),
            models.UniqueConstraint(name="a_match_is_rated_once", fields=["ledger", "match"]),
        ]

    def __str__(self) -> str:
        return str(self.number)


class Standing(models.Model):
    """A line of a leaderboard. Movements are since the latest night began.

    `rank` is by rating alone. `place` is what pages show: the active come first, and among teams
    those that are not provisional.
    """

    rating = models.IntegerField(default=START)
    uncertainty = models.PositiveIntegerField(default=0)
    provisional = models.BooleanField(default=True)
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    form = models.CharField(max_length=5)  # w, d or l for each of the last matches, oldest first
    rank = models.PositiveIntegerField(default=0)
    debut = models.PositiveIntegerField()  # orders equal ranks the same way in any copy of the club
    moved = models.IntegerField(null=True)  # ranks gained; null for a new entry
    last_played = models.BigIntegerField(default=0)  # Unix time
    active = models.BooleanField(default=True)
    place = models.PositiveIntegerField(default=0)
    places_moved = models.IntegerField(null=True)
    change = models.IntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn


class PlayerRating(Standing):
    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="players", db_index=False)
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        indexes = [models.Index(name="players_by_place", fields=["ledger", "place", "debut"])]
        constraints = [
            models.UniqueConstraint(name="one_rating_to_a_player", fields=["ledger", "player"])
        ]

    def __str__(self) -> str:
        return str(self.rating)


class Career(models.Model):
    """A player's every match, apart from the rating so that a leaderboard's rows stay small."""

    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="careers", db_index=False)
    player = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    state = models.JSONField()
    profile = models.JSONField()  # what the player's page shows, at a size that does not grow
    steps = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_career_to_a_player", fields=["ledger", "player"])
        ]

    def __str__(self) -> str:
        return str(self.player_id)


class TeamRating(Standing):
    ledger = models.ForeignKey(Ledger, models.CASCADE, related_name="teams", db_index=False)
    first = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )
    second = models.ForeignKey(
        Player, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+"
    )

    class Meta:
        indexes = [models.Index(name="teams_by_place", fields=["ledger", "place", "debut"])]
        constraints = [
            models.UniqueConstraint(
                name="one_rating_to_a_team", fields=["ledger", "first", "second"]
            )
        ]

    def __str__(self) -> str:
        return str(self.rating)
