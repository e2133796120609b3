"""Rating a whole history afresh, into a draft, in transactions short enough to score between."""

from collections.abc import Iterator, Sequence

from core.db.bulk import Insert, batches
from core.db.transactions import writing
from rankings.computed.entries import Entries
from rankings.computed.ranks import rank
from rankings.computed.results import in_span, rated_matches, read_played
from rankings.computed.turns import Overtaken, Turn
from rankings.models import Career, Ledger, RatedMatch, TeamRating
from rankings.ratings import Ratings

MATCHES_AT_ONCE = 500
STEPS_AT_ONCE = 2000
_SHARE_OF_MATCHES = 70  # percent of the work; the rest is the players


def replay(turn: Turn, draft: Ledger) -> None:
    results = read_played(in_span(rated_matches(turn.club_id, turn.game), draft))
    with writing():
        turn.check()
        draft.save()

    entries = Entries(draft, Ratings())
    left = len(results)
    for batch in batches(results, MATCHES_AT_ONCE):
        left -= len(batch)
        done = _SHARE_OF_MATCHES * (1 - left / len(results))
        _write(draft, [entries.rate(batch, more_to_come=left)], done)
    for players, share in _player_batches(entries):
        done = _SHARE_OF_MATCHES + (100 - _SHARE_OF_MATCHES) * share
        _write(draft, entries.of_players(players), done)
    with writing():
        _touch(draft, **entries.summary())
        rank(draft)


def _player_batches(entries: Entries) -> Iterator[tuple[list[int], float]]:
    """Players whose careers make one transaction, and the share of players done after them."""
    batch, steps = [], 0
    for count, player in enumerate(sorted(entries.steps), start=1):
        batch.append(player)
        steps += len(entries.steps[player])
        if steps >= STEPS_AT_ONCE or count == len(entries.steps):
            yield batch, count / len(entries.steps)
            batch, steps = [], 0


def _write(draft: Ledger, inserts: Sequence[Insert], percent_done: float) -> None:
    with writing():
        _touch(draft, percent_done=int(percent_done))
        for insert in inserts:
            insert.run()


def _touch(draft: Ledger, **columns: object) -> None:
    """Whoever commits first retires every other draft."""
    if not Ledger.objects.filter(pk=draft.pk, stage=Ledger.Stage.DRAFT).update(**columns):
        raise Overtaken


def clear_retired(club_id: int, game: str) -> None:
    retired = Ledger.objects.filter(club=club_id, game=game, stage=Ledger.Stage.RETIRED)
    for ledger in retired:
        for model, size in ((RatedMatch, 5000), (Career, 100), (TeamRating, 5000)):
            ids = list(model.objects.filter(ledger=ledger).values_list("pk", flat=True))
            for batch in batches(ids, size):
                with writing():
                    model.objects.filter(pk__in=batch).delete()
        with writing():
            retired.filter(pk=ledger.pk).delete()
