"""The order in which every write takes its locks, so that no two can wait for each other.

1. The club's gate: `share_club`, or `lock_club(alone=True)`. Nearly every write shares it. One that
   rewrites rows all over the club, such as a merge, holds it alone, and may then go in any order.
2. The club's row: `lock_club`, for changes to its settings, members and queue.
3. A tournament's row.
4. Matches' rows, by id. A write that holds a match and finds that it needs the tournament does not
   wait for it, but starts again (`scoring.protocols.Busy`).
5. The computed tables' stale marks: standings, the night, places, ratings.
"""

from django.utils.translation import gettext as _

from clubs.models import Club
from core.db.advisory import hold
from core.errors import Conflict


def share_club(club_id: int) -> None:
    hold("%s", club_id)


def lock_club(club: Club, *, alone: bool = False) -> Club:
    """The club as it is now. With `alone`, no other write in it is under way or can begin."""
    hold("%s", club.pk, alone=alone)
    locked = Club.objects.select_for_update(no_key=True).filter(pk=club.pk).first()
    if locked is None:
        raise Conflict(_("This club has just been deleted."))
    return locked
