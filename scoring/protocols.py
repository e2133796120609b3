"""How the apps above `scoring` have their say in a match. `config` plugs their policies in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cache
from typing import Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.module_loading import import_string

from clubs.access import Actor
from clubs.models import Club, Player
from scoring.models import Action, Match
from scoring.rules import Result, Score
from scoring.selectors.sheets import Sheet

Place = Literal["masthead", "top", "board", "below", "dock"]
LONGEST_WAIT = 10 * 365 * 24 * 3600


@dataclass(frozen=True)
class Write:
    """Who is changing a match, and on what conditions."""

    by: Actor
    client_id: str = ""
    """A write whose id has been seen before changes nothing."""
    revision: int | None = None
    """The write is refused if the match has moved on from this."""
    void_later: bool = False
    """An organiser agrees to void the later matches that this change undoes."""
    waited: int = 0
    """Seconds between the tap and its sending, so that no phone's clock has to be right."""
    phone: str = ""
    """A mark that tells one browser's hands from another's."""
    arrived_at: datetime = field(default_factory=lambda: timezone.now(), compare=False)

    @property
    def entered_at(self) -> datetime:
        return self.arrived_at - timedelta(seconds=self.waited)


@dataclass(frozen=True)
class MatchChange:
    sheet: Sheet
    action: Action
    write: Write
    result_before: Result | None
    confirmed_before: bool | None = None

    @property
    def moves_tables(self) -> bool:
        """False for the hands in the middle of a match, which no table of results counts."""
        in_play = self.result_before is None and self.sheet.match.result is None
        hands = (Action.HAND_ADDED, Action.HAND_CORRECTED, Action.HAND_REMOVED)
        return self.action != Action.REMATCH and not (in_play and self.action in hands)


@dataclass(frozen=True)
class Series:
    """The matches that two sides play one after another, as far as they have got."""

    matches: Sequence[Match]
    wins: Score | None = None
    """None where they play only one."""
    event: str = ""
    """The name of the tournament, unless it is private."""
    place: str = ""
    """Where in that tournament, in words."""


class Busy(Exception):
    """A policy needs a lock that others take before a match's, so waiting here could deadlock.

    The write is rolled back and made again, after `wait` has taken that lock.
    """

    def __init__(self, wait: Callable[[], object]) -> None:
        self.wait = wait


class MatchPolicy:
    """Override what you have a say in. What concerns a write runs inside its transaction."""

    def may_score(self, match: Match, actor: Actor) -> bool:
        """Let in someone who has neither the match's key nor a role in its club."""
        return False

    def check(self, match: Match, action: Action, write: Write) -> None:
        """Refuse a change that the match's place in an event rules out."""

    def confirms(self, match: Match, write: Write) -> bool:
        """Whether reporting the result that a match already has amounts to confirming it."""
        return False

    def is_settled(self, match: Match) -> bool:
        """Whether a late hand must wait for an organiser, and not change the result by itself."""
        return False

    def prepare(self, sheet: Sheet) -> None:
        """Set the match's `hand_limit` and `time_up_at` before a change is applied to it."""

    def review(self, change: MatchChange) -> None:
        """Set the match's `confirmed` before a change is saved."""

    def changed(self, change: MatchChange) -> None:
        """Follow a change up, or refuse it for what it would undo."""

    def bid_changed(self, match: Match) -> None:
        """The bid in play was entered or taken back."""

    def event_changed(self, club: Club, game: str) -> None:
        """A tournament has begun, voided results in bulk, or had its final places changed."""

    def series(self, match: Match) -> Series | None:
        """The series that an event has made the match a part of."""
        return None

    def next_seats(self, match: Match, kind: str, by: Actor) -> Sequence[Player] | None:
        """The four who play this kind of rematch, by seat, where a queue decides it."""
        return None

    def next_out(self, match: Match) -> int | None:
        """The seat of the player whose turn it is to sit out after this match."""
        return None

    def fragment(self, place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
        """Safe HTML for a match's page.

        `masthead` (in place of the page's own stream and Share link), `top` and `dock` (in the
        pad, once the match is over) are rendered for each request. `board` (under the totals) and
        `below` (under the sheet) are live, and rendered once for all viewers, with no request.
        """
        return ""


@cache
def policies() -> tuple[MatchPolicy, ...]:
    return tuple(import_string(path)() for path in settings.MATCH_POLICIES)


def series_in_event(match: Match) -> Series | None:
    return next(filter(None, (policy.series(match) for policy in policies())), None)
