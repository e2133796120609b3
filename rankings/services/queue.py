"""Saying who is here, and starting the next table from among them."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Player, Role
from clubs.services.lineups import player_named
from clubs.services.locks import lock_club
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from rankings.computed.night import NIGHT
from rankings.models import Attendance
from rankings.selectors.forecasts import MOST_PRESENT
from rankings.selectors.queue import Queue, queue_of
from scoring.models import Match
from scoring.protocols import Write
from scoring.rules import house_rules_of
from scoring.services import Details, Rematch, start_match, start_rematch


def tick_players(
    *, club: Club, names: Sequence[str], by: Actor, seen: Sequence[str] | None = None
) -> Queue:
    """`seen` is who a page showed as here. What others have ticked since is then left as it is."""
    if len(names) > MOST_PRESENT:
        raise Invalid(_("The queue holds at most %(most)s players."), most=MOST_PRESENT)
    with writing():
        club = lock_club(club)
        require_role(by, club, Role.SCORER)
        queue = queue_of(club)
        here = [player_named(club, name) for name in names]
        if seen is not None and queue.ticked:
            kept = [each for each in queue.here if each in here or each.name not in seen]
            here = [*kept, *(each for each in here if each.name not in seen)]
        _store(queue, here)
        # The night's page shows the queue, and is sent again with each new table.
        NIGHT.mark_stale(club_id=club.pk, subject=club.pk)
    return queue_of(club)


def start_next_table(*, club: Club, by: Actor, seen: Sequence[int] | None = None) -> Match:
    """`seen` is who a page offered, by id. If another phone has seated them, that is the match."""
    with writing():
        club = lock_club(club)
        require_role(by, club, Role.SCORER)
        queue = queue_of(club)
        if seen and (begun := queue.tables.get(seen[0])) and {*begun.player_ids} == {*seen}:
            return begun
        if seen is not None and list(seen) != [player.pk for player in queue.next_table]:
            raise Conflict(_("The queue has moved on. Look at who is next, then start again."))
        if not queue.next_table:
            raise Conflict(_("A table needs four players who are free. Say who is here."))
        if not queue.ticked:
            _store(queue, queue.here)
        return _start(queue, by)


def _start(queue: Queue, by: Actor) -> Match:
    """After a match that has just ended it is the rematch, to which that table's phones follow."""
    last, players = queue.last, queue.next_table
    if last and queue.played and last.result and last.game_rules == queue.rules:
        written = start_rematch(
            match_id=last.public_id, kind=Rematch.IN_TURN, write=Write(by), seats=players
        )
        if written.changed and written.sheet.match.rematch:
            return written.sheet.match.rematch
    details = Details(players, rules=house_rules_of(queue.rules))
    return start_match(game=queue.rules.game, details=details, by=by, club=queue.club).match


def _store(queue: Queue, here: Sequence[Player]) -> None:
    now, ticks = timezone.now(), Attendance.objects.filter(club=queue.club)
    since = dict(ticks.values_list("player", "since")) if queue.ticked else {}
    ticks.delete()
    Attendance.objects.bulk_create(
        Attendance(club=queue.club, player=player, since=since.get(player.pk, now), ticked_at=now)
        for player in dict.fromkeys(here)
    )
