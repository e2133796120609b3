"""All that is known of one player in one game."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from clubs.models import Club, Player
from clubs.selectors.roster import merged_into
from core.errors import NotFound
from rankings.models import Ledger, PlayerRating
from rankings.selectors import careers
from rankings.selectors.careers import Record, Step, read_steps
from rankings.selectors.hand_statistics import figures
from rankings.selectors.leaderboards import (
    Leaderboard,
    Row,
    describe_parts,
    describe_standing,
    person,
)
from scoring.models import Match
from scoring.rules import SIDES

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def player_to_show(club: Club, pk: int, *, insider: bool) -> Player:
    """For the id of one who was merged, the player kept."""
    player = club.players.filter(pk=pk).first() or merged_into(club, former_id=pk)
    if player is None or (player.hidden and not insider):
        raise NotFound(_("This club has no such player, or their page is hidden."))
    return player


def games_of(player: Player) -> list[str]:
    """The games in which the player is rated, the most played first."""
    ledgers = Ledger.objects.filter(club=player.club_id, stage=Ledger.Stage.LIVE, season=None)
    ratings = PlayerRating.objects.filter(ledger__in=ledgers, player=player)
    return list(ratings.order_by("-played", "ledger__game").values_list("ledger__game", flat=True))


class PlayerHistory:
    def __init__(self, board: Leaderboard, player: Player) -> None:
        self.board, self.player = board, player
        self._career = board.ledger.careers.filter(player=player)

    def summary(self) -> Row | None:
        """None if the player has no rated match. It never reads the whole career."""
        standing = self.board.ledger.players.filter(player=self.player).first()
        profile = self._career.values_list("profile", flat=True).first()
        if standing is None or profile is None:
            return None
        latest = read_steps(reversed(profile["latest"]))
        partners, opponents = [
            [Record(*record) for record in profile[kind]] for kind in ("partners", "opponents")
        ]
        people = self._people([*_others(latest), *(one.player for one in partners + opponents)])
        peak, peak_at = profile["peak"]
        return describe_standing(standing) | {
            "peak": {"rating": peak, "played_at": self._time(peak_at)},
            "expected_wins": profile["expected_wins"],
            "history": [
                {"played": n, "played_at": self._time(at), "rating": value, "uncertainty": doubt}
                for n, at, value, doubt in profile["chart"]
            ],
            "latest": self._matches(latest, people),
            "partners": _records(partners, people),
            "opponents": _records(opponents, people),
            "hands": figures(profile["hands"]),
        }

    @cached_property
    def steps(self) -> list[Step]:
        return read_steps(self._career.values_list("steps", flat=True).first() or [])

    def newest_first(self, *, beside: int | None = None, against: int | None = None) -> list[Step]:
        return [
            step
            for step in reversed(self.steps)
            if beside in (None, step.partner) and against in (None, step.left, step.right)
        ]

    def matches(self, steps: Sequence[Step]) -> list[Row]:
        return self._matches(steps, self._people(_others(steps)))

    def records(self) -> dict[str, list[Row]]:
        """With every partner, and against every opponent."""
        people = self._people(_others(self.steps))
        return {
            "partners": _records(careers.partners(self.steps), people),
            "opponents": _records(careers.opponents(self.steps), people),
        }

    def _matches(self, steps: Sequence[Step], people: dict[int, Row]) -> list[Row]:
        found = Match.objects.kept().filter(pk__in=[step.match for step in steps])
        matches = {row[0]: row[1:] for row in found.values_list("pk", "public_id", *_TOTALS)}
        return [
            {
                "match": matches[step.match][0],
                "played_at": self._time(step.at),
                "outcome": step.outcome,
                "scored": matches[step.match][1 + step.seat % 2],
                "conceded": matches[step.match][2 - step.seat % 2],
                "partner": people[step.partner],
                "opponents": [people[step.left], people[step.right]],
                "chance": step.chance,
                "rating": step.after,
                "uncertainty": step.uncertainty,
                "change": step.after - step.before,
                "parts": describe_parts(step.parts),
            }
            for step in steps
            # Until the worker catches up, a match may be gone, or a player merged away.
            if step.match in matches and all(pk in people for pk in _others([step]))
        ]

    def _people(self, ids: Iterable[int]) -> dict[int, Row]:
        players = Player.objects.in_bulk(set(ids))
        return {pk: person(one, insider=self.board.insider) for pk, one in players.items()}

    def _time(self, unix_time: int) -> datetime:
        # Not `fromtimestamp`, which on Windows refuses times before 1970.
        return (_EPOCH + timedelta(seconds=unix_time)).astimezone(self.board.club.zone)


_TOTALS = [f"total_{side}" for side in SIDES]


def _others(steps: Iterable[Step]) -> list[int]:
    return [player for step in steps for player in (step.partner, step.left, step.right)]


def _records(records: Iterable[Record], people: dict[int, Row]) -> list[dict[str, Any]]:
    return [
        people[player]
        | {"played": played, "won": won, "drawn": drawn, "lost": played - won - drawn}
        for player, played, won, drawn in records
        if player in people
    ]
