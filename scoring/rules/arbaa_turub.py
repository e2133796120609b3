"""Arba'a Turub: win two hands in a row, the second with more tricks than the first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from core.errors import Invalid
from core.errors import gettext_noop as _
from scoring.rules.hands import SIDES, HandFacts, Score, Side, seat_after, side_of
from scoring.rules.house_rules import MAX_HANDS, STANDARD, Choice, HouseRule, Preset, Switch
from scoring.rules.protocol import REDEAL, Example, Position, Run, Step

TRICKS = 36
TIE = TRICKS // 2


def _taking(*counts: int) -> tuple[HandFacts, ...]:
    return tuple(HandFacts(side="a", tricks=count) for count in counts)


@dataclass(frozen=True)
class ArbaaTurub:
    after_lower_win: str = "latest"
    tie_breaks_run: bool = True
    max_hands: int | None = None

    game: ClassVar[str] = "arbaa_turub"
    label: ClassVar[str] = _("Arba'a Turub")
    totals_decide: ClassVar[bool] = False
    opener: ClassVar[str] = _("%(name)s names trump")
    celebrated: ClassVar[tuple[str, ...]] = ()
    tricks_in_a_hand: ClassVar[int] = TRICKS
    target: ClassVar[None] = None
    direction: ClassVar[str] = "clockwise"
    no_trump: ClassVar[bool] = False
    outcomes: ClassVar[Mapping[str, str]] = {
        "won": _("Hand won"),
        "draw": _("Not higher: a draw"),
        "tied": _("Tied"),
    }
    examples: ClassVar[tuple[Example, ...]] = (
        (_("A higher second win"), _taking(19, 20)),
        (_("A second win that is no higher"), _taking(20, 20)),
        (_("A lower win, then a higher one"), _taking(22, 20, 21)),
        (_("A tie in between"), _taking(19, 18, 25)),
        (_("A loss, then a win"), _taking(17, 20)),
    )
    presets: ClassVar[Mapping[str, Preset]] = {"standard": STANDARD}
    house_rules: ClassVar[tuple[HouseRule, ...]] = (
        Choice(
            "after_lower_win",
            _("After a second win that is not higher"),
            {
                "latest": _("Beat that latest count"),
                "highest": _("Beat the run's highest count"),
                "reset": _("Start a new run"),
            },
        ),
        Switch("tie_breaks_run", _("A tie at 18 each breaks the run")),
        MAX_HANDS,
    )

    def play(self, position: Position, hand: HandFacts) -> Step:
        if hand.redeal:
            return Step(REDEAL, Score(), position)
        taken = self.tricks_taken(hand)
        after = replace(position, tricks=position.tricks.plus(taken))
        side, run = taken.leader, position.run
        if side is None:
            return Step("tied", Score(), replace(after, run=None if self.tie_breaks_run else run))

        points = Score.seen_by(side, ours=1, theirs=0)
        after = replace(after, totals=position.totals.plus(points))
        latest = Run(side, taken.of(side))
        if run is None or run.side != side:
            # The deal always goes to the side that lost the hand.
            steps = 1 if side == side_of(position.dealer) else 2
            dealer = seat_after(position.dealer, steps)
            return Step("won", points, replace(after, run=latest, dealer=dealer))
        if latest.tricks > run.tricks:
            return Step("won", points, after, winner=side)
        to_beat = {"latest": latest, "highest": run, "reset": None}[self.after_lower_win]
        return Step("draw", points, replace(after, run=to_beat))

    def leader(self, position: Position) -> Side | None:
        return position.totals.leader or position.tricks.leader

    def tricks_taken(self, hand: HandFacts) -> Score:
        side, tricks = hand.played(TRICKS)
        return Score.seen_by(side, ours=tricks, theirs=TRICKS - tricks)

    def possible_hands(self) -> Iterator[HandFacts]:
        for side in SIDES:
            for tricks in range(TIE + 1, TRICKS + 1):
                yield HandFacts(side=side, tricks=tricks)

    def auction(self, dealer: int) -> None:
        return None

    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        if hand.bid is not None or hand.names_seats or hand.all_passed:
            raise Invalid(_("Arba'a Turub has no bidding. Give a side and its tricks."))
        hand.check_details(no_trump=self.no_trump)
        if hand.redeal:
            return replace(hand, trump=None)
        hand.played(TRICKS)
        return hand
