"""What a change to a club's players means for its tournaments."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.models import Club, Player, Role, Team
from clubs.protocols import RosterPolicy, Text, texts_in
from core.errors import Conflict
from core.live.bus import publish
from core.text.names import MAX_NAME_LENGTH, name_key
from tournaments.models import (
    Announcement,
    Deed,
    Entry,
    HistoryLine,
    Pairing,
    Penalty,
    Round,
    Ruling,
    StandIn,
)
from tournaments.topics import tournament_topic


def _entries_of(player: Player) -> Q:
    return Q(first=player) | Q(second=player)


def _rename(entry: Entry, name: str) -> None:
    """Two names may have differed only in how they spelt the one that is taken out."""
    taken = Entry.objects.filter(tournament=entry.tournament_id, name_key=name_key(name)).exists()
    entry.name, entry.name_key = name, "" if taken else name_key(name)
    entry.save(update_fields=["name", "name_key"])


def _reword(line: HistoryLine, text: str) -> None:
    line.facts["text"] = text
    line.save(update_fields=["facts"])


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
        StandIn.objects.filter(player=drop).update(player=keep)
        naming = [Deed.SUBSTITUTED, Deed.STOOD_IN, Deed.REMOVED]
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
        """Any entry that they have been in may still have their contact."""
        lines = HistoryLine.objects.filter(tournament__club=player.club_id, deed=Deed.SUBSTITUTED)
        left = [line.facts["entries"][0] for line in lines if player.pk in line.facts["left"]]
        Entry.objects.filter(_entries_of(player) | Q(pk__in=left)).update(contact="")

    def texts(self, club: Club) -> Iterator[Text]:
        yield from texts_in(club.tournaments.all(), "name", _("Tournament"), shown_as_typed=True)
        for entry in Entry.objects.filter(tournament__club=club).exclude(name=""):
            rename, players = partial(_rename, entry), tuple(entry.player_ids)
            yield Text(_("Team name"), entry.name, rename, players, MAX_NAME_LENGTH)
        yield from texts_in(club.tournaments.all(), "about", _("Tournament"))
        yield from texts_in(Entry.objects.filter(tournament__club=club), "contact", _("Contact"))
        yield from texts_in(Ruling.objects.filter(tournament__club=club), "reason", _("Ruling"))
        notices = Announcement.objects.filter(tournament__club=club)
        yield from texts_in(notices, "text", _("Announcement"))
        rounds = Round.objects.filter(tournament__club=club)
        for places in (club.tournaments.all(), rounds, Pairing.objects.filter(round__in=rounds)):
            yield from texts_in(places, "venue", _("Venue"))
        penalties = Penalty.objects.filter(entry__tournament__club=club)
        yield from texts_in(penalties, "reason", _("Penalty"))
        for line in HistoryLine.objects.filter(tournament__club=club, facts__has_key="text"):
            yield Text(_("History"), line.facts["text"], partial(_reword, line))

    def keys_shown(self, club: Club, role: Role, among: Sequence[str]) -> Iterable[str]:
        cards = Entry.objects.filter(tournament__club=club, key__in=among)
        return () if role == Role.SCORER else cards.values_list("key", flat=True)

    def contents(self, club: Club) -> list[str]:
        count = club.tournaments.count()
        words = ngettext("%(count)s tournament", "%(count)s tournaments", count)
        return [words % {"count": count}] if count else []
