"""What a match's page shows: the totals, the sheet, and what its script needs offline."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from django.http import HttpRequest
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from core.web.filters import bdi
from scoring.models import Action
from scoring.presenters.wording import seat_name
from scoring.protocols import Place, policies
from scoring.rules import SEATS, SIDES, HandFacts, Line, Side
from scoring.rules.hands import seat_after
from scoring.selectors.sheets import Sheet

SUIT_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", "none": "⊘"}


@dataclass(frozen=True)
class Column:
    side: Side
    name: str
    players: list[str]
    total: int
    to_go: SafeString | None
    won: bool


@dataclass(frozen=True)
class Cell:
    total: int | None
    """None where the total did not move, which paper shows as a dash."""
    note: str
    struck: str


@dataclass(frozen=True)
class Row:
    line: Line
    cells: list[Cell]
    remark: str


class Board:
    def __init__(self, sheet: Sheet, *, insider: bool, scoring: bool = False) -> None:
        self.sheet, self.match, self.rules, self.replay = (
            sheet,
            sheet.match,
            sheet.rules,
            sheet.replay,
        )
        self.insider, self.scoring = insider, scoring
        self.sides = {side: self.match.side_name(side, insider=insider) for side in SIDES}
        self.seats = [seat_name(self.match, seat, insider=insider) for seat in SEATS]

    @cached_property
    def words(self) -> dict[str, str]:
        """Sentences with gaps. The page's script fills in the same ones while hands are waiting."""
        named = {side: self._is_named(side) for side in SIDES}
        wins, needs = _("%(side)s win!"), _("%(side)s need %(tricks)s or more to win")
        return {
            "to_go": _("%(points)s to go"),
            "deals": _("%(name)s deals"),
            "opens": _(self.rules.opener),
            "wins_a": wins if named["a"] else _("We win!"),
            "wins_b": wins if named["b"] else _("They win!"),
            "needs_a": needs if named["a"] else _("We need %(tricks)s or more to win"),
            "needs_b": needs if named["b"] else _("They need %(tricks)s or more to win"),
            "unbeatable": _("Nothing beats %(tricks)s, so the next hand cannot win the match"),
            "draw": _("A draw"),
            "bid": _("bid %(bid)s, took %(tricks)s"),
            "took": _("took %(tricks)s"),
            "redeal": _("Redeal"),
            "tied": _("Tied"),
            "waiting": _("Waiting"),
            "undone": _("Hand %(number)s undone"),
            "undo": _("Undo hand %(number)s"),
            "unreachable": _("You are offline, and that needs a connection."),
        }

    @property
    def columns(self) -> Iterator[Column]:
        target, names = self.rules.target, self.match.player_names(insider=self.insider)
        for index, side in enumerate(SIDES):
            total, own_name = self.replay.totals.of(side), getattr(self.match, f"name_{side}")
            racing = target and not self.replay.finished
            yield Column(
                side=side,
                name=self.sides[side],
                players=[name for name in names[index::2] if name and own_name],
                total=total,
                to_go=self._say("to_go", points=max(target - total, 0))
                if target and racing
                else None,
                won=self.replay.winner == side,
            )

    @property
    def headline(self) -> str:
        winner, run = self.replay.winner, self.replay.to_beat
        if winner:
            return self._say(f"wins_{winner}", side=self.sides[winner])
        if self.replay.finished:
            return _("Neither side turned up") if self.match.walkover else self._say("draw")
        if run and run.tricks == self.rules.tricks_in_a_hand:
            return self._say("unbeatable", tricks=run.tricks)
        if run:
            return self._say(f"needs_{run.side}", side=self.sides[run.side], tricks=run.tricks + 1)
        return ""

    @property
    def turn(self) -> list[str]:
        dealer = self.replay.next_dealer
        if dealer is None:
            how = [
                (self.match.walkover, _("A walkover")),
                (self.match.reported, _("Final score entered without hands")),
                (self.match.ended, _("Ended early")),
            ]
            return [words for applies, words in how if applies][:1]
        return [
            self._say("deals", name=self.seats[dealer]),
            self._say("opens", name=self.seats[seat_after(dealer)]),
        ]

    @property
    def rows(self) -> Iterator[Row]:
        struck = self._struck_out()
        for line in self.replay.lines:
            hand, old = line.hand, struck.get(line.number)
            cells = [
                Cell(
                    total=line.totals.of(side) if line.counted and line.points.of(side) else None,
                    note=self._note(hand, line.outcome) if hand.side == side else "",
                    struck=self._note(old) if old and (old.side or "a") == side else "",
                )
                for side in SIDES
            ]
            across = line.outcome if line.outcome in ("redeal", "tied") else ""
            yield Row(line, cells, self.words.get(across, ""))

    @property
    def closed(self) -> Literal["reported", "ended", ""]:
        """What ended it, if not a hand. Such a match is reopened rather than undone."""
        if self.match.reported:
            return "reported"
        return "ended" if self.match.ended and self.replay.finished else ""

    @property
    def state(self) -> dict[str, Any]:
        """For static/js/table/. `setup` holds all that the pad is drawn from."""
        match, lines = self.match, self.replay.lines
        return {
            "revision": match.revision,
            "finished": self.replay.finished,
            "closed": self.closed,
            "outcome": lines[-1].outcome if lines and lines[-1].counted else None,
            "rematch": match.rematch_id,
            "deleted": match.deleted_at is not None,
            "setup": {
                "game": match.game,
                "rules": match.rules,
                "sides": self.sides,
                "seats": self.seats,
            },
            "terms": {
                "first_dealer": match.first_dealer,
                "hand_limit": match.hand_limit,
                "draw_allowed": match.draw_allowed,
            },
            "hands": [_bare(hand) for hand in self.sheet.hands],
        }

    @property
    def legend(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "tricks": self.rules.tricks_in_a_hand,
            "cheers": {name: _(self.rules.outcomes[name]) for name in self.rules.celebrated},
        }

    @property
    def under_totals(self) -> SafeString:
        return self.fragments("board")

    @property
    def under_sheet(self) -> SafeString:
        return self.fragments("below")

    def fragments(self, place: Place, request: HttpRequest | None = None) -> SafeString:
        return mark_safe("".join(p.fragment(place, self.sheet, request) for p in policies()))

    def _is_named(self, side: Side) -> bool:
        return bool(
            getattr(self.match, f"name_{side}") or any(self.match.players[SIDES.index(side) :: 2])
        )

    def _say(self, sentence: str, **gaps: object) -> SafeString:
        filled = {
            name: bdi(value) if isinstance(value, str) else value for name, value in gaps.items()
        }
        return mark_safe(escape(self.words[sentence]) % filled)

    def _note(self, hand: HandFacts, outcome: str = "") -> str:
        sentence = "redeal" if hand.redeal else "took" if hand.bid is None else "bid"
        note = self.words[sentence] % {"bid": hand.bid, "tricks": hand.tricks}
        note += f" {SUIT_SIGNS[hand.trump]}" if hand.trump else ""
        return f"{note} · {self.words['draw']}" if outcome == "draw" else note

    def _struck_out(self) -> dict[int, HandFacts]:
        """What each corrected hand said before, by the number that it has now."""
        struck: dict[int, HandFacts] = {}
        if self.match.revision <= len(self.sheet.hands) + 1:
            return struck
        edits = self.match.changes.filter(action__in=[Action.HAND_CORRECTED, Action.HAND_REMOVED])
        for action, before in edits.order_by("pk").values_list("action", "before"):
            number = before["number"]
            if action == Action.HAND_CORRECTED:
                struck[number] = HandFacts.from_dict(before)
            else:
                struck = {n - (n > number): old for n, old in struck.items() if n != number}
        return struck


def _bare(hand: HandFacts) -> dict[str, object]:
    names = ("side", "bid", "tricks", "dealer", "redeal", "all_passed")
    facts = {name: getattr(hand, name) for name in names}
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False}
