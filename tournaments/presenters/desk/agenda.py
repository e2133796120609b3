"""What a league's desk opens on: the fixtures that need attention, whatever their rounds."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.presenters.desk.rows import ScoreRow, score_row
from tournaments.selectors import Table, TableState
from tournaments.selectors.fixtures import by_date, has_result, is_overdue

_SOON = timedelta(days=7)
LATEST_RESULTS = 6


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    rows: list[ScoreRow]


def agenda_of(tables: Sequence[Table]) -> list[Section]:
    """The latest results are there so that a score just typed stays in sight."""
    waiting = [table for table in by_date(tables) if not table.settled]
    to_come = [table for table in waiting if not (has_result(table) or is_overdue(table))]
    played = [table for table in tables if table.settled]
    played.sort(key=lambda table: table.match.played_at.timestamp() if table.match else 0)
    sections = [
        ("unconfirmed", _("Awaiting confirmation"), list(filter(has_result, waiting))),
        ("overdue", _("Overdue fixtures"), list(filter(is_overdue, waiting))),
        ("due", _("Due"), [table for table in to_come if _is_due(table, to_come[0])]),
        ("latest", _("Latest results"), played[: -LATEST_RESULTS - 1 : -1]),
    ]
    return [Section(key, title, list(map(score_row, own))) for key, title, own in sections if own]


def _is_due(table: Table, first: Table) -> bool:
    """Within a week, or being played. After a break, or with no dates, those that come first."""
    when = table.pairing.when
    with_first = when == first.pairing.when and table.pairing.round == first.pairing.round
    soon = when is not None and when < timezone.now() + _SOON
    return with_first or soon or table.state == TableState.PLAYING
