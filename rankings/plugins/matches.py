"""What a change to a match means for the club's tables, and what they add to its page."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.models import Club
from rankings.computed.table import note_change
from rankings.presenters.stories import Story
from rankings.selectors.honours import PLACES
from rankings.selectors.night import NIGHT
from scoring.protocols import MatchChange, MatchPolicy, Place
from scoring.selectors.sheets import Sheet
from scoring.services.resuming import join_present_night


class RankingsPolicy(MatchPolicy):
    def changed(self, change: MatchChange) -> None:
        if not (join_present_night(change) or change.moves_tables):
            return
        match = change.sheet.match
        NIGHT.mark_stale(club_id=match.club_id, subject=match.club_id)
        if change.result_before or match.result:
            note_change(match.club_id, match.game, match_id=match.pk)

    def event_changed(self, club: Club, game: str) -> None:
        NIGHT.mark_stale(club_id=club.pk, subject=club.pk)
        PLACES.mark_stale(club_id=club.pk, subject=club.pk)
        note_change(club.pk, game)

    def fragment(self, place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
        """Between the first hand and the last, neither place costs a query."""
        begun = bool(sheet.hands) or sheet.replay.finished
        if place == "board" and not begun:
            return render_to_string("rankings/story.html#odds", {"story": Story(sheet)})
        if place == "below" and begun:
            return render_to_string("rankings/story.html", {"story": Story(sheet)})
        return ""
