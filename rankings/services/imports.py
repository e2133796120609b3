"""Bringing a club's past results in: all of them or none, and none twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.keys import new_key, new_public_id
from clubs.models import Club, Player, Role, Team
from clubs.selectors.roster import player_ids
from clubs.services.locks import lock_club
from clubs.spreadsheets import MAX_PLAYERS, ResultRow
from clubs.spreadsheets.names import player_key
from clubs.topics import club_topic
from core.db.bulk import Insert
from core.db.transactions import writing
from core.errors import Invalid
from core.live.bus import publish
from core.web.refusals import sentence
from rankings.computed.entries import UNDO_DEPTH
from rankings.computed.table import note_change
from rankings.selectors.duplicates import imports_into, new_rows
from rankings.selectors.night import NIGHT
from scoring.models import SEAT_FIELDS, Action, Capacity, Change, Match, Status
from scoring.rules import Result, Rules, Score, house_rules_of, rules_for
from scoring.services.endings import check_result
from scoring.services.matches import EARLIEST

_MATCH_COLUMNS = (
    *("public_id", "key", "played_at"),
    *("reported_a", "reported_b", "reported_winner", "total_a", "total_b", "winner"),
    *(*SEAT_FIELDS, "team_a", "team_b", "name_a", "name_b"),
)


@dataclass(frozen=True)
class ImportPlan:
    """What importing these rows does, or did."""

    rows: list[ResultRow]
    fingerprints: list[str]
    already_here: int
    new_players: list[str]

    @property
    def added(self) -> int:
        return len(self.rows)


def plan_import(*, club: Club, game: str, rows: Sequence[ResultRow], by: Actor) -> ImportPlan:
    """Check every row, and write nothing."""
    require_role(by, club, Role.ORGANISER)
    rules, latest = rules_for(game), timezone.now() + timedelta(days=1)
    for row in rows:
        _check(row, rules, row.played_at(club.zone), latest)
    players = player_ids(club)
    new = new_rows(club, game, rows, lambda name: players.get(player_key(name)))
    strangers: dict[str, str] = {}
    for row, _mark in new:
        names = (*row.side_a, *row.side_b)
        if len({players.get(key, key) for key in map(player_key, names)}) < len(names):
            raise Invalid(
                _("Row %(row)s names one player twice, once by an alias or a former name."),
                row=row.row,
            )
        for name in names:
            if player_key(name) not in players:
                strangers.setdefault(player_key(name), name)
    if len(strangers) > MAX_PLAYERS:
        raise Invalid(_("An import adds at most %(most)s players."), most=MAX_PLAYERS)
    return ImportPlan(
        rows=[row for row, _mark in new],
        fingerprints=[mark for _row, mark in new],
        already_here=len(rows) - len(new),
        new_players=list(strangers.values()),
    )


def import_results(*, club: Club, game: str, rows: Sequence[ResultRow], by: Actor) -> ImportPlan:
    while True:
        # Under SQLite the write lock is the whole database, so plan before taking it.
        seen = _latest_import(club)
        plan = plan_import(club=club, game=game, rows=rows, by=by)
        if not plan.rows:
            return plan
        facts = [_facts(row, club) for row in plan.rows]
        with writing():
            lock_club(club)
            if _latest_import(club) == seen:
                _announce(club, game, _save(club, game, plan, facts, by))
                return plan


def _check(row: ResultRow, rules: Rules, played_at: datetime, latest: datetime) -> None:
    if not EARLIEST <= played_at <= latest:
        raise Invalid(
            _("Row %(row)s: %(date)s is in the future, or before 1900."), row=row.row, date=row.day
        )
    try:
        check_result(rules, Result(Score(row.score_a, row.score_b), row.winner))
    except Invalid as refusal:
        raise Invalid(_("Row %(row)s: %(cause)s"), row=row.row, cause=sentence(refusal)) from None


def _latest_import(club: Club) -> int | None:
    return imports_into(club).order_by("-pk").values_list("pk", flat=True).first()


def _facts(row: ResultRow, club: Club) -> tuple[object, ...]:
    played_at, now = row.played_at(club.zone), timezone.now().astimezone(club.zone)
    if row.clock is None and row.day == now.date():
        # Noon may be yet to come, and a match played after this import must come after it.
        played_at = min(played_at, now)
    result = (row.score_a, row.score_b, row.winner or "")
    return (new_public_id(), new_key(), played_at, *result, *result)


def _save(
    club: Club, game: str, plan: ImportPlan, facts: Sequence[tuple[object, ...]], by: Actor
) -> list[int]:
    strangers = [
        Player(club=club, name=name, name_key=player_key(name)) for name in plan.new_players
    ]
    Player.objects.bulk_create(strangers, ignore_conflicts=True)
    players = player_ids(club)
    sides = [
        [tuple(players[player_key(name)] for name in side) for side in (row.side_a, row.side_b)]
        for row in plan.rows
    ]
    teams = _teams(club, {(min(side), max(side)) for both in sides for side in both})
    matches = []
    for fact, (a, b) in zip(facts, sides, strict=True):
        (team_a, name_a), (team_b, name_b) = teams[min(a), max(a)], teams[min(b), max(b)]
        matches.append((*fact, a[0], b[0], a[1], b[1], team_a, team_b, name_a, name_b))

    rules = house_rules_of(rules_for(game, club.default_rules.get(game, {})))
    template = Match(club=club, game=game, rules=rules, first_dealer=0, status=Status.FINISHED)
    before = Match.objects.aggregate(last=Max("pk"))["last"] or 0
    # In the file's order, since ids settle the order of play within one date.
    Insert(template, _MATCH_COLUMNS, matches).run()
    by_public_id = dict(club.matches.filter(pk__gt=before).values_list("public_id", "pk"))
    ids = [by_public_id[str(fact[0])] for fact in facts]

    change = Change(club=club, revision=1, action=Action.CREATED, account=by.account)
    change.capacity = Capacity.MEMBER if by.account else Capacity.HOST
    Insert(change, ("match", "client_id"), zip(ids, plan.fingerprints, strict=True)).run()
    return ids


def _teams(club: Club, pairs: set[tuple[int, int]]) -> dict[tuple[int, int], tuple[int, str]]:
    def stored() -> dict[tuple[int, int], tuple[int, str]]:
        rows = club.teams.values_list("first", "second", "pk", "name")
        return {(first, second): (pk, name) for first, second, pk, name in rows}

    Insert(Team(club=club), ("first", "second"), sorted(pairs - stored().keys())).run()
    return stored()


def _announce(club: Club, game: str, match_ids: Sequence[int]) -> None:
    # The night's table first, as for any result, so that the two cannot deadlock.
    NIGHT.mark_stale(club_id=club.pk, subject=club.pk)
    if len(match_ids) > UNDO_DEPTH:
        note_change(club.pk, game, replay=True)
    else:
        for match_id in match_ids:
            note_change(club.pk, game, match_id=match_id)
    publish(club_topic(club.pk))
