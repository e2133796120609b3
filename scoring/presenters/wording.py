"""Hands and rules put into words."""

from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from scoring.models import Match
from scoring.rules import HandFacts
from scoring.rules.house_rules import Choice, HouseRule, Switch


def seat_name(match: Match, seat: int, *, insider: bool) -> str:
    return match.player_names(insider=insider)[seat] or unnamed_seat(seat)


def unnamed_seat(seat: int) -> str:
    """People count seats from one, though the API counts them from zero."""
    return _("Seat %(number)s") % {"number": seat + 1}


def hand_in_words(match: Match, hand: HandFacts, *, insider: bool) -> str:
    if hand.side is None:
        return _("All passed: a redeal") if hand.all_passed else _("A redeal")
    side = isolated(match.side_name(hand.side, insider=insider))
    facts = {"side": side, "bid": hand.bid, "tricks": hand.tricks}
    if hand.bid is None:
        return _("%(side)s: took %(tricks)s") % facts
    return _("%(side)s: bid %(bid)s, took %(tricks)s") % facts


def isolated(name: str) -> str:
    """What <bdi> does, for plain text. Only names in the other direction of writing need it."""
    right_to_left = any("\u0590" <= char <= "\u08ff" for char in name)
    return name if right_to_left == get_language_bidi() else f"\u2068{name}\u2069"


def rule_in_words(rule: HouseRule, value: object) -> str:
    if isinstance(rule, Choice):
        return _(rule.options[str(value)])
    if value is None or isinstance(value, bool):
        return _("Yes") if value else _("No")
    return isolated(str(value).replace("-", "−"))


def rule_options(rule: HouseRule) -> str:
    if isinstance(rule, Choice):
        return " / ".join(_(option) for option in rule.options.values())
    if isinstance(rule, Switch):
        return " / ".join([_("Yes"), _("No")])
    ends = {"a": rule_in_words(rule, rule.lowest), "b": rule_in_words(rule, rule.highest)}
    return _("From %(a)s to %(b)s") % ends
