"""Importing a file in the worker, while a page shows how far it has got."""

import logging
from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import Max, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.spreadsheets import Choices, Results, open_table
from core.db.transactions import writing
from core.errors import NotFound, Refusal
from core.jobs.long_jobs import LongJob, Progress
from core.spreadsheets.dates import DateOrder
from core.web.refusals import sentence
from rankings.computed.table import is_current
from rankings.models import Ledger, Upload
from rankings.services.import_plans import game_to_read, read_history
from rankings.services.imports import import_reading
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
    choices: Choices | None = None,
    replace_rows: Collection[int] = (),
) -> Upload:
    require_role(by, club, Role.ORGANISER)
    choices = choices or Choices(sheet=sheet, date_order=date_order)
    if isinstance(source, str):
        source, choices = source.encode(errors="replace"), replace(choices, encoding="utf-8")
    with writing():
        _forget_old_jobs(club)
        upload = Upload.objects.create(
            club=club,
            game=game,
            content=source,
            choices=asdict(choices) | {"date": choices.date and choices.date.isoformat()},
            replace_rows=list(replace_rows),
            account=by.account,
            language=translation.get_language(),
        )
        UPLOADING.start(club_id=club.pk, subject=upload.public_id)
    return upload


def _forget_old_jobs(club: Club) -> None:
    over = Upload.objects.filter(club=club).exclude(stage__in=UNDER_WAY)
    old = over.filter(created_at__lt=timezone.now() - KEPT_FOR)
    Snapshot.objects.filter(kind=UPLOADS.kind, subject__in=old.values("public_id")).delete()
    old.filter(stage=Upload.Stage.FAILED).delete()


def uploads_of(club: Club) -> QuerySet[Upload]:
    """The imports that changed something or are about to, newest first."""
    uploads = Upload.objects.filter(club=club).exclude(stage=Upload.Stage.FAILED)
    idle = uploads.filter(added=0, replaced=[]).exclude(stage__in=UNDER_WAY)
    return uploads.exclude(pk__in=idle).select_related("account").defer("content").order_by("-pk")


def upload_of(club: Club, public_id: str) -> Upload:
    upload = Upload.objects.filter(club=club, public_id=public_id).defer("content").first()
    if upload is None:
        raise NotFound(_("There is no such import."))
    return upload


def percent_done(upload: Upload) -> int:
    """Of the whole job, which ends when the matches have been rated."""
    if upload.stage == Upload.Stage.READING:
        return 5
    if upload.stage == Upload.Stage.SAVING:
        return 10 + UPLOADING.percent_done(upload.public_id) * 2 // 5
    if upload.stage == Upload.Stage.FAILED or is_current(upload.club_id, upload.game):
        return 100
    drafts = Ledger.objects.filter(club=upload.club_id, game=upload.game, season=None)
    rated = drafts.filter(stage=Ledger.Stage.DRAFT).aggregate(most=Max("percent_done"))["most"]
    return 50 + (rated or 0) * 49 // 100


def _run(public_id: str, progress: Progress) -> None:
    under_way = Upload.objects.filter(public_id=public_id, stage__in=UNDER_WAY)
    upload = under_way.select_related("club", "account").first()
    if upload is None:
        return

    def record(stage: Upload.Stage, **facts: object) -> None:
        with writing():
            under_way.update(stage=stage, **facts)

    club, game, choices = upload.club, upload.game, _choices_of(upload.choices)
    with translation.override(upload.language):
        try:
            table = open_table(bytes(upload.content), Results(game_to_read(game)), choices)
            reading = read_history(club, game, table, choices)
            record(Upload.Stage.SAVING)
            import_reading(
                club=club,
                game=game,
                reading=reading,
                by=Actor(upload.account, site_admin=True),  # the role was checked at the start
                replace_rows=set(upload.replace_rows),
                upload=upload,
                progress=progress,
            )
        except Refusal as refusal:
            record(Upload.Stage.FAILED, error=sentence(refusal), content=b"")
        except OperationalError:
            raise  # The database is away or full. The sweep will try again.
        except Exception:
            logger.exception("An import failed")
            record(Upload.Stage.FAILED, error=_("Kaboot could not import this file."), content=b"")


def _choices_of(stored: dict[str, Any]) -> Choices:
    day = stored.get("date")
    return replace(Choices(**stored), date=date.fromisoformat(day) if day else None)


UPLOADING = LongJob("upload", _run)
UPLOADS = UPLOADING.table
