"""Taking an import of results back, with the players and teams that only it brought in."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.discarding import FEW_ROWS, adopt, check_no_draft, discard_rows, drafting
from clubs.services.locks import lock_club
from clubs.services.players import announce_change
from clubs.topics import club_topic
from core.db.bulk import Insert
from core.db.cascades import links_to
from core.db.transactions import writing
from core.errors import Conflict
from core.jobs.steps import in_steps
from core.live.bus import publish
from rankings.computed.night import NIGHT
from rankings.computed.table import note_change
from rankings.models import Upload
from rankings.selectors.duplicates import imports_into
from scoring.models import Action, Change, Match, RemovedMatch, as_side
from scoring.protocols import Write
from scoring.rules import Score
from scoring.services.batches import erase_matches
from scoring.services.endings import report_result


def matches_of(upload: Upload) -> QuerySet[Match]:
    """Those that undoing it removes: all that it added, less any that have hands by now.

    A club's imports take effect one after another, so no other has a match between its ids.
    """
    span = upload.club.matches.filter(pk__range=upload.made.get("matches", (0, 0)))
    imported = imports_into(upload.club).filter(action=Action.CREATED)
    others = set(span.values_list("pk", flat=True)) - set(imported.values_list("match", flat=True))
    return span.exclude(pk__in=others).filter(hand_count=0)


def undo_import(*, upload: Upload, by: Actor) -> None:
    """Undoing it again changes nothing."""
    club = upload.club
    require_role(by, club, Role.ORGANISER)
    if upload.stage == Upload.Stage.UNDONE:
        return
    if not upload.made:
        raise Conflict(_("This import has not finished, or left no record to undo it by."))
    check_no_draft(club)
    matches = matches_of(upload)
    if upload.added <= FEW_ROWS:
        with writing():
            if _begin(upload, by):
                erase_matches(club=club, matches=matches)
                for rows in _left_unused(club):
                    rows.delete()
                _announce(upload)
        return
    few_left = club.matches.count() < 2 * upload.added
    with drafting(club) as draft:
        _note_removals(draft, matches)
        with writing():
            if _begin(upload, by):
                changes = Change.objects.filter(match__in=matches)
                discard_rows(club, changes, matches, *_left_unused(club, few_left=few_left))
                adopt(draft, club)
                _announce(upload)


def _begin(upload: Upload, by: Actor) -> bool:
    """Whether it was still to be undone."""
    lock_club(upload.club, alone=True)
    done = Upload.objects.filter(pk=upload.pk, stage=Upload.Stage.DONE)
    if not done.update(stage=Upload.Stage.UNDONE):
        return False
    _check_none_replaced_again(upload)
    for former in upload.replaced:
        _put_back(former, by)
    return True


def _check_none_replaced_again(upload: Upload) -> None:
    """Or undoing the later import would bring this one's score back."""
    own = {former["match"]: former["revision"] for former in upload.replaced}
    others = Upload.objects.filter(club=upload.club, stage=Upload.Stage.DONE)
    for other in chain(*others.values_list("replaced", flat=True)):
        if other["match"] in own and own[other["match"]] < other["revision"]:
            raise Conflict(_("A later import replaced one of these scores again. Undo that first."))


def _put_back(former: dict[str, Any], by: Actor) -> None:
    """A score that someone has changed again since stays as they left it."""
    match = Match.objects.filter(public_id=former["match"])
    total_a, total_b, winner = former["replaced_by"]
    unchanged = match.kept().filter(total_a=total_a, total_b=total_b, winner=winner, hand_count=0)
    if found := unchanged.first():
        report_result(
            match_id=former["match"],
            totals=Score(*former["totals"]),
            winner=as_side(former["winner"]),
            write=Write(by, revision=found.revision),
        )
    # So that the row counts as new if it is imported again.
    Change.objects.filter(match__in=match, revision=former["revision"]).update(client_id="")


def _note_removals(draft: Club, matches: QuerySet[Match]) -> None:
    def insert(rows: Sequence[tuple[str]]) -> None:
        Insert(RemovedMatch(club=draft), ("public_id",), rows).run()

    in_steps(list(matches.values_list("public_id")), insert)


def _left_unused(club: Club, *, few_left: bool = False) -> list[QuerySet[Any]]:
    """The teams, and then the players, that undone imports made and that nothing points at.

    An import's player may have lived on in a later one. A name that someone has hidden stays, or
    the next import would bring it back in public. With `few_left`, it is quicker to read the
    matches that remain than to look through those that went.
    """
    undone = Upload.objects.filter(club=club, stage=Upload.Stage.UNDONE)
    made = list(undone.values_list("made", flat=True))
    teams = Q(*(("pk__range", each["teams"]) for each in made), _connector=Q.OR)
    players = {pk for each in made for pk in each["players"]}
    players &= set(club.players.values_list("pk", flat=True))
    return [
        _unused(club.teams.filter(teams, name=""), club, few_left=few_left),
        _unused(club.players.filter(pk__in=players, hidden=False), club, few_left=few_left),
    ]


def _unused(rows: QuerySet[Any], club: Club, *, few_left: bool) -> QuerySet[Any]:
    for link in links_to(rows.model):
        # The ratings point at players without holding on to them.
        if link.on_delete is models.DO_NOTHING:
            continue
        model, name = link.field.model, link.field.name
        users = model._base_manager.exclude(**{name: None})
        if hasattr(model, "club"):
            if few_left:
                rows = rows.exclude(pk__in=users.filter(club=club).values(name))
                continue
            # Given the bare column, SQLite reads the whole club again for each row.
            users = users.alias(home=F("club") + 0).filter(home=club.pk)
        rows = rows.filter(~Exists(users.filter(**{name: OuterRef("pk")})))
    return rows


def _announce(upload: Upload) -> None:
    club = upload.club
    NIGHT.mark_stale(club_id=club.pk, subject=club.pk)
    note_change(club.pk, upload.game, replay=True)
    announce_change(club)
    publish(club_topic(club.pk))
