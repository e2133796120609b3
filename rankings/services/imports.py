"""Bringing a club's past results in: all of them or none, and none twice."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.db import IntegrityError
from django.db.models import Count, Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.keys import new_key, new_public_id
from clubs.models import Club, Player, Team
from clubs.selectors.roster import player_ids
from clubs.services.discarding import FEW_ROWS, adopt, drafting
from clubs.services.locks import lock_club
from clubs.spreadsheets import Reading, ResultRow
from clubs.spreadsheets.names import player_key
from clubs.topics import club_topic
from core.db.bulk import Insert
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.jobs.long_jobs import Progress
from core.jobs.steps import in_steps
from core.live.bus import publish
from core.web.refusals import sentence
from rankings.computed.entries import UNDO_DEPTH
from rankings.computed.night import NIGHT
from rankings.computed.table import note_change
from rankings.models import Upload
from rankings.selectors.duplicates import Correction
from rankings.services.import_plans import ImportPlan, plan_reading
from scoring.models import SEAT_FIELDS, Action, Capacity, Change, Match, Status
from scoring.protocols import Write
from scoring.rules import house_rules_of, rules_for
from scoring.services.endings import report_result

_ATTEMPTS = 4
_MATCH_COLUMNS = (
    *("public_id", "key", "played_at"),
    *("reported_a", "reported_b", "reported_winner", "total_a", "total_b", "winner"),
    *(*SEAT_FIELDS, "team_a", "team_b", "name_a", "name_b"),
)

_TEAM_COLUMNS = ("first", "second", "pk", "name", "club")

Pair = tuple[int, int]


class _OutdatedError(Exception):
    """The club has changed in a way that the plan did not allow for."""


def import_results(*, club: Club, game: str, rows: Sequence[ResultRow], by: Actor) -> ImportPlan:
    return import_reading(club=club, game=game, reading=Reading(list(rows), []), by=by)


def import_reading(
    *,
    club: Club,
    game: str,
    reading: Reading[ResultRow],
    by: Actor,
    replace_rows: Container[int] = (),
    upload: Upload | None = None,
    progress: Progress | None = None,
) -> ImportPlan:
    """What it did is recorded in `upload`, or else in a new one, by which it can be undone."""
    upload = upload or Upload(club=club, game=game, account=by.account)
    for _attempt in range(_ATTEMPTS):
        # Under SQLite the write lock is the whole database, so plan before taking it.
        seen = _imports_so_far(club)
        plan = plan_reading(club=club, game=game, reading=reading, by=by, replace_rows=replace_rows)
        with suppress(_OutdatedError, IntegrityError):
            _Import(plan, upload, by, seen, progress or Progress()).save()
            return replace(plan, upload_id=upload.public_id)
    raise Conflict(_("The club kept changing, so nothing was imported. Try again."))


def _imports_so_far(club: Club) -> dict[str, int]:
    over = Upload.objects.filter(club=club, stage__in=(Upload.Stage.DONE, Upload.Stage.UNDONE))
    return dict(over.order_by().values_list("stage").annotate(Count("pk")))


@dataclass
class _Import:
    """One attempt at saving a plan."""

    plan: ImportPlan
    upload: Upload
    by: Actor
    seen: dict[str, int]
    progress: Progress

    def save(self) -> None:
        club = self.upload.club
        facts = [_facts(row, club) for row in self.plan.rows]
        if len(facts) <= FEW_ROWS:
            with writing():
                self._lock()
                self._finish(self._write(club, facts))
            return
        with drafting(club) as draft:
            ids = self._write(draft, facts)
            with writing():
                self._lock()
                # To a program that asks what has changed, the matches date from now.
                Change.objects.filter(club=draft).update(club=club, at=timezone.now())
                adopt(draft, club)
                self._finish(ids)

    def _lock(self) -> None:
        if _imports_so_far(lock_club(self.upload.club, alone=True)) != self.seen:
            raise _OutdatedError

    def _each(self, into: Club, items: Sequence[Any], write: Callable[[Any], object]) -> None:
        if into.discarded:
            in_steps(items, write, self.progress.advance)
        else:
            write(items)

    def _write(self, into: Club, facts: Sequence[tuple[object, ...]]) -> list[int]:
        """The new players, teams and matches, into the club or a draft of it."""
        club, game = self.upload.club, self.upload.game
        self.upload.made = {}
        self.progress.expect(3 * len(facts))
        players = self._players(into)
        sides = [
            [tuple(players[player_key(name)] for name in side) for side in (row.side_a, row.side_b)]
            for row in self.plan.rows
        ]
        teams = self._teams(into, {(min(side), max(side)) for both in sides for side in both})
        matches = []
        for fact, (a, b) in zip(facts, sides, strict=True):
            (team_a, name_a), (team_b, name_b) = teams[min(a), max(a)], teams[min(b), max(b)]
            matches.append((*fact, a[0], b[0], a[1], b[1], team_a, team_b, name_a, name_b))

        rules = house_rules_of(rules_for(game, club.default_rules.get(game, {})))
        match = Match(club=into, game=game, rules=rules, first_dealer=0, status=Status.FINISHED)
        before = _last_id(Match)
        # In the file's order, since ids settle the order of play within one date.
        self._each(into, matches, lambda rows: Insert(match, _MATCH_COLUMNS, rows).run())
        by_public_id = dict(into.matches.filter(pk__gt=before).values_list("public_id", "pk"))
        ids = [by_public_id[str(fact[0])] for fact in facts]

        change = Change(club=into, revision=1, action=Action.CREATED, account=self.by.account)
        change.capacity = Capacity.MEMBER if self.by.account else Capacity.HOST
        changes = list(zip(ids, self.plan.fingerprints, strict=True))
        self._each(into, changes, lambda rows: Insert(change, ("match", "client_id"), rows).run())
        self.upload.made["matches"] = [min(ids, default=0), max(ids, default=0)]
        return ids

    def _players(self, into: Club) -> dict[str, int]:
        known, before = player_ids(self.upload.club), _last_id(Player)
        keys = {player_key(name): name for name in self.plan.new_players}
        new = [(name, key) for key, name in keys.items() if key not in known]
        player = Player(club=into)
        self._each(into, new, lambda rows: Insert(player, ("name", "name_key"), rows).run())
        made = dict(into.players.filter(pk__gt=before).values_list("name_key", "pk"))
        self.upload.made["players"] = list(made.values())
        players = known | made
        rows = self.plan.rows
        if any(player_key(name) not in players for r in rows for name in (*r.side_a, *r.side_b)):
            raise _OutdatedError
        return players

    def _teams(self, into: Club, pairs: set[Pair]) -> dict[Pair, tuple[int, str]]:
        homes, before, team = {self.upload.club_id, into.pk}, _last_id(Team), Team(club=into)

        def insert(rows: Sequence[Pair]) -> None:
            Insert(team, ("first", "second"), rows, ignore_conflicts=True).run()

        def take_over(ids: Sequence[int]) -> None:
            Team.objects.filter(pk__in=ids).update(club=self.upload.club)

        self._each(into, sorted(pairs), insert)
        made = into.teams.filter(pk__gt=before).aggregate(first=Min("pk"), last=Max("pk"))
        self.upload.made["teams"] = [made["first"] or 0, made["last"] or 0]
        stored = Team.objects.filter(first__club__in=homes)
        teams, in_other_drafts = {}, []
        for first, second, pk, name, home in stored.values_list(*_TEAM_COLUMNS):
            if (first, second) in pairs:
                teams[first, second] = (pk, name)
                in_other_drafts += [] if home in homes else [pk]
        if len(teams) < len(pairs):
            raise _OutdatedError
        self._each(into, in_other_drafts, take_over)
        return teams

    def _finish(self, match_ids: Sequence[int]) -> None:
        upload = self.upload
        upload.replaced = [self._replace(each) for each in self.plan.replaced]
        upload.stage, upload.added, upload.content = Upload.Stage.DONE, len(match_ids), b""
        if match_ids:
            _announce(upload.club, upload.game, match_ids)
        upload.save()

    def _replace(self, correction: Correction) -> dict[str, Any]:
        """Returns what it takes to put the former score back."""
        match = Match.objects.filter(public_id=correction.match_id).first()
        if match is None or match.revision != correction.revision:
            raise _OutdatedError
        write = Write(self.by, client_id=correction.fingerprint, revision=match.revision)
        totals, winner = correction.result.totals, correction.result.winner
        try:
            written = report_result(
                match_id=match.public_id, totals=totals, winner=winner, write=write
            )
        except Invalid as refusal:
            message = _("Row %(row)s: %(cause)s")
            raise Invalid(message, row=correction.row.row, cause=sentence(refusal)) from None
        return {
            "match": match.public_id,
            "revision": written.sheet.match.revision,
            "totals": [match.total_a, match.total_b],
            "winner": match.winner,
            "replaced_by": [*totals, winner or ""],
        }


def _last_id(model: type[Match | Player | Team]) -> int:
    return int(model.objects.aggregate(last=Max("pk"))["last"] or 0)


def _facts(row: ResultRow, club: Club) -> tuple[object, ...]:
    played_at, now = row.played_at(club.zone), timezone.now().astimezone(club.zone)
    if row.clock is None and row.day == now.date():
        # Noon may be yet to come, and a match played after this import must come after it.
        played_at = min(played_at, now)
    result = (row.score_a, row.score_b, row.winner or "")
    return (new_public_id(), new_key(), played_at, *result, *result)


def _announce(club: Club, game: str, match_ids: Sequence[int]) -> None:
    # The night's table first, as for any result, so that the two cannot deadlock.
    NIGHT.mark_stale(club_id=club.pk, subject=club.pk)
    if len(match_ids) > UNDO_DEPTH:
        note_change(club.pk, game, replay=True)
    else:
        for match_id in match_ids:
            note_change(club.pk, game, match_id=match_id)
    publish(club_topic(club.pk))
