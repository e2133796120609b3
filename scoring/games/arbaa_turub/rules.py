"""Arba'a Turub's hands, its runs, and who deals next."""

from dataclasses import dataclass, replace

from core.errors import gettext_noop as _
from scoring.rules.hands import HandFacts, Score, Side, seat_after, side_of
from scoring.rules.house_rules import MAX_HANDS, Choice, Preset, Switch
from scoring.rules.protocol import REDEAL, Position, Rules, Run, Step

TRICKS = 36
TIE = TRICKS // 2


def _taking(*counts: int) -> tuple[HandFacts, ...]:
    return tuple(HandFacts(side="a", tricks=count) for count in counts)


@dataclass(frozen=True)
class ArbaaTurub(Rules):
    after_lower_win: str = "latest"
    tie_breaks_run: bool = True
    max_hands: int | None = None

    game = "arbaa_turub"
    label = _("Arba'a Turub")
    also_called = ("Turub", "4 Turub", "طرب")
    suit = "♦"
    facts = frozenset({"side", "tricks", "trump"})
    other_facts = _("Arba'a Turub has no bidding. Give a side and its tricks.")
    tricks_in_a_hand = TRICKS
    scores_points = False
    totals_decide = False
    outcomes = {
        "won": _("Hand won"),
        "draw": _("Not higher: a draw"),
        "tied": _("Tied"),
    }
    examples = (
        (_("A higher second win"), _taking(19, 20)),
        (_("A second win that is no higher"), _taking(20, 20)),
        (_("A lower win, then a higher one"), _taking(22, 20, 21)),
        (_("A tie in between"), _taking(19, 18, 25)),
        (_("A loss, then a win"), _taking(17, 20)),
    )
    presets = {
        "standard": Preset(
            _("Standard"), {}, summary=_("Win two hands in a row, the second with more tricks.")
        )
    }
    house_rules = (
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
            return self.scoring(position, REDEAL)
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

    def same_result(self, one: HandFacts, another: HandFacts) -> bool:
        """20 for one side is 16 for the other."""
        return self.tricks_taken(one) == self.tricks_taken(another)

    def check(self, hand: HandFacts, dealer: int) -> HandFacts:
        self._check_facts(hand)
        hand.check_details(no_trump=self.no_trump)
        if hand.redeal:
            return replace(hand, trump=None)
        hand.played(TRICKS)
        return hand


RULES = ArbaaTurub
