"""What a change to a match means for the club's tables."""

from rankings.night import NIGHT
from scoring.policy import MatchChange, MatchPolicy


class RankingsPolicy(MatchPolicy):
    def changed(self, change: MatchChange) -> None:
        club_id = change.sheet.match.club_id
        if change.moves_tables:
            NIGHT.mark_stale(club_id=club_id, subject=club_id)
