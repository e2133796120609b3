"""What a change to a club's players means for its tournaments."""

import re
from collections.abc import Mapping

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.bus import publish
from clubs.errors import Conflict
from clubs.models import Club, Player, Team
from clubs.names import name_key
from clubs.roster import RosterPolicy
from tournaments.models import Announcement, Deed, Entry, HistoryLine, Penalty
from tournaments.topics import tournament_topic


def _entries_of(player: Player) -> Q:
    return Q(first=player) | Q(second=player)


class TournamentRoster(RosterPolicy):
    def merge(self, *, keep: Player, drop: Player, teams: Mapping[Team, Team], by: Actor) -> None:
        played_in = Entry.objects.filter(_entries_of(keep)).values("tournament")
        if both := Entry.objects.filter(_entries_of(drop), tournament__in=played_in).first():
            raise Conflict(
                _("%(one)s and %(other)s are both entered in %(event)s, so they are two people."),
                one=keep.name,
                other=drop.name,
                event=both.tournament.name,
            )
        Entry.objects.filter(first=drop).update(first=keep)
        Entry.objects.filter(second=drop).update(second=keep)
        naming = [Deed.SUBSTITUTED, Deed.REMOVED]
        lines = list(HistoryLine.objects.filter(tournament__club=keep.club_id, deed__in=naming))
        for line in lines:
            for key in line.facts.keys() & {"players", "left", "came"}:
                line.facts[key] = [keep.pk if pk == drop.pk else pk for pk in line.facts[key]]
        HistoryLine.objects.bulk_update(lines, ["facts"])

    def changed(self, club: Club) -> None:
        club.tournaments.update(revision=F("revision") + 1)
        for pk in club.tournaments.values_list("pk", flat=True):
            publish(tournament_topic(pk))

    def anonymised(self, player: Player, former_name: str) -> None:
        """Penalties' reasons and announcements are free text, where the name may stand."""
        club, pattern = player.club_id, _whole_name(former_name)
        for entry in Entry.objects.filter(tournament__club=club).exclude(name=""):
            own = player.pk in entry.player_ids and name_key(former_name) in entry.name_key
            if own or (" " in former_name and pattern.search(entry.name)):
                entry.name = entry.name_key = ""
                entry.save(update_fields=["name", "name_key"])
        for penalty in Penalty.objects.filter(entry__tournament__club=club):
            if pattern.search(penalty.reason):
                penalty.reason = pattern.sub(player.alias, penalty.reason)[:200]
                penalty.save(update_fields=["reason"])
        for notice in Announcement.objects.filter(tournament__club=club):
            if pattern.search(notice.text):
                notice.text = pattern.sub(player.alias, notice.text)[:300]
                notice.save(update_fields=["text"])
        for line in HistoryLine.objects.filter(tournament__club=club, facts__has_key="text"):
            line.facts["text"], found = pattern.subn(player.alias, line.facts["text"])
            if found:
                line.save(update_fields=["facts"])

    def contents(self, club: Club) -> list[str]:
        count = club.tournaments.count()
        words = ngettext("%(count)s tournament", "%(count)s tournaments", count)
        return [words % {"count": count}] if count else []


def _whole_name(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
