"""What a change to a match means for the club's tables, and what they add to its page."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from clubs.access import Actor, actor_of
from clubs.models import Club, Player
from rankings.computed.night import NIGHT
from rankings.computed.places import PLACES
from rankings.computed.table import note_change
from rankings.models import Attendance
from rankings.presenters.stories import Story
from rankings.selectors.next_seats import next_out, next_seats
from rankings.selectors.queue import queue_of
from scoring.models import Match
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

    def next_seats(self, match: Match, kind: str, by: Actor) -> list[Player] | None:
        return next_seats(match, kind, by)

    def next_out(self, match: Match) -> int | None:
        return next_out(match)

    def fragment(self, place: Place, sheet: Sheet, request: HttpRequest | None) -> str:
        """Between the first hand and the last, neither place costs a query."""
        begun = bool(sheet.hands) or sheet.replay.finished
        if place == "board" and not begun:
            return render_to_string("rankings/story.html#odds", {"story": Story(sheet)})
        if place == "below" and begun:
            return render_to_string("rankings/story.html", {"story": Story(sheet)})
        if place == "top" and request and not sheet.match.event:
            return _sitting_out(sheet.match, actor_of(request))
        return ""


def _sitting_out(match: Match, actor: Actor) -> str:
    club = match.club
    if not (actor.has_role(club) and Attendance.objects.filter(club=club).exists()):
        return ""
    queue = queue_of(club)
    waiting = [player for player in queue.free if player not in match.players]
    if not (queue.ticked and waiting and match in queue.tables.values()):
        return ""
    context = {"players": waiting, "insider": True}
    return render_to_string("rankings/queue.html#match", context)
