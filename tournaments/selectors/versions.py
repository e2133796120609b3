"""Whether a tournament has changed, in one small query. Read it before what it stands for."""

from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connection

from clubs.models import Club
from tournaments.computed import STANDINGS
from tournaments.models import Tournament

_CLUB = [field.attname for field in Club._meta.concrete_fields]
# In SQL, because building it through the ORM takes longer than all the rest of a cached request.
_MARKS = f"""
    SELECT t.revision, COALESCE(s.wanted, 0), COALESCE(s.computed, 0), {{hands}},
        {", ".join(f"c.{column}" for column in _CLUB)}
    FROM tournaments_tournament t
    JOIN clubs_club c ON c.id = t.club_id
    LEFT JOIN scoring_snapshot s ON s.kind = %s AND s.subject = CAST(t.id AS TEXT)
    WHERE t.public_id = %s AND NOT c.discarded
"""
_HANDS = "(SELECT COALESCE(SUM(m.revision), 0) FROM scoring_match m WHERE m.event = t.public_id)"


class Marks(NamedTuple):
    """They differ after any change to the tournament, its standings or its club."""

    revision: int
    standings_wanted: int
    standings_computed: int
    match_revisions: int
    club_row: tuple[Any, ...]

    def club(self) -> Club:
        return Club.from_db(DEFAULT_DB_ALIAS, _CLUB, self.club_row)


def marks_of(tournament_id: str, *, live: bool = False) -> Marks | None:
    """If `live`, they also differ after every hand."""
    with connection.cursor() as cursor:
        cursor.execute(_MARKS.format(hands=_HANDS if live else 0), [STANDINGS.kind, tournament_id])
        row = cursor.fetchone()
    return Marks._make([*row[:4], row[4:]]) if row else None


def version_of(tournament: Tournament, *, live: bool = False) -> int:
    """It grows with every change and recomputation; if `live`, with every hand."""
    marks = marks_of(tournament.public_id, live=live)
    return marks.revision + marks.standings_computed + marks.match_revisions if marks else 0
