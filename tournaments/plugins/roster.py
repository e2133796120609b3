"""What a change to a club's players means for its tournaments."""

from collections.abc import Mapping

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.models import Club, Player, Team
from clubs.protocols import RosterPolicy
from core.errors import Conflict
from core.live.bus import publish
from core.text.names import name_key, without_name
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
        """A team's name, a penalty's reason and an announcement may all have been made from it."""

        def cleaned(text: str) -> str:
            return without_name(text, former_name, player.alias)

        own = Entry.objects.filter(_entries_of(player))
        for entry in own.exclude(name=""):
            entry.name = cleaned(entry.name)
            entry.name_key = name_key(entry.name)
            entry.save(update_fields=["name", "name_key"])
        events = own.values("tournament")
        penalties = list(Penalty.objects.filter(entry__tournament__in=events))
        for penalty in penalties:
            penalty.reason = cleaned(penalty.reason)
        Penalty.objects.bulk_update(penalties, ["reason"])
        notices = list(Announcement.objects.filter(tournament__in=events))
        for notice in notices:
            notice.text = cleaned(notice.text)
        Announcement.objects.bulk_update(notices, ["text"])
        lines = list(HistoryLine.objects.filter(tournament__in=events, facts__has_key="text"))
        for line in lines:
            line.facts["text"] = cleaned(line.facts["text"])
        HistoryLine.objects.bulk_update(lines, ["facts"])

    def contents(self, club: Club) -> list[str]:
        count = club.tournaments.count()
        words = ngettext("%(count)s tournament", "%(count)s tournaments", count)
        return [words % {"count": count}] if count else []
