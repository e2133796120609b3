"""What a match's poster and a stream's scoreboard say of its table."""

from django.utils.translation import gettext as _

from clubs.models import Visibility
from scoring.models import Match
from scoring.protocols import Series
from scoring.rules import Score
from tournaments.models import Pairing, Tournament
from tournaments.selectors.series import matches_of, series_of


def series_at(pairing: Pairing, club_visibility: str) -> Series:
    matches = matches_of(pairing)
    standing = series_of(pairing, matches)
    where = {"number": pairing.round.number, "table": pairing.table}
    return Series(
        matches[: standing.present],
        Score(*standing.wins) if pairing.best_of > 1 else None,
        "" if club_visibility == Visibility.PRIVATE else pairing.round.tournament.name,
        _("Round %(number)s, table %(table)s") % where,
    )


def match_at_table(tournament: Tournament, table: int) -> Match | None:
    """The one being played there, or else the next to be, or else the last that was."""
    pairings = Pairing.objects.filter(round__tournament=tournament, table=table)
    matches = Match.objects.kept().filter(pairing__in=pairings).select_related("in_series")
    in_order = list(matches.order_by("pairing__round__number", "pairing__ahead"))
    unfinished = [match for match in in_order if not match.result]
    begun = [match for match in unfinished if match.hand_count or match.in_series.number > 1]
    played = [match for match in in_order if match.result]
    if begun or (played and tournament.has_fixtures):
        # Every fixture is unfinished from the first day, and none says that it is the next.
        return max(begun or played, key=lambda match: match.played_at)
    return next(iter(unfinished or played[::-1]), None)
