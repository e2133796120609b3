"""Hands and rules put into words."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list
from django.utils.translation import get_language, gettext_noop
from django.utils.translation import gettext as _

from core.text.bidi import set_apart
from core.web.filters import bdi
from scoring.models import Match
from scoring.rules import GAMES, SEATS, SIDES, HandFacts, Rules, Side, part_of
from scoring.rules.games import nearest_preset
from scoring.rules.house_rules import Choice, HouseRule, Switch
from scoring.rules.phrases import Phrase, Wording

SHARED_WORDS = {
    "to_go": gettext_noop("%(points)s to go"),
    "home": gettext_noop("Reached"),
    "deals": gettext_noop("%(player)s deals"),
    "wins": gettext_noop("%(side)s win!"),
    "wins_a": gettext_noop("We win!"),
    "wins_b": gettext_noop("They win!"),
    "draw": gettext_noop("A draw"),
    "redeal": gettext_noop("Redeal"),
    "adjusted": gettext_noop("Adjustment"),
    "waiting": gettext_noop("Waiting"),
    "undone": gettext_noop("Hand %(number)s undone"),
    "rebid": gettext_noop("Another phone changed the bid. Check it, and enter the hand again."),
    "undo": gettext_noop("Undo hand %(number)s"),
    "unreachable": gettext_noop("You are offline, and that needs a connection."),
}


class Narrator:
    """Fills a game's phrases with the names that one reader may see."""

    def __init__(self, match: Match, *, insider: bool) -> None:
        self.match, self.insider, self.rules = match, insider, match.game_rules
        self.wording: Wording[Any] = part_of(match.game, "wording", "WORDING")(self.rules)
        self.sides = {side: match.side_name(side, insider=insider) for side in SIDES}
        self.seats = [seat_name(match, seat, insider=insider) for seat in SEATS]

    @cached_property
    def words(self) -> dict[str, str]:
        return _translated(type(self.wording), get_language())

    @cached_property
    def unnamed(self) -> list[Side]:
        match = self.match
        return [
            side
            for index, side in enumerate(SIDES)
            if not (getattr(match, f"name_{side}") or any(match.players[index::2]))
        ]

    def column_name(self, column: int) -> str:
        return self.seats[column] if self.rules.by_seat else self.sides[SIDES[column]]

    def html(self, phrase: Phrase) -> SafeString:
        return mark_safe(escape(self._sentence(phrase)) % self._gaps(phrase, bdi))

    def text(self, phrase: Phrase) -> str:
        return self._sentence(phrase) % self._gaps(phrase, set_apart)

    def hand(self, hand: HandFacts) -> str:
        if hand.redeal:
            return _("All passed: a redeal") if hand.all_passed else _("A redeal")
        return " · ".join(
            self._adjustment(hand) if hand.adjust else map(self.text, self.wording.summary(hand))
        )

    def in_play(self, facts: dict[str, Any] | None) -> list[Phrase]:
        return self.wording.in_play(HandFacts.from_dict(facts)) if facts else []

    def note(self, hand: HandFacts) -> str:
        return self.match.shown_text(hand.note, insider=self.insider)

    def _adjustment(self, hand: HandFacts) -> Iterable[str]:
        yield self.words["adjusted"]
        for column in self.rules.columns:
            if amount := hand.adjust[column]:
                yield f"{set_apart(self.column_name(column))} {set_apart(signed_text(amount))}"
        if hand.note:
            yield set_apart(self.note(hand))

    def _sentence(self, phrase: Phrase) -> str:
        side, sentence = phrase.gaps.get("side"), self.words[phrase.key]
        unnamed = side is not None and side in self.unnamed
        return self.words.get(f"{phrase.key}_{side}", sentence) if unnamed else sentence

    def _gaps(self, phrase: Phrase, wrap: Callable[[str], str]) -> dict[str, object]:
        gaps: dict[str, Any] = dict(phrase.gaps)
        for gap, names in (("side", self.sides), ("player", self.seats), ("partner", self.seats)):
            if gaps.get(gap) is not None:
                gaps[gap] = wrap(names[gaps[gap]])
        return gaps


@cache
def _translated(wording: type[Wording[Any]], _language: str) -> dict[str, str]:
    return {key: _(words) for key, words in {**SHARED_WORDS, **wording.words}.items()}


def seat_name(match: Match, seat: int, *, insider: bool) -> str:
    """The player, or else where the seat is drawn on the board."""
    if player := match.players[seat]:
        return player.name_for(insider=insider)
    clockwise = (_("South"), _("West"), _("North"), _("East"))
    return clockwise[seat if match.game_rules.direction == "clockwise" else -seat]


def unnamed_seat(seat: int) -> str:
    """People count seats from one, though the API counts them from zero."""
    return _("Seat %(number)s") % {"number": seat + 1}


def hand_in_words(match: Match, hand: HandFacts, *, insider: bool) -> str:
    return Narrator(match, insider=insider).hand(hand)


def number_text(number: object) -> str:
    return str(number).replace("-", "−")


def totals_shown(match: Match) -> Sequence[int | str]:
    """For each side. While players score alone, a sum would hide who is nearly home."""
    if match.result or not match.seat_totals:
        return match.totals
    return [" · ".join(map(number_text, match.seat_totals[side::2])) for side in (0, 1)]


def signed_text(points: int) -> str:
    return number_text(f"{points:+}")


def rule_in_words(rule: HouseRule, value: object) -> str:
    if isinstance(rule, Choice):
        return _(rule.options[str(value)])
    if value is None or isinstance(value, bool):
        return _("Yes") if value else _("No")
    return set_apart(number_text(value))


def rule_options(rule: HouseRule) -> str:
    if isinstance(rule, Choice):
        return " / ".join(_(option) for option in rule.options.values())
    if isinstance(rule, Switch):
        return " / ".join([_("Yes"), _("No")])
    ends = {"a": rule_in_words(rule, rule.lowest), "b": rule_in_words(rule, rule.highest)}
    return _("From %(a)s to %(b)s") % ends


def rules_in_force(rules: Rules) -> str:
    """One line: the game, the nearest preset, the target, and whatever else differs."""
    preset, differences = nearest_preset(rules)
    parts = [_(rules.label), _(rules.presets[preset].label)]
    if rules.target:
        parts.append(_("First to %(target)s") % {"target": rules.target})
    for rule in rules.house_rules:
        if rule.name in differences and rule.name != "target":
            value = differences[rule.name]
            label = _(rule.label)
            parts.append(label if value is True else f"{label}: {rule_in_words(rule, value)}")
    return " · ".join(parts)


def games_in_words(*, totals_decide: bool | None = None) -> str:
    """All of them, or those in which the totals do or do not decide."""
    games = [rules for rules in GAMES.values() if totals_decide in (None, rules.totals_decide)]
    names: list[Any] = [_(rules.label) for rules in games]
    return str(get_text_list(names, _("and")))
