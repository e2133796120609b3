"""What a change to who plays means for the club's tables."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.models import Club, Player, Team
from clubs.protocols import RosterPolicy, Text, texts_in
from rankings.computed.night import NIGHT
from rankings.computed.places import PLACES
from rankings.computed.table import note_club_change
from rankings.models import Attendance, Upload
from rankings.selectors.leaderboards import live_ledgers


class RankingsRoster(RosterPolicy):
    """The tables hold ids and no names, so only a merge changes their figures."""

    def merge(self, *, keep: Player, drop: Player, teams: Mapping[Team, Team], by: Actor) -> None:
        if not Attendance.objects.filter(player=keep).exists():
            Attendance.objects.filter(player=drop).update(player=keep)
        NIGHT.mark_stale(club_id=keep.club_id, subject=keep.club_id)
        PLACES.mark_stale(club_id=keep.club_id, subject=keep.club_id)
        note_club_change(keep.club_id, replay=True)

    def changed(self, club: Club) -> None:
        # Seasons begin at midnight in the club's time zone, which may be what has changed.
        outdated = live_ledgers(club.pk).exclude(inactive_after_days=club.inactive_after_days)
        if club.seasons.exists() or outdated.exists():
            note_club_change(club.pk)

    def texts(self, club: Club) -> Iterator[Text]:
        yield from texts_in(club.seasons.all(), "name", _("Season"), shown_as_typed=True)
        yield from texts_in(Upload.objects.filter(club=club), "error", _("Import"))

    def contents(self, club: Club) -> list[str]:
        count = club.seasons.count()
        words = ngettext("%(count)s season", "%(count)s seasons", count) % {"count": count}
        return [words] if count else []
