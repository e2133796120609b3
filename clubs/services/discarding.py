"""Adding or deleting very many of a club's rows, all or nothing, with no long transaction.

Nobody can reach a discarded club, and a worker erases it in short steps. So a large club is deleted
by discarding it. Many rows are added by writing them into a draft, which is a discarded club that
the worker leaves alone while its writer lives, and moving them across in one last step.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.keys import new_public_id
from clubs.models import Club, Visibility
from clubs.services.locks import lock_club
from core.db.cascades import links_to, rows_under
from core.db.transactions import writing
from core.errors import Conflict
from core.jobs.long_jobs import LongJob, Progress
from core.jobs.snapshots import claim, snapshot_model
from core.jobs.steps import in_steps

FEW_ROWS = 1000
"""So many can be written or deleted in one transaction, and keep nobody waiting."""
_IDS_AT_ONCE = 50_000


def discard(club: Club) -> str:
    """Delete a locked club. Returns the id by which `ERASING` follows it."""
    club.slug = new_public_id()
    if _is_small(club):
        club.delete()
        return club.slug
    club.discarded, club.visibility = True, Visibility.PRIVATE
    club.host_key = club.member_key = ""
    club.save()
    club.memberships.all().delete()
    club.invitations.all().delete()
    snapshot_model().objects.filter(club=club).delete()
    _start_erasing(club)
    return club.slug


@contextmanager
def drafting(club: Club) -> Iterator[Club]:
    """A draft to write the club's new rows into. Unless it is adopted, they are erased."""
    with ExitStack() as claimed:
        with writing():
            draft = _new_draft(club)
            claimed.enter_context(claim(_start_erasing(draft)))
        yield draft


def adopt(draft: Club, club: Club) -> None:
    """Move a draft's rows into its club. Call in a transaction, with the club locked.

    It raises `IntegrityError` if the club has meanwhile gained a player of the same name.
    """
    for link in links_to(Club):
        if (model := link.field.model) is not snapshot_model():
            model._base_manager.filter(**{link.field.name: draft}).update(**{link.field.name: club})
    draft.delete()


def discard_rows(club: Club, *tables: QuerySet[Any]) -> None:
    """Take rows out of a locked club at once, and leave deleting them to the worker."""
    draft = _new_draft(club)
    for rows in tables:
        rows.update(club=draft)
    _start_erasing(draft)


def check_no_draft(club: Club) -> None:
    """For a write that deletes a player or a team, which a draft's matches may point at."""
    if _drafts_of(club).exists():
        raise Conflict(_("An import is being saved or undone. Try again in a minute."))


def _new_draft(club: Club) -> Club:
    return Club.objects.create(
        slug=new_public_id(),
        visibility=Visibility.PRIVATE,
        discarded=True,
        draft_of=lock_club(club),
    )


def _drafts_of(club: Club) -> QuerySet[Club]:
    return Club._base_manager.filter(draft_of=club)


def _tables_of(club: Club) -> list[QuerySet[Any]]:
    """Less the stale marks, one of which says that the club has still to be erased."""
    return [rows for rows in rows_under(club) if rows.model is not snapshot_model()]


def _is_small(club: Club) -> bool:
    count = sum(rows[: FEW_ROWS + 1].count() for rows in _tables_of(club))
    return count <= FEW_ROWS and not _drafts_of(club).exists()


def _start_erasing(club: Club) -> int:
    return ERASING.start(subject=club.slug, club_id=club.pk)


def _erase(slug: str, progress: Progress) -> None:
    for club in Club._base_manager.filter(slug=slug, discarded=True):
        tables = [rows for each in (*_drafts_of(club), club) for rows in _tables_of(each)]
        progress.expect(sum(rows.count() for rows in tables))
        for rows in tables:
            while ids := list(rows.order_by().values_list("pk", flat=True)[:_IDS_AT_ONCE]):
                in_steps(ids, partial(_delete, rows), progress.advance)
        with writing():
            club.delete()


def _delete(rows: QuerySet[Any], ids: Sequence[int]) -> None:
    rows.filter(pk__in=ids).only("pk").delete()


ERASING = LongJob("erasing", _erase)
TABLES = (ERASING.table,)
