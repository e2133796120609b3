"""What a match's page shows: the totals, the sheet, and what its script needs offline."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from core.text.bidi import set_apart
from scoring.presenters.sheet import Row, rows_of
from scoring.presenters.wording import Narrator, number_text, rules_in_force
from scoring.protocols import Place, policies
from scoring.rules import SIDES, HandFacts, Side, side_of
from scoring.rules.hands import seat_after
from scoring.rules.phrases import Phrase
from scoring.selectors.sheets import Sheet


@dataclass(frozen=True)
class Total:
    player: str
    """Empty for a side's total."""
    total: int
    to_go: str


@dataclass(frozen=True)
class Column:
    side: Side
    name: str
    """Empty where the players' own totals name the side well enough."""
    players: list[str]
    totals: list[Total]
    won: bool


class Board:
    version = "2"
    """Raise it when the last release's scripts could not work this pad. Open pages then reload."""

    def __init__(self, sheet: Sheet, *, insider: bool, scoring: bool = False) -> None:
        self.sheet, self.match = sheet, sheet.match
        self.rules, self.replay = sheet.rules, sheet.replay
        self.insider, self.scoring = insider, scoring
        self.narrator = Narrator(self.match, insider=insider)
        self.sides, self.seats = self.narrator.sides, self.narrator.seats

    def say(self, *phrases: Phrase, between: str = " ") -> SafeString:
        return mark_safe(between.join(map(self.narrator.html, phrases)))

    @property
    def columns(self) -> Iterator[Column]:
        names, by_seat = self.match.player_names(insider=self.insider), self.replay.seat_totals
        for index, side in enumerate(SIDES):
            own_name = getattr(self.match, f"name_{side}")
            seats = zip(self.seats[index::2], by_seat[index::2], strict=False)
            totals = list(seats) or [("", self.replay.totals.of(side))]
            yield Column(
                side=side,
                name=self.sides[side] if own_name or not (by_seat and any(names[index::2])) else "",
                players=[name for name in names[index::2] if name and own_name and not by_seat],
                totals=[Total(player, total, self._to_go(total)) for player, total in totals],
                won=self.replay.winner == side,
            )

    @property
    def totals_in_words(self) -> str:
        totals = self.replay.position.seat_totals or self.replay.totals
        return " · ".join(
            f"{set_apart(self.narrator.column_name(each))} {set_apart(number_text(totals[each]))}"
            for each in self.rules.columns
        )

    @property
    def headline(self) -> str:
        if self.replay.winner:
            return self.say(Phrase("wins", {"side": self.replay.winner}))
        if self.replay.finished:
            return _("Neither side turned up") if self.match.walkover else self.say(Phrase("draw"))
        return self.say(*self.narrator.wording.standing(self.replay.position), between=" · ")

    @property
    def in_play(self) -> list[str]:
        return [self.say(phrase) for phrase in self.narrator.in_play(self.match.in_play)]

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
            self.say(Phrase("deals", {"player": dealer})),
            self.say(Phrase("opens", {"player": seat_after(dealer)})),
        ]

    @property
    def rules_in_force(self) -> str:
        return rules_in_force(self.rules)

    @property
    def headings(self) -> list[tuple[Side, str]]:
        return [(side_of(each), self.narrator.column_name(each)) for each in self.rules.columns]

    @property
    def rows(self) -> Iterator[Row]:
        return rows_of(self.sheet, self.narrator)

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
            "bid": match.in_play,
            "rematch": match.rematch_id,
            "deleted": match.deleted_at is not None,
            "setup": {
                "version": self.version,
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
            "hands": [self._for_replay(hand) for hand in self.sheet.hands],
        }

    @property
    def legend(self) -> dict[str, Any]:
        return {
            "words": self.narrator.words,
            "unnamed": self.narrator.unnamed,
            "columns": self.rules.columns,
            "points": self.rules.scores_points,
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

    def _to_go(self, total: int) -> str:
        target = self.rules.target
        if not target or self.replay.finished:
            return ""
        return self.say(Phrase("to_go" if total < target else "home", {"points": target - total}))

    def _for_replay(self, hand: HandFacts) -> dict[str, object]:
        """Every hand is sent again with each one, so leave out what moves no total."""
        facts = hand.given | ({"note": self.narrator.note(hand)} if hand.note else {})
        return {name: facts[name] for name in facts if name not in ("auction", "trump", "bidder")}
