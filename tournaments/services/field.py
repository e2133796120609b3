"""What the services that change the field share: names, players, seeds and free places."""

from collections.abc import Iterable, Sequence

from django.db.models import Max, Q, QuerySet
from django.utils.translation import gettext as _

from clubs.models import Player, partnership
from clubs.services.lineups import player_named, public_player_named
from clubs.spreadsheets import MAX_ENTRIES
from core.errors import Conflict, Invalid
from core.text.names import clean_name, name_key
from scoring.models import Status
from tournaments import pairing as formats
from tournaments.access import KABOOT
from tournaments.models import FIELD, Deed, Entry, EntryStatus, Pairing, Stage, StandIn, Tournament
from tournaments.selectors.entries import places_left
from tournaments.selectors.events import load_event
from tournaments.services.changes import checked_text, record
from tournaments.services.progress import drop_draft

LONGEST_CONTACT = 120


def set_name(entry: Entry, name: str) -> None:
    """A name that only repeats the players' is not kept, so that it follows any change to them."""
    theirs = partnership([player.name for player in entry.players])
    entry.name = "" if name_key(name) == name_key(theirs) else clean_name(name)
    entry.name_key = name_key(entry.name)
    others = entry.tournament.entries.exclude(pk=entry.pk or 0)
    if entry.name and others.filter(name_key=entry.name_key).exists():
        raise Invalid(
            _("A team called %(name)s is already entered. Choose another name."), name=entry.name
        )


def set_contact(entry: Entry, contact: str) -> None:
    if contact != entry.contact:
        entry.contact = checked_text(contact, LONGEST_CONTACT)


def set_players(entry: Entry, names: Sequence[str], *, size: int, insider: bool = True) -> None:
    tournament = entry.tournament
    given = [name for name in map(clean_name, names) if name]
    if len(given) != size:
        raise Invalid(
            _("Give the names of the team's two players.")
            if size == 2
            else _("Give one player's name: this entry is for one person.")
        )
    named = player_named if insider else public_player_named
    # A player who is in the entry stays, though a hidden one may have the same name.
    own = {name_key(player.name): player for player in entry.players} if entry.pk else {}
    players = [own.get(name_key(name)) or named(tournament.club, name) for name in given]
    if len(set(players)) < len(players):
        raise Invalid(
            _("%(name)s is named twice. If they are two people, add an initial to one."),
            name=given[0],
        )
    check_free(entry, players, typed=given, insider=insider)
    entry.first, entry.second = players[0], players[1] if size == 2 else None


def check_free(
    entry: Entry, players: Sequence[Player], *, typed: Sequence[str] = (), insider: bool = True
) -> None:
    """A player is in one entry. Those of a team that withdrew may join others, but not together."""
    ids = {player.pk for player in players}
    others = entry.tournament.entries.exclude(pk=entry.pk or 0)
    _check_not_standing_in(others, ids, insider=insider)
    for other in others.filter(Q(first__in=ids) | Q(second__in=ids)):
        withdrawn = other.status == EntryStatus.WITHDRAWN
        if withdrawn and set(other.player_ids) != ids:
            continue
        index = next(n for n, player in enumerate(players) if player.pk in other.player_ids)
        name = typed[index] if typed else players[index].name
        if not (other.second_id and insider):
            raise Invalid(
                _("%(name)s is already entered. If this is someone else, add an initial."),
                name=name,
            )
        raise Invalid(
            _("%(name)s is in the team %(team)s, which has withdrawn. Bring it back instead.")
            if withdrawn
            else _("%(name)s is already in the team %(team)s. A player can be in only one."),
            name=name,
            team=other.name_for(insider=True),
        )


def _check_not_standing_in(others: QuerySet[Entry], ids: set[int], *, insider: bool) -> None:
    rows = StandIn.objects.filter(
        entry__in=others.filter(status=EntryStatus.ENTERED), player__in=ids
    )
    for stand_in in rows:
        tables = Pairing.objects.filter(
            Pairing.seating(stand_in.entry_id), round__number=stand_in.number
        )
        if not tables.filter(match__status=Status.FINISHED).exists():
            raise Invalid(
                _("%(name)s stands in for %(team)s in round %(number)s. Take that back first."),
                name=stand_in.player.name_for(insider=insider),
                team=stand_in.entry.name_for(insider=insider),
                number=stand_in.number,
            )


def check_space(tournament: Tournament, more: int = 1) -> None:
    if tournament.entries.count() + more > MAX_ENTRIES:
        raise Conflict(_("A tournament takes at most %(most)s entries."), most=MAX_ENTRIES)


def check_joining(tournament: Tournament) -> None:
    """Refuse entries that the rounds so far have left no place for."""
    if tournament.status != Stage.OPEN:
        formats.check_late_entry(load_event(tournament))


def admit(tournament: Tournament, entries: Sequence[Entry]) -> None:
    """Put entries at the end of the seeding, without saving them. Latecomers are in the room."""
    if entries:
        check_joining(tournament)
    last = tournament.entries.aggregate(last=Max("seed"))["last"] or 0
    for seed, entry in enumerate(entries, start=last + 1):
        entry.status, entry.seed = EntryStatus.ENTERED, seed
        entry.checked_in |= tournament.status != Stage.OPEN


def seeded(tournament: Tournament) -> list[Entry]:
    return list(tournament.entries.filter(status__in=FIELD).order_by("seed", "pk"))


def number_seeds(entries: Iterable[Entry]) -> None:
    moved = []
    for seed, entry in enumerate(entries, start=1):
        if entry.seed != seed:
            entry.seed = seed
            moved.append(entry)
    Entry.objects.bulk_update(moved, ["seed"])


def fill_places(tournament: Tournament) -> None:
    """Until play begins, a place that comes free goes to whoever has waited longest."""
    if tournament.status != Stage.OPEN:
        return
    waiting = tournament.entries.filter(status=EntryStatus.WAITING).order_by("pk")
    lucky = list(waiting[: places_left(tournament)])
    if not lucky:
        return
    if tournament.approval:
        for entry in lucky:
            entry.status = EntryStatus.PENDING
    else:
        admit(tournament, lucky)
        drop_draft(tournament)
    Entry.objects.bulk_update(lucky, ["status", "seed"])
    record(tournament, Deed.ADMITTED, KABOOT, entries=[entry.pk for entry in lucky])
