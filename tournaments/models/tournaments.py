from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_public_id
from clubs.models import Club
from core.db.advisory import hold
from core.text.names import MAX_NAME_LENGTH
from scoring.models import game_choices
from tournaments.pairing import Format, Settings, StageName
from tournaments.tiebreaks import ByeKind, Points, RankBy, Tiebreak

FORMAT_LABELS = {
    Format.ROUND_ROBIN.value: _("Round robin"),
    Format.SWISS.value: _("Swiss"),
    Format.KNOCKOUT.value: _("Knockout"),
    Format.DOUBLE_KNOCKOUT.value: _("Double knockout"),
    Format.MIXER.value: _("Mixer"),
}
TIEBREAK_LABELS = {
    Tiebreak.HEAD_TO_HEAD.value: _("Head-to-head"),
    Tiebreak.BUCHHOLZ.value: _("Buchholz"),
    Tiebreak.BUCHHOLZ_CUT1.value: _("Buchholz cut 1"),
    Tiebreak.SONNEBORN_BERGER.value: _("Sonneborn-Berger"),
    Tiebreak.WINS.value: _("Wins"),
    Tiebreak.DIFFERENCE.value: _("Difference"),
    Tiebreak.SCORED.value: _("Scored"),
}
RANK_BY_LABELS = {
    RankBy.POINTS.value: _("Match points"),
    RankBy.SCORED.value: _("The total of points scored, as at a whist drive"),
}
BYE_LABELS = {
    ByeKind.BYE.value: _("Bye"),
    ByeKind.HALF_BYE.value: _("Half bye"),
    ByeKind.ABSENT.value: _("Absent"),
}


class Stage(models.TextChoices):
    OPEN = "open", _("Not started")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")


class Confirmation(models.TextChoices):
    NONE = "none", _("A result counts as soon as it is entered")
    OPPONENT = "opponent", _("The other team confirms each result")


class Schedule(models.TextChoices):
    ROUNDS = "rounds", _("One round after another")
    FIXTURES = "fixtures", _("A league: every fixture at once, with dates, played in any order")


