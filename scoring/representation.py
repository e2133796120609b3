"""A match as JSON, for the API and the event streams."""

from typing import Any

from django.conf import settings

from clubs.models import Visibility
from core.live.bus import Event
from scoring.models import Match
from scoring.rules import SIDES, Line
from scoring.selectors.sheets import Sheet


def describe_summary(match: Match, *, insider: bool = False, origin: str = "") -> dict[str, Any]:
    """All that can be said without loading the hands. An insider has a key or a role."""
    listed = match.club.visibility == Visibility.PUBLIC
    return {
        "id": match.public_id,
        "url": (origin or settings.PUBLIC_URL) + match.get_absolute_url(),
        "club": match.club.slug if insider or listed else None,
        "game": match.game,
        "rules": match.rules,
        "players": match.player_names(insider=insider),
        "sides": {side: match.own_name(side, insider=insider) for side in SIDES},
        "dealer": match.first_dealer,
        "played_at": match.played_at.isoformat(),
        "friendly": match.friendly,
        "tournament": match.event or None,
        "confirmed": match.confirmed,
        "revision": match.revision,
        "status": match.status,
        "winner": match.winner or None,
        "walkover": match.walkover or None,
        "totals": match.totals._asdict(),
        "deleted": match.deleted_at is not None,
    }


def describe_match(sheet: Sheet, *, insider: bool = False, origin: str = "") -> dict[str, Any]:
    match, replay = sheet.match, sheet.replay
    run = replay.to_beat
    return describe_summary(match, insider=insider, origin=origin) | {
        # A reader takes no lock, so say what these hands make rather than what was stored.
        "status": replay.status,
        "winner": replay.winner,
        "totals": replay.totals._asdict(),
        "next_dealer": replay.next_dealer,
        "to_beat": {"side": run.side, "tricks": run.tricks} if run else None,
        "rematch": match.rematch.public_id if match.rematch else None,
        "hands": [describe_line(line) for line in replay.lines],
    }


def describe_line(line: Line) -> dict[str, Any]:
    hand = line.hand
    return {
        "number": line.number,
        "dealer": line.dealer,
        "side": hand.side,
        "bidder": hand.bidder,
        "bid": hand.bid,
        "trump": hand.trump,
        "tricks": hand.tricks,
        "auction": [{"seat": call.seat, "bid": call.bid} for call in hand.auction],
        "redeal": hand.redeal,
        "all_passed": hand.all_passed,
        "outcome": line.outcome,
        "counted": line.counted,
        "points": {"a": line.points.a, "b": line.points.b},
        "totals": {"a": line.totals.a, "b": line.totals.b},
    }


def event_of(sheet: Sheet) -> Event:
    """What a match's stream says, which is the same for everyone who may open it."""
    match = sheet.match
    gone = {"id": match.public_id, "revision": match.revision, "deleted": True}
    return Event.of_json(match.revision, gone if match.deleted_at else describe_match(sheet))
