"""The stored ratings.

Everything under a `Ledger` is worked out from the results and can be thrown away. It points at
players and matches without constraints, so it never stands in the way of a merge or a delete.
"""

from django.db import models
from django.db.models import Q

from clubs.models import Club, Player
from rankings.models.seasons import Season
from rankings.ratings import START, Rating
from scoring.models import Match, game_choices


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
