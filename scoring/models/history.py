"""What was done to a match and by whom, and what is left of one that was erased."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models import Club
from scoring.models.matches import Match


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
