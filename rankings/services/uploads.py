"""Importing a file in the worker, while a page shows how far it has got.

An upload under way is a stale table, so the sweep queues it again if its task is lost. Running it
twice is harmless, since an import adds no row twice.
"""

import logging
from datetime import timedelta
from typing import Any, cast

from django.db import OperationalError
from django.db.models import F, Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.spreadsheets import read_results
from core.db.transactions import writing
from core.errors import NotFound, Refusal
from core.jobs.snapshots import ComputedTable
from core.spreadsheets.dates import DateOrder
from core.web.refusals import sentence
from rankings.computed.table import is_current
from rankings.models import Ledger, Upload
from rankings.services.imports import import_results
from scoring.models import Snapshot

logger = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=1)
UNDER_WAY = (Upload.Stage.READING, Upload.Stage.SAVING)


def start_upload(
    *,
    club: Club,
    game: str,
    source: bytes | str,
    by: Actor,
    date_order: DateOrder | None = None,
    sheet: str | None = None,
) -> Upload:
    require_role(by, club, Role.ORGANISER)
    with writing():
        over = Upload.objects.exclude(stage__in=UNDER_WAY)
        old = over.filter(created_at__lt=timezone.now() - KEPT_FOR)
        Snapshot.objects.filter(kind=UPLOADS.kind, subject__in=old.values("public_id")).delete()
        old.delete()
        upload = Upload.objects.create(
            club=club,
            game=game,
            content=source.encode("utf-8-sig", "replace") if isinstance(source, str) else source,
            date_order=date_order or "",
            sheet=sheet or "",
            account=by.account,
            language=translation.get_language(),
        )
        UPLOADS.mark_stale(club_id=club.pk, subject=upload.public_id)
    return upload


def upload_of(club: Club, public_id: str) -> Upload:
    upload = Upload.objects.filter(club=club, public_id=public_id).defer("content").first()
    if upload is None:
        raise NotFound(_("There is no such import. Its progress is kept for a day."))
    return upload


def percent_done(upload: Upload) -> int:
    """Of the whole job, which ends when the new matches have been rated."""
    if upload.stage in UNDER_WAY:
        return 5 if upload.stage == Upload.Stage.READING else 15
    if upload.stage == Upload.Stage.FAILED or is_current(upload.club_id, upload.game):
        return 100
    drafts = Ledger.objects.filter(club=upload.club_id, game=upload.game, season=None)
    rated = drafts.filter(stage=Ledger.Stage.DRAFT).aggregate(most=Max("percent_done"))["most"]
    return 30 + (rated or 0) * 2 // 3


def _import(snapshot: Snapshot) -> dict[str, Any]:
    under_way = Upload.objects.filter(public_id=snapshot.subject, stage__in=UNDER_WAY)
    upload = under_way.select_related("club", "account").first()
    if upload is None:
        return {}

    def record(stage: Upload.Stage, **facts: object) -> None:
        with writing():
            under_way.update(stage=stage, **facts)

    with translation.override(upload.language):
        try:
            order = cast("DateOrder | None", upload.date_order or None)
            content = bytes(upload.content)
            rows = read_results(content, date_order=order, sheet=upload.sheet or None).rows
            record(Upload.Stage.SAVING)
            by = Actor(upload.account, site_admin=True)  # the role was checked when it was started
            added = import_results(club=upload.club, game=upload.game, rows=rows, by=by).added
        except Refusal as refusal:
            record(Upload.Stage.FAILED, error=sentence(refusal), content=b"")
        except OperationalError:
            raise  # The database is away or full. The sweep will try again.
        except Exception:
            logger.exception("An import failed")
            record(Upload.Stage.FAILED, error=_("Kaboot could not import this file."), content=b"")
        else:
            with writing():
                # Of two workers at once, one adds the matches and the other finds them there.
                done = Upload.objects.filter(pk=upload.pk)
                done.update(stage=Upload.Stage.DONE, added=F("added") + added, content=b"")
    return {}


UPLOADS = ComputedTable("upload", _import, lambda snapshot: [])
