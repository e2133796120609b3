"""The lines of a match's sheet, and the calls of an auction."""

from collections.abc import Sequence

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.models.matches import Match
from scoring.rules import SEATS, SIDES
from scoring.rules.adjustments import MAX_NOTE_LENGTH
from scoring.rules.hands import TRUMPS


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
