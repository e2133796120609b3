"""A club's tournaments, and how much is in one."""

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import ngettext

from clubs.models import Club
from scoring.models import Match
from tournaments.models import EntryStatus, Tournament
from tournaments.pairing import Format, planned_rounds
from tournaments.selectors.events import load_event


def tournaments_of(club: Club) -> QuerySet[Tournament]:
    """Newest first, each with its `entry_count`."""
    entered = Count("entries", filter=Q(entries__status=EntryStatus.ENTERED))
    counted = club.tournaments.annotate(entry_count=entered)
    return counted.order_by(Coalesce("starts_at", "created_at").desc(), "-pk")


def planned_rounds_of(tournament: Tournament) -> int:
    """The rounds before any bracket, as the field now stands."""
    if not tournament.settings.has_league:
        return 0
    if tournament.round_count and tournament.format != Format.ROUND_ROBIN:
        return tournament.round_count
    return planned_rounds(load_event(tournament))


def contents_of(tournament: Tournament) -> list[str]:
    """What deleting it would take with it, in words."""
    entries = tournament.entries.count()
    rounds = tournament.published_rounds
    matches = Match.objects.kept().filter(event=tournament.public_id).count()
    counted = [
        (entries, ngettext("%(count)s entry", "%(count)s entries", entries)),
        (rounds, ngettext("%(count)s round", "%(count)s rounds", rounds)),
        (matches, ngettext("%(count)s match", "%(count)s matches", matches)),
    ]
    return [words % {"count": count} for count, words in counted if count]
