"""Who sits where in the match after one that has ended."""

from clubs.access import Actor
from clubs.models import Player
from rankings.ratings import partnerships
from rankings.rotation import TABLE, Rotation, Seats
from rankings.selectors.leaderboards import Leaderboard
from rankings.selectors.queue import Queue, queue_of
from scoring.models import Match
from scoring.rules import side_of
from scoring.services import Rematch


def next_seats(match: Match, kind: str, by: Actor) -> list[Player] | None:
    """None if the queue cannot say. Fair teams need no queue, only four names."""
    queue = queue_of(match.club, without=match.rematch_id)
    seated = [player for player in match.players if player]
    from_queue = queue.ticked and _may_seat(queue, by)
    players = {player.pk: player for player in (queue.free if from_queue else seated)}
    if len(players) < TABLE or not (from_queue or kind == Rematch.FAIR):
        return None
    rotation = queue.rotation if from_queue else _among(seated, queue)
    if kind == Rematch.LOSERS_OUT:
        if players.keys() <= set(match.player_ids):
            return None
        seats = rotation.losers_out(players, match.player_ids, _losers(match))
    elif kind == Rematch.FAIR:
        seats = _fairest(match, rotation.order(players)[:TABLE])
    else:
        seats = rotation.in_turn(players)
    return [players[pk] for pk in seats if pk]


def next_out(match: Match) -> int | None:
    """The seat to give up, when just one player comes in."""
    seated = [player for player in match.players if player]
    if len(seated) < TABLE:
        return None
    rotation = _among(seated, queue_of(match.club, without=match.rematch_id))
    return match.player_ids.index(rotation.order({p.pk for p in seated}, _losers(match))[-1])


def _among(seated: list[Player], queue: Queue) -> Rotation:
    arrivals = {player.pk: queue.arrivals.get(player, 0) for player in seated}
    return Rotation([match.player_ids for match in queue.played], arrivals)


def _may_seat(queue: Queue, by: Actor) -> bool:
    """A match's key must not find a private club's players, or a hidden one."""
    club = queue.club
    return by.has_role(club) or (by.may_read(club) and not any(p.hidden for p in queue.here))


def _losers(match: Match) -> Seats:
    return [pk for seat, pk in enumerate(match.player_ids) if side_of(seat) != match.winner]


def _fairest(match: Match, four: list[int]) -> Seats:
    board = Leaderboard(match.club, match.game)
    ratings = board.ratings(four)
    table = partnerships({pk: ratings.get(pk, board.ledger.newcomer) for pk in four})[0]
    return [table.a[0], table.b[0], table.a[1], table.b[1]]
