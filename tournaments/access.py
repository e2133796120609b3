"""Who may watch a tournament, who may run it, and whose card a key is."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Role
from core.db.prepared import Prepared
from core.errors import Forbidden, NotFound
from scoring.models import Match
from scoring.rules import Side
from tournaments.models import Entry, Pairing, Round, SeriesMatch, Tournament

KABOOT = Actor(site_admin=True)
"""The actor of what happens by itself: the clock, the waiting list, automatic pairing."""
_LARGEST_ID = 2**63 - 1
# No next round closes the last one, and its last table may have mistyped the winning hand.
_TIME_TO_UNDO = timedelta(minutes=10)
_OF_THE_TOURNAMENT = ("public_id", "name", "club", "first_open_round", "finished_at")


def is_organiser(actor: Actor, tournament: Tournament) -> bool:
    return actor.has_role(tournament.club, Role.ORGANISER)


def is_insider(actor: Actor, tournament: Tournament) -> bool:
    """Whether the actor sees hidden players' names, and entries that have no place yet."""
    return actor.has_role(tournament.club)


def holds_card(actor: Actor, entry: Entry) -> bool:
    return actor.holds(entry.key) or actor.holds(entry.partner_key)


def cards_held(actor: Actor, tournament: Tournament) -> QuerySet[Entry]:
    held = Q(key__in=actor.keys) | Q(partner_key__in=actor.keys - {""})
    return tournament.entries.filter(held).select_related("first", "second")


def holds_any_card(actor: Actor, tournament: Tournament) -> bool:
    return bool(actor.keys) and cards_held(actor, tournament).exists()


def find_tournament(tournament_id: str) -> Tournament | None:
    if not tournament_id.isprintable():
        return None
    tournaments = Tournament.objects.select_related("club")
    return tournaments.filter(public_id=tournament_id, club__discarded=False).first()


def no_such_tournament() -> NotFound:
    return NotFound(_("There is no such tournament, or it is private. Check the link, or sign in."))


def tournament_to_watch(actor: Actor, tournament_id: str) -> Tournament:
    """A private club's tournament shows to its members, and to those who hold one of its cards."""
    tournament = find_tournament(tournament_id)
    if tournament and (actor.may_read(tournament.club) or holds_any_card(actor, tournament)):
        return tournament
    raise no_such_tournament()


def tournament_to_run(actor: Actor, tournament_id: str, role: Role = Role.ORGANISER) -> Tournament:
    tournament = tournament_to_watch(actor, tournament_id)
    require_role(actor, tournament.club, role)
    return tournament


def card_for(tournament_id: str, key: str) -> Entry:
    """The entry whose private link this is."""
    tournament = find_tournament(tournament_id)
    holder = Actor(keys=frozenset({key}))
    entry = cards_held(holder, tournament).first() if tournament and key.isprintable() else None
    if entry is None:
        raise NotFound(_("This card is not valid any more. Ask the organiser for a new one."))
    return entry


def entry_of(tournament: Tournament, entry_id: int) -> Entry:
    entries = tournament.entries.select_related("first", "second")
    entry = entries.filter(pk=entry_id).first() if 0 < entry_id <= _LARGEST_ID else None
    if entry is None:
        raise NotFound(_("This tournament has no entry %(id)s."), id=entry_id)
    return entry


def require_card(actor: Actor, entry: Entry) -> None:
    if not (holds_card(actor, entry) or is_organiser(actor, entry.tournament)):
        raise Forbidden(_("Only this team, from its own card, or an organiser can do that."))


def round_to_watch(actor: Actor, tournament: Tournament, number: int) -> Round:
    """A draft exists only for organisers."""
    round_ = tournament.rounds.filter(number=number).first()
    if round_ is None or (round_.is_draft and not is_organiser(actor, tournament)):
        raise NotFound(_("Round %(number)s has not been published."), number=number)
    return round_


def pairing_of(match: Match) -> Pairing | None:
    """The match's table, with its round, tournament and entries: one query for each instance."""
    if not match.event:
        return None
    relation = Match.in_series.related
    if not relation.is_cached(match):
        found = _table_of.first(match.pk)
        if found:
            found.pairing.round.tournament.club = match.club
            found.match = match
            if found.pairing.match_id == match.pk:
                found.pairing.match = match
        relation.set_cached_value(match, found)  # last, since threads may share the match
    link = relation.get_cached_value(match)
    return link.pairing if isinstance(link, SeriesMatch) else None


@Prepared
def _table_of(match_pk: int) -> QuerySet[SeriesMatch]:
    """Of the tournament and the entries it has only what a hand needs. The rest loads if read."""
    seats = "a", "b", "a2", "b2"
    of_the_table = [
        *(field.name for field in Pairing._meta.fields),
        *(f"round__{field.name}" for field in Round._meta.fields),
        *(f"round__tournament__{name}" for name in _OF_THE_TOURNAMENT),
        *(f"{seat}__{name}" for seat in seats for name in ("key", "partner_key")),
    ]
    own = [field.name for field in SeriesMatch._meta.fields]
    links = SeriesMatch.objects.only(*own, *(f"pairing__{name}" for name in of_the_table))
    related = (f"pairing__{name}" for name in ("round__tournament", *seats))
    return links.select_related(*related).filter(match=match_pk).order_by()


def sides_held(actor: Actor, pairing: Pairing) -> list[Side]:
    """The sides of a table for which the actor holds a card."""
    sides: dict[Side, tuple[Entry | None, ...]] = {
        "a": (pairing.a, pairing.a2),
        "b": (pairing.b, pairing.b2),
    }
    return [side for side, own in sides.items() if any(e and holds_card(actor, e) for e in own)]


def closed_to_teams(pairing: Pairing, match: Match | None = None) -> bool:
    """Whether only an organiser can change a match's result now: by default, the present one."""
    tournament, match = pairing.round.tournament, match or pairing.match
    ended = tournament.finished_at
    return (
        (match is not None and (match.in_series.agreed or _overtaken(pairing, match)))
        or tournament.has_closed(pairing.round.number)
        or (ended is not None and timezone.now() > ended + _TIME_TO_UNDO)
    )


def _overtaken(pairing: Pairing, match: Match) -> bool:
    """Whether its series has gone on to the hands of a later match, or was decided without it."""
    if pairing.match_id == match.pk or (present := pairing.match) is None:
        return False
    ahead = present.in_series.number - match.in_series.number
    if ahead < 0:
        return bool(present.confirmed)
    return ahead > 1 or present.hand_count > 0 or present.result is not None