class Tournament(models.Model):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    starts_at = models.DateTimeField(_("starts at"), null=True, blank=True)
    venue = models.CharField(_("venue"), max_length=200, blank=True)
    about = models.TextField(_("description"), max_length=4000, blank=True)
    fee = models.DecimalField(_("fee"), max_digits=12, decimal_places=3, null=True, blank=True)
    currency = models.CharField(_("currency"), max_length=12, blank=True)
    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    rules = models.JSONField(_("house rules"), default=dict)

    format = models.CharField(_("format"), max_length=15, choices=FORMAT_LABELS)
    round_count = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True)
    legs = models.PositiveSmallIntegerField(_("legs"), default=1)
    groups = models.PositiveSmallIntegerField(_("groups"), default=1)
    playoff = models.PositiveSmallIntegerField(_("playoff"), default=0)
    third_place = models.BooleanField(_("third-place match"), default=False)
    best_of = models.PositiveSmallIntegerField(_("best of"), default=1)
    # For "playoff" and "final", the `best_of` and `rules` that differ from the stage before.
    stages = models.JSONField(_("playoff and final"), default=dict, blank=True)
    schedule = models.CharField(
        _("schedule"), max_length=8, choices=Schedule, default=Schedule.ROUNDS
    )
    every_days = models.PositiveSmallIntegerField(_("days between rounds"), default=7)
    win_points = models.FloatField(_("points for a win"), default=2)
    draw_points = models.FloatField(_("points for a draw"), default=1)
    loss_points = models.FloatField(_("points for a loss"), default=0)
    rank_by = models.CharField(
        _("ranking"), max_length=6, choices=RANK_BY_LABELS, default=RankBy.POINTS.value
    )
    tiebreaks = models.JSONField(_("tie-breaks"), null=True, blank=True)

    confirmation = models.CharField(
        _("confirmation"), max_length=8, choices=Confirmation, default=Confirmation.NONE
    )
    tables = models.PositiveSmallIntegerField(_("tables"), null=True, blank=True)
    round_minutes = models.PositiveSmallIntegerField(_("minutes a round"), null=True, blank=True)
    auto_advance = models.BooleanField(_("pair each round automatically"), default=False)

    registration = models.BooleanField(_("teams can register themselves"), default=False)
    capacity = models.PositiveSmallIntegerField(_("most entries"), null=True, blank=True)
    waiting_list = models.BooleanField(_("keep a waiting list"), default=True)
    approval = models.BooleanField(_("approve each registration"), default=False)
    check_in = models.BooleanField(_("check-in"), default=False)

    # Kept by the services.
    status = models.CharField(max_length=8, choices=Stage, default=Stage.OPEN)
    # The rounds from `first_open_round` to `published_rounds` are all open to their teams: one
    # at a time, or a whole league. Pages open on `current_round`, which has the next match.
    published_rounds = models.PositiveSmallIntegerField(default=0)
    first_open_round = models.PositiveSmallIntegerField(default=0)
    current_round = models.PositiveSmallIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="tournament_has_a_name", condition=~Q(name="")),
            models.CheckConstraint(
                name="format_is_known", condition=Q(format__in=list(FORMAT_LABELS))
            ),
            models.CheckConstraint(
                name="open_until_a_round_is_published",
                condition=Q(status=Stage.OPEN, current_round=0)
                | Q(status__in=[Stage.PLAYING, Stage.FINISHED], current_round__gt=0),
            ),
            models.CheckConstraint(
                name="a_draw_scores_between_a_win_and_a_loss",
                condition=Q(draw_points__range=(F("loss_points"), F("win_points"))),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.public_id])

    def before_locking(self) -> None:
        """The club's gate comes first: see `clubs.services.locks`."""
        hold("%s", self.club_id)

    @property
    def settings(self) -> Settings:
        return Settings(
            Format(self.format),
            self.round_count,
            self.legs,
            self.groups,
            self.playoff,
            self.third_place,
            Points(self.win_points, self.draw_points, self.loss_points),
            None if self.tiebreaks is None else tuple(map(Tiebreak, self.tiebreaks)),
            rank_by=RankBy(self.rank_by),
            best_of=self.best_of,
            playoff_best_of=self.terms_of("playoff")[0],
            final_best_of=self.terms_of("final")[0],
            fixtures=self.has_fixtures,
        )

    def terms_of(self, stage: StageName | None) -> tuple[int, dict[str, Any]]:
        """A stage's `best_of` and house rules. None is the first rounds."""
        best_of, rules = self.best_of, self.rules
        for name in {None: [], "playoff": ["playoff"], "final": ["playoff", "final"]}[stage]:
            own = self.stages.get(name, {})
            best_of, rules = own.get("best_of", best_of), rules | own.get("rules", {})
        return best_of, rules

    def date_of_round(self, number: int) -> datetime | None:
        """A league's rounds start at the same time of day, whatever the clocks have done."""
        if not (self.has_fixtures and self.starts_at):
            return None
        first = self.starts_at.astimezone(self.club.zone)
        return (first + timedelta(days=self.every_days * (number - 1))).astimezone(UTC)

    def has_closed(self, number: int) -> bool:
        """Whether a later round rests on this one."""
        return number < self.first_open_round

    @property
    def has_fixtures(self) -> bool:
        return self.schedule == Schedule.FIXTURES

    @property
    def is_mixer(self) -> bool:
        return self.format == Format.MIXER

    @property
    def entry_label(self) -> str:
        return str(_("Player") if self.is_mixer else _("Team"))

    @property
    def entry_size(self) -> int:
        return 1 if self.is_mixer else 2

    @property
    def where(self) -> str:
        return self.shown(self.venue)

    def shown(self, venue: str) -> str:
        """A venue is often someone's home. It goes on pages and calendars with no hidden name."""
        return venue and self.club.text_for(venue, insider=False)

    @property
    def share(self) -> Decimal:
        """One player's part of the fee."""
        return (self.fee or Decimal(0)) / self.entry_size

    @property
    def ranks_by_scored(self) -> bool:
        return self.rank_by == RankBy.SCORED and self.settings.has_league

    @property
    def takes_registrations(self) -> bool:
        return self.registration and self.status == Stage.OPEN
