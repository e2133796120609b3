from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournaments import Tournament


class Deed(models.TextChoices):
    CREATED = "created", _("Tournament created")
    EDITED = "edited", _("Settings changed")
    ENTERED = "entered", _("Entry added")
    REGISTERED = "registered", _("Registered")
    ADMITTED = "admitted", _("Given a place")
    IMPORTED = "imported", _("Entries imported")
    ENTRY_EDITED = "entry_edited", _("Entry changed")
    REMOVED = "removed", _("Entry removed")
    SUBSTITUTED = "substituted", _("Substitute came in")
    STOOD_IN = "stood_in", _("Stand-in for one round")
    STOOD_DOWN = "stood_down", _("Stand-in taken back")
    KEY_REPLACED = "key_replaced", _("Card replaced")
    SEEDED = "seeded", _("Seeds changed")
    TEAMS_DRAWN = "teams_drawn", _("Singles drawn into teams")
    CHECKED_IN = "checked_in", _("Checked in")
    CHECKED_OUT = "checked_out", _("Check-in taken back")
    SKIPPED = "skipped", _("Will miss a round")
    UNSKIPPED = "unskipped", _("Will play a round after all")
    WITHDRAWN = "withdrawn", _("Withdrew")
    REINSTATED = "reinstated", _("Came back")
    PENALISED = "penalised", _("Penalty given")
    PARDONED = "pardoned", _("Penalty taken back")
    TIE_SETTLED = "tie_settled", _("Tie settled")
    TIE_UNSETTLED = "tie_unsettled", _("Ruling on a tie taken back")
    DISQUALIFIED = "disqualified", _("Disqualified")
    REQUALIFIED = "requalified", _("Disqualification taken back")
    RESULTS_VOIDED = "results_voided", _("Results voided")
    RESULTS_RESTORED = "results_restored", _("Results count again")
    PAID = "paid", _("Fee paid")
    UNPAID = "unpaid", _("Payment taken back")
    DRAFTED = "drafted", _("Round drafted")
    SWAPPED = "swapped", _("Swapped in the draft")
    DISCARDED = "discarded", _("Draft discarded")
    PUBLISHED = "published", _("Round published")
    TAKEN_BACK = "taken_back", _("Round taken back")
    SEATED = "seated", _("Given a free table")
    MOVED = "moved", _("Moved to another table")
    RESCHEDULED = "rescheduled", _("Date or venue changed")
    RESULT = "result", _("Result entered")
    CORRECTED = "corrected", _("Result corrected")
    CONFIRMED = "confirmed", _("Result confirmed")
    DISPUTED = "disputed", _("Result disputed")
    MATCH_EDITED = "match_edited", _("Match changed")
    LATE_HELD = "late_held", _("Late hand kept for the organiser")
    LATE_SET_ASIDE = "late_set_aside", _("Late hands set aside")
    REPAIRED = "repaired", _("Bracket put right")
    VOIDED = "voided", _("Match voided")
    CALLED = "called", _("Called the organiser")
    ANSWERED = "answered", _("Call closed")
    CLOCK_STARTED = "clock_started", _("Clock started")
    CLOCK_PAUSED = "clock_paused", _("Clock paused")
    CLOCK_STOPPED = "clock_stopped", _("Clock turned off")
    TIME_ADDED = "time_added", _("Time added")
    TIME_CALLED = "time_called", _("Time ran out")
    ANNOUNCED = "announced", _("Announcement made")
    RETRACTED = "retracted", _("Announcement taken down")


class Party(models.TextChoices):
    """Who made a change, for when there is no account to name."""

    ORGANISER = "organiser", _("An organiser")
    SCORER = "scorer", _("A scorer")
    PLAYER = "player", _("A player")
    KABOOT = "kaboot", _("Kaboot")


class HistoryLine(models.Model):
    """Rows are only ever added. `facts` names entries and players by id."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="history")
    at = models.DateTimeField(default=timezone.now)
    deed = models.CharField(max_length=16, choices=Deed)
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    party = models.CharField(max_length=9, choices=Party)
    facts = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.get_deed_display()


class Announcement(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="announcements")
    text = models.CharField(_("announcement"), max_length=300)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
