"""Who is here tonight, who is at a table, and who plays next."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from clubs.models import Club, Player
from core.text.names import search_key
from rankings.models import Attendance
from rankings.rotation import TABLE, Rotation, Seats
from rankings.selectors.nights import night_matches, nights_of
from scoring.models import LONGEST_BREAK, NIGHT_TIME, SEAT_FIELDS, Match, Status
from scoring.rules import GAMES, Rules, rules_for

MOST_SUGGESTED = 12
"""More people than this are a club's night, and are not expected back as a group."""
_MOST_MATCHES = 300  # an imported day may hold thousands
_MOST_OFFERED = 60


@dataclass(frozen=True)
class Queue:
    club: Club
    arrivals: dict[Player, int]
    """Each player, and how many of tonight's matches began before they came."""
    ticked: bool
    """False if nobody has said who is here tonight. They are then those who last played."""
    played: list[Match]
    """Tonight's, in order. A tournament's matches are no part of the queue."""
    last: Match | None
    """Tonight's or an earlier night's."""

    @property
    def here(self) -> list[Player]:
        return list(self.arrivals)

    @cached_property
    def rotation(self) -> Rotation:
        arrivals = {player.pk: number for player, number in self.arrivals.items()}
        return Rotation([match.player_ids for match in self.played], arrivals)

    @cached_property
    def tables(self) -> dict[int, Match]:
        """Where each player is playing. Starting another match gives up an unfinished one."""
        latest = {pk: match for match in self.played for pk in match.player_ids if pk}
        return {pk: match for pk, match in latest.items() if match.status == Status.PLAYING}

    @cached_property
    def free(self) -> list[Player]:
        """Next to play first."""
        free = {player.pk for player in self.here} - self.tables.keys()
        return self.players(self.rotation.order(free))

    @cached_property
    def next_table(self) -> list[Player]:
        """By seat, or empty. The same four as last time keep their seats."""
        free = [player.pk for player in self.free]
        if len(free) < TABLE or (not self.ticked and len(self.here) > MOST_SUGGESTED):
            return []
        same = self.last and set(self.last.player_ids) == set(free)
        return self.players(
            self.last.player_ids if self.last and same else self.rotation.in_turn(free)
        )

    @property
    def sitting_out(self) -> list[Player]:
        return [player for player in self.free if player not in self.next_table]

    @property
    def in_play(self) -> Match | None:
        return self.played[-1] if self.played and not self.played[-1].result else None

    @cached_property
    def rules(self) -> Rules:
        """The last match's. A group's own rules follow it, unless its host has changed them."""
        if self.last and self.club.is_claimed:
            return self.last.game_rules
        game = self.last.game if self.last else next(iter(GAMES))
        return rules_for(game, self.club.default_rules.get(game, {}))

    def players(self, ids: Seats) -> list[Player]:
        by_id = {player.pk: player for player in self.arrivals}
        return [by_id[pk] for pk in ids if pk]

    def matches_played(self, player: Player) -> int:
        return sum(player.pk in match.player_ids for match in self.played)


def queue_of(club: Club, *, without: int | None = None) -> Queue:
    """`without` is a match to leave out, for the queue as it was before that began."""
    casual = (
        night_matches(club)
        .filter(event="")
        .exclude(pk__in=[without] if without else [])
        .with_players()
    )
    casual = casual.order_by("-at", "-pk")
    latest = casual.values_list(NIGHT_TIME, flat=True).first()
    night = latest and next(night for night in nights_of(club) if night.began <= latest)
    newest = casual.filter(Q(at__gte=night.began)) if night else casual.none()
    matches = list(newest[:_MOST_MATCHES])[::-1]
    last = matches[-1] if matches else None
    ticks = list(Attendance.objects.filter(club=club).select_related("player").order_by("pk"))
    if night and ticks and ticks[0].ticked_at < night.began - LONGEST_BREAK:
        ticks = []
    arrivals = _arrivals(matches, ticks)
    if night and not night.is_over:
        return Queue(club, arrivals, bool(ticks), matches, last)
    # Those who sat out the last match play the next night's first.
    here = sorted(arrivals, key=lambda player: last is not None and player in last.players)
    ticked = bool(ticks) and timezone.now() - ticks[0].ticked_at < LONGEST_BREAK
    return Queue(club, dict.fromkeys(here, 0), ticked, [], last)


def regulars(club: Club, *, insider: bool) -> list[str]:
    """The names to tick. In a large club, those who have played lately."""
    players = club.players.filter(archived=False)
    players = players if insider else players.filter(hidden=False)
    if players.count() > _MOST_OFFERED:
        latest = club.matches.kept().order_by("-played_at").values_list(*SEAT_FIELDS)[:100]
        recent = dict.fromkeys(player for seats in latest for player in seats if player)
        players = players.filter(pk__in=list(recent)[:_MOST_OFFERED])
    return sorted(players.values_list("name", flat=True), key=search_key)


def _arrivals(matches: list[Match], ticks: list[Attendance]) -> dict[Player, int]:
    """Those who were ticked, and anyone who has sat down since."""
    first: dict[Player, int] = {}
    times = [match.night_at or match.played_at for match in matches]
    here = {tick.player: sum(time < tick.since for time in times) for tick in ticks}
    for number, match in enumerate(matches):
        for player in filter(None, match.players):
            first.setdefault(player, number)
            if player in here or not ticks or times[number] > ticks[0].ticked_at:
                here[player] = min(here.get(player, number), first[player])
    return {player: number for player, number in here.items() if not player.archived}
