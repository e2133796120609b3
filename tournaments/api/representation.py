"""The answers' shapes under the function names that release 0.1 gave to outside code."""

from core.api.shapes import Json
from tournaments.api.serializers.cards import TeamCardSerializer
from tournaments.api.serializers.entries import EntrySerializer
from tournaments.api.serializers.room import AnnouncementSerializer, ClockSerializer
from tournaments.api.serializers.rounds import PairingSerializer, RoundSerializer
from tournaments.api.serializers.standings import (
    BracketSerializer,
    CrosstableSerializer,
    StandingSerializer,
    StandingsSerializer,
    TiebreaksSerializer,
)
from tournaments.api.serializers.tournaments import TournamentSerializer
from tournaments.models import Announcement, Entry, Round, Tournament
from tournaments.selectors import Card, RoundView, Standing, Standings, Table
from tournaments.tiebreaks import Row


def describe_tournament(tournament: Tournament, *, insider: bool, origin: str = "") -> Json:
    return TournamentSerializer.of(tournament, insider=insider, origin=origin)


def describe_entry(entry: Entry, *, insider: bool, with_key: bool, origin: str = "") -> Json:
    return EntrySerializer.of(entry, insider=insider, with_key=with_key, origin=origin)


def describe_clock(round_: Round | None) -> Json:
    return ClockSerializer.of(round_ or Round())


def describe_round(view: RoundView) -> Json:
    return RoundSerializer.of(view)


def describe_table(table: Table) -> Json:
    return PairingSerializer.of(table)


def describe_standings(standings: Standings) -> Json:
    return StandingsSerializer.of(standings)


def describe_row(row: Standing) -> Json:
    return StandingSerializer.of(row)


def describe_crosstable(standings: Standings) -> Json:
    return CrosstableSerializer.of(standings, entries=standings.entries)


def describe_workings(standings: Standings, row: Row | None) -> Json:
    return TiebreaksSerializer.of(standings, row=row)


def describe_bracket(standings: Standings) -> Json:
    return BracketSerializer.of(standings)


def describe_card(card: Card) -> Json:
    return TeamCardSerializer.of(card)


def describe_announcement(announcement: Announcement) -> Json:
    return AnnouncementSerializer.of(announcement)
