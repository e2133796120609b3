"""How workers take turns at a club's ratings, with no lock for a dead one to leave behind.

A worker reads the pending changes, works without writing to anything live, and commits by deleting
exactly those changes. Two workers at once have always read at least one in common, so only one of
them can commit.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from core.db.bulk import batches
from core.db.transactions import writing
from rankings.models import Pending


class Overtaken(Exception):
    """Another worker has taken these changes in."""


class Turn:
    def __init__(self, club_id: int, game: str) -> None:
        self.club_id, self.game = club_id, game
        self.pending = list(Pending.objects.filter(club=club_id, game=game).order_by("pk"))
        self.match_ids = {change.match_id for change in self.pending if change.match_id}

    def check(self) -> None:
        """If this passes, no other worker has committed since the turn began."""
        ids = [change.pk for change in self.pending[:100]]
        if Pending.objects.filter(pk__in=ids).count() < len(ids):
            raise Overtaken

    @contextmanager
    def committing(self) -> Iterator[None]:
        with writing():
            for ids in batches([change.pk for change in self.pending], 500):
                deleted, _by_model = Pending.objects.filter(pk__in=ids).delete()
                if deleted < len(ids):
                    raise Overtaken
            yield
