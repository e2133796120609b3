from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.entries import Entry
from tournaments.models.tournaments import Tournament
from tournaments.tiebreaks import TieRuling


class RulingKind(models.TextChoices):
    TIE = "tie", _("Tie settled")
    DISQUALIFIED = "disqualified", _("Disqualified")
    VOIDED = "voided", _("Results voided")


class Ruling(models.Model):
    """An organiser's decision on the standings: about one `entry`, or the `order` of a tie."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=12, choices=RulingKind)
    reason = models.CharField(_("reason"), max_length=200)
    at = models.DateTimeField(default=timezone.now)

    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="rulings")
    withdrew_entry = models.BooleanField(default=False)  # so taking it back brings the entry back

    order = models.JSONField(default=list, blank=True)
    level = models.JSONField(default=list, blank=True)
    in_bracket = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(name="one_ruling_of_a_kind", fields=["entry", "kind"]),
            models.CheckConstraint(name="a_ruling_has_a_reason", condition=~Q(reason="")),
            models.CheckConstraint(
                name="only_a_tie_has_no_entry",
                condition=Q(kind=RulingKind.TIE, entry=None)
                | (~Q(kind=RulingKind.TIE) & Q(entry__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return self.reason

    @property
    def entry_ids(self) -> list[int]:
        return [self.entry_id] if self.entry_id else self.order

    @property
    def on_tie(self) -> TieRuling:
        return TieRuling(tuple(self.order), tuple(self.level), self.in_bracket)
