"""Taking in changes near the end of the history: undo the matches after them, and rate on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.db.bulk import Insert
from rankings.computed.entries import UNDO_DEPTH, Entries
from rankings.computed.ranks import rank
from rankings.computed.results import Played, Position, covered, read_these
from rankings.computed.turns import Turn
from rankings.models import Career, Ledger, RatedMatch
from rankings.ratings import ClubState, OutdatedState, PlayerState, Ratings
from rankings.selectors.careers import read_steps


class NeedsReplay(Exception):
    """The change lies too far back to be undone."""


@dataclass(frozen=True)
class Update:
    ledger: Ledger
    kept: int
    """How many of the ledger's matches stay as they are."""
    players: list[int]
    inserts: list[Insert]
    summary: dict[str, Any]

    def save(self) -> None:
        ledger = self.ledger
        ledger.rated.filter(number__gt=self.kept).delete()
        ledger.players.filter(player__in=self.players).delete()
        ledger.careers.filter(player__in=self.players).delete()
        ledger.teams.filter(first__in=self.players).delete()
        for insert in self.inserts:
            insert.run()
        too_old = (ledger.match_count - UNDO_DEPTH, self.summary["match_count"] - UNDO_DEPTH)
        ledger.rated.filter(number__range=too_old).update(undo=None)
        Ledger.objects.filter(pk=ledger.pk).update(**self.summary)
        rank(ledger)


def plan_update(turn: Turn, ledger: Ledger, changed: Sequence[Played]) -> Update | None:
    """`changed` is those of the turn's matches that count now. None if there is nothing to do."""
    changed = covered(changed, ledger)
    stored = ledger.rated.filter(match__in=turn.match_ids)
    differences = {(played.position, played.revision) for played in changed} ^ {
        ((played_at, match), revision)
        for played_at, match, revision in stored.values_list("played_at", "match", "revision")
    }
    if not differences:
        return None
    cut, _revision = min(differences)
    undone = _matches_from(ledger, cut)

    # Any of these that has moved since the turn began has a change of its own still to come.
    others = read_these(turn.club_id, turn.game, {row.match_id for row in undone} - turn.match_ids)
    results = sorted(each for each in (*changed, *covered(others, ledger)) if each.position >= cut)
    players = sorted(
        {player for played in results for player in played.seats}
        | {move[0] for row in undone for move in row.moves}
    )
    careers = list(ledger.careers.filter(player__in=players).defer("profile"))
    turn.check()

    try:
        entries = _rewound(ledger, careers, undone)
    except OutdatedState:
        raise NeedsReplay from None
    kept = entries.ratings.club.matches
    inserts = [entries.rate(results), *entries.of_players(players)]
    return Update(ledger, kept, players, inserts, entries.summary())


def _matches_from(ledger: Ledger, cut: Position) -> list[RatedMatch]:
    """The newest first."""
    recent = ledger.rated.filter(number__gte=ledger.match_count - UNDO_DEPTH, played_at__gte=cut[0])
    rows = [row for row in recent.order_by("-number") if (row.played_at, row.match_id) >= cut]
    if any(row.undo is None for row in rows):
        raise NeedsReplay
    return rows


def _rewound(ledger: Ledger, careers: Sequence[Career], undone: Sequence[RatedMatch]) -> Entries:
    club, states = ledger.state, {career.player_id: career.state for career in careers}
    for row in undone:
        undo: Any = row.undo
        club = undo["club"]
        states.update(zip((move[0] for move in row.moves), undo["seats"], strict=True))
    ratings = Ratings(
        ClubState.from_json(club),
        {player: PlayerState.from_json(state) for player, state in states.items() if state},
    )
    kept = ratings.club.matches
    steps = {
        career.player_id: [step for step in read_steps(career.steps) if step.number <= kept]
        for career in careers
    }
    return Entries(ledger, ratings, steps)
