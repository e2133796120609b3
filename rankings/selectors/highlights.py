"""What is worth telling of a night: its Kaboots, and its best comeback."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from rankings.selectors.nights import Night
from scoring.models import Hand, Match
from scoring.rules import HandFacts, Side, other
from scoring.selectors.sheets import Sheet, facts_of


@dataclass(frozen=True)
class Feat:
    match: Match
    side: Side
    name: str
    """The side's."""
    label: str
    hand: int


@dataclass(frozen=True)
class Comeback:
    match: Match
    side: Side
    name: str
    behind: int


@dataclass(frozen=True)
class Highlights:
    feats: list[Feat]
    comeback: Comeback | None


def highlights_of(night: Night, *, insider: bool) -> Highlights:
    feats, comebacks = [], []
    for sheet in _sheets(night):
        match, rules, winner = sheet.match, sheet.rules, sheet.replay.winner
        for line in sheet.replay.lines:
            if line.counted and line.outcome in rules.celebrated and (side := line.hand.side):
                name, label = match.side_name(side, insider=insider), rules.outcomes[line.outcome]
                feats.append(Feat(match, side, name, _(label), line.number))
        if winner and (behind := furthest_behind(sheet)):
            name = match.side_name(winner, insider=insider)
            comebacks.append(Comeback(match, winner, name, behind))
    return Highlights(feats, max(comebacks, key=lambda each: each.behind, default=None))


def furthest_behind(sheet: Sheet) -> int:
    """How far the winners once trailed, in a game whose totals are a margin."""
    winner = sheet.replay.winner
    if winner is None or not sheet.rules.totals_decide:
        return 0
    totals = (line.totals for line in sheet.replay.lines if line.counted)
    return max([0, *(both.of(other(winner)) - both.of(winner) for both in totals)])


def _sheets(night: Night) -> list[Sheet]:
    """Without their auctions, which change no score."""
    matches = night.matches.filter(hand_count__gt=0, walkover="")
    hands: dict[int, list[HandFacts]] = defaultdict(list)
    for hand in Hand.objects.filter(match__in=matches.values("pk")).order_by("number"):
        hands[hand.match_id].append(facts_of(hand))
    return [Sheet.of(m, hands[m.pk]) for m in matches.with_players().order_by("at", "pk")]
