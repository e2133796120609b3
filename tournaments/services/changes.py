"""The path that every change to a tournament takes: lock, check, write, record, announce.

Locks are taken in the order that `clubs.services.locks` gives. A hand in the middle of a match does
not lock the tournament, so the tables never wait for each other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Role
from core.db.prepared import Prepared, execute, insert
from core.db.transactions import writing
from core.errors import Invalid
from core.live.bus import publish
from core.text.names import tidy
from scoring.protocols import Busy, policies
from tournaments.access import entry_of, is_organiser, no_such_tournament, require_card
from tournaments.computed import STANDINGS
from tournaments.models import Deed, Entry, HistoryLine, Party, Tournament
from tournaments.topics import tournament_topic

_NEXT_REVISION = "UPDATE tournaments_tournament SET revision = revision + 1 WHERE id = %s"


def lock(tournament: Tournament) -> Tournament:
    """The tournament as it is now, held until the transaction ends."""
    tournament.before_locking()
    fresh = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk).first()
    if fresh is None:
        raise no_such_tournament()
    fresh.club = tournament.club
    return fresh


def lock_after_match(tournament: Tournament) -> Tournament:
    """For a write that already holds a match: take the lock if it is free, or start again.

    It also starts again if a round was published after it made its checks.
    """
    fresh = _locked_if_free.first(tournament.pk)
    if fresh is None or fresh.first_open_round != tournament.first_open_round:
        raise Busy(lambda: lock(tournament))
    fresh.club = tournament.club
    return fresh


@Prepared
def _locked_if_free(pk: int) -> QuerySet[Tournament]:
    return Tournament.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=pk)


@contextmanager
def running(tournament: Tournament, by: Actor) -> Iterator[Tournament]:
    """An organiser's transaction."""
    require_role(by, tournament.club, Role.ORGANISER)
    with writing():
        yield lock(tournament)


@contextmanager
def running_entry(entry: Entry, by: Actor) -> Iterator[tuple[Tournament, Entry]]:
    with running(entry.tournament, by) as tournament:
        yield tournament, entry_of(tournament, entry.pk)


@contextmanager
def using_card(entry: Entry, by: Actor) -> Iterator[tuple[Tournament, Entry]]:
    """A transaction for what a team may do for itself, and an organiser for any team."""
    with writing():
        tournament = lock(entry.tournament)
        fresh = entry_of(tournament, entry.pk)
        require_card(by, fresh)
        yield tournament, fresh


def record(tournament: Tournament, deed: Deed, by: Actor, **facts: Any) -> None:
    """Write the history, and tell the viewers once it is committed."""
    line = HistoryLine(
        tournament=tournament,
        deed=deed,
        account=by.account,
        party=_party(by, tournament),
        facts=facts,
    )
    insert(line)
    execute(_NEXT_REVISION, tournament.pk)
    publish(tournament_topic(tournament.pk))


def mark_stale(tournament: Tournament) -> None:
    STANDINGS.mark_stale(club_id=tournament.club_id, subject=tournament.pk)


def tell_rankings(tournament: Tournament) -> None:
    for policy in policies():
        policy.event_changed(tournament.club, tournament.game)


def checked_text(text: str, most: int, *, lines: bool = False) -> str:
    """Tidied into one line, unless it is to keep its `lines`."""
    text = "\n".join(map(tidy, text.splitlines())).strip() if lines else tidy(text)
    if len(text) > most:
        raise Invalid(
            _("That text has %(length)s characters. Shorten it to %(most)s."),
            length=len(text),
            most=most,
        )
    return text


def _party(actor: Actor, tournament: Tournament) -> Party:
    if actor.site_admin:
        return Party.KABOOT
    if is_organiser(actor, tournament):
        return Party.ORGANISER
    return Party.SCORER if actor.has_role(tournament.club) else Party.PLAYER
