"""Who plays: accounts, clubs, roles, players and teams."""

from collections.abc import Iterable
from functools import cached_property
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubs.keys import new_key
from clubs.privacy.mask import Masked, NameMask
from clubs.topics import access_topic
from core.db.advisory import hold
from core.text.names import MAX_NAME_LENGTH

MAX_DESCRIPTION_LENGTH = 1000
MAX_CONTACT_LENGTH = 200


class Account(AbstractUser):
    """Someone who signs in. Players need no account."""

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_account_to_a_name")]


class ApiToken(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(_("read-only"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or self.digest[:8]


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Public")
    UNLISTED = "unlisted", _("Unlisted")
    PRIVATE = "private", _("Private")


class ClubManager(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(discarded=False)


class Club(models.Model):
    """The only tenant. A card night without an account has one too, run by its `host_key`."""

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    visibility = models.CharField(
        _("visibility"), max_length=8, choices=Visibility, default=Visibility.PUBLIC
    )
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    default_rules = models.JSONField(default=dict, blank=True)  # game -> house rules
    host_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    # Whoever holds it starts and scores matches, but deletes and manages nothing.
    member_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    description = models.TextField(_("description"), max_length=MAX_DESCRIPTION_LENGTH, blank=True)
    contact = models.CharField(_("contact"), max_length=MAX_CONTACT_LENGTH, blank=True)
    inactive_after_days = models.PositiveSmallIntegerField(default=180)
    created_at = models.DateTimeField(auto_now_add=True)
    # Out of everyone's reach, until a worker has erased it: see `clubs.services.discarding`.
    discarded = models.BooleanField(default=False, db_default=False, editable=False)
    draft_of = models.ForeignKey(
        "self", models.CASCADE, null=True, blank=True, related_name="+", editable=False
    )

    objects = ClubManager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="club_visibility_is_known", condition=Q(visibility__in=Visibility.values)
            ),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Card night")

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def member_url(self) -> str:
        return reverse("club-key", args=[self.slug, self.member_key])

    @property
    def access_topic(self) -> str:
        return access_topic(self.pk)

    @property
    def is_claimed(self) -> bool:
        return not self.host_key

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def before_locking(self) -> None:
        """An editing form takes the club's gate alone: see `clubs.services.locks`."""
        hold("%s", self.pk, alone=True)

    @cached_property
    def hidden_names(self) -> NameMask:
        """Loaded once for each instance, so that a list of matches or teams costs one query."""
        return name_mask(self.pk, hidden=True)

    def text_for(self, text: str, *, insider: bool) -> str:
        """Something that a person typed, as this reader may see it."""
        return text if insider or not text else self.hidden_names.text(text)

    def team_name_for(self, name: str, players: Iterable["Player | None"], *, insider: bool) -> str:
        """The name of a team, a side or an entry, as this reader may see it."""
        if insider or not name:
            return name
        return self.hidden_names.team_name(name, [player.pk for player in players if player])


class Role(models.TextChoices):
    """Each role can do all that the ones above it in this list can."""

    SCORER = "scorer", _("Scorer")
    ORGANISER = "organiser", _("Organiser")
    OWNER = "owner", _("Owner")


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    account = models.ForeignKey(Account, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=9, choices=Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_role_in_a_club", fields=["club", "account"]),
            models.CheckConstraint(name="role_is_known", condition=Q(role__in=Role.values)),
        ]

    def __str__(self) -> str:
        return f"{self.account} ({self.get_role_display()})"


class Invitation(models.Model):
    """A link that gives one person a role. It is deleted when it is used."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="invitations")
    role = models.CharField(_("role"), max_length=9, choices=Role)
    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    made_by = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.CheckConstraint(name="invited_role_is_known", condition=Q(role__in=Role.values)),
        ]

    def __str__(self) -> str:
        return f"{self.club} ({self.get_role_display()})"

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.key])


class Player(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="players")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    archived = models.BooleanField(_("archived"), default=False)
    hidden = models.BooleanField(_("hidden from public pages"), default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_player_to_a_name", fields=["club", "name_key"]),
            models.CheckConstraint(name="player_has_a_name", condition=~Q(name_key="")),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def alias(self) -> str:
        """Stable, and the same in every language."""
        return f"#{self.pk}"

    def name_for(self, *, insider: bool) -> str:
        """The name to show. Only those with a key or a role see a hidden player's own."""
        return self.alias if self.hidden and not insider else self.name


class EarlierName(models.Model):
    """A name that a player has had, or that of a team which they have been in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="earlier_names", db_index=False)
    name = models.TextField()
    is_team = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="earlier_name_once", fields=["player", "name", "is_team"])
        ]

    def __str__(self) -> str:
        return self.name


def name_mask(club_id: int, **which: object) -> NameMask:
    """Keeps out the names of those of the club's players whom `which` selects."""
    players = Player.objects.filter(club=club_id)
    columns = ("pk", "name", "earlier_names__name", "earlier_names__is_team")
    found: dict[int, tuple[list[str], list[str]]] = {}
    for pk, name, earlier, is_team in players.filter(**which).values_list(*columns):
        if name.rstrip("*") != Player(pk=pk).alias:
            names, teams = found.setdefault(pk, ([name], []))
            (teams if is_team else names).extend(filter(None, [earlier]))
    return NameMask(
        (Masked(pk, Player(pk=pk).alias, (*own,), (*teams,)) for pk, (own, teams) in found.items()),
        others=lambda: dict(players.values_list("pk", "name")),
    )


class MergedPlayer(models.Model):
    """Leads from a merged player's name and address to the player kept.

    A present player with that name or id comes first, and then the latest merge.
    """

    into = models.ForeignKey(Player, models.CASCADE, related_name="merged")
    former_id = models.BigIntegerField(db_index=True)
    name_key = models.TextField(blank=True, db_index=True)  # empty once anonymised

    def __str__(self) -> str:
        return f"#{self.former_id}"


class Team(models.Model):
    """Two players, stored with the lower id first so that each pair is one team."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="teams")
    first = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, related_name="+")
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    archived = models.BooleanField(_("archived"), default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_team_to_a_pair", fields=["first", "second"]),
            models.CheckConstraint(name="team_is_two_players", condition=Q(first__lt=F("second"))),
        ]

    def __str__(self) -> str:
        return self.name_for(insider=True)

    def name_for(self, *, insider: bool) -> str:
        """A hidden player is kept out of a name of the team's own, too."""
        name = self.name and self.club.team_name_for(self.name, self.players, insider=insider)
        return name or partnership([player.name_for(insider=insider) for player in self.players])

    @property
    def players(self) -> tuple[Player, Player]:
        return (self.first, self.second)


class ColumnChoice(models.Model):
    """The roles that an organiser gave a file's columns, for the next file with its headings."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="column_choices", db_index=False)
    subject = models.CharField(max_length=20)
    signature = models.CharField(max_length=64)  # a hash of the headings
    roles = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_choice_to_a_header", fields=["club", "subject", "signature"]
            )
        ]

    def __str__(self) -> str:
        return self.subject


def partnership(names: list[str]) -> str:
    """ "Rami & Omar". The ampersand reads the same in both directions of writing."""
    return " & ".join(names)
