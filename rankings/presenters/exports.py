"""A club's results, hands and rankings as spreadsheets. A hidden player is always an alias."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.http import HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from clubs.models import Club
from clubs.selectors.roster import export_aliases
from clubs.spreadsheets import result_header
from core.db.bulk import batches
from core.errors import TooFast
from core.spreadsheets.writing import Value
from core.web.downloads import download
from rankings.computed.results import Played, rated_matches, read_played
from rankings.ratings import Ratings
from rankings.selectors.leaderboards import Leaderboard
from rankings.selectors.seasons import matches_in
from scoring.models import Hand, Match, MatchQuerySet
from scoring.rules import GAMES, HandFacts, Line
from scoring.selectors.sheets import Sheet, facts_of

LONG_EXPORT = 10_000  # matches
_long_export = threading.Lock()


class Export(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]


def export_results(board: Leaderboard) -> Export:
    """The rated matches in order of play. Imported into an empty club, they give its ratings."""
    club = board.club
    results = read_played(_in_season(board, rated_matches(club.pk, board.game)))
    names = _names(club)
    dates = _dates([played.played_at for played in results], club.zone)
    rows: Iterable[list[Any]] = (
        [
            *(when, *(names[played.seats[seat]] for seat in (0, 2, 1, 3))),
            *(played.total_a, played.total_b, played.winner or "draw", round(forecast, 6)),
        ]
        for played, when, forecast in zip(results, dates, _forecasts(board, results), strict=True)
    )
    return Export([*result_header(arabic=get_language() == "ar"), _("forecast_a")], rows)


def _forecasts(board: Leaderboard, results: Sequence[Played]) -> list[float]:
    current = board.current
    stored = list(board.ledger.rated.order_by("number").values_list("match", "forecast_a"))
    if current and [match for match, _chance in stored] == [one.match for one in results]:
        return [chance for _match, chance in stored]
    ratings = Ratings()
    return [ratings.apply(played.result(board.game)).forecast_a for played in results]


def _dates(moments: Sequence[datetime], zone: ZoneInfo) -> Sequence[date]:
    """Bare dates if that is all they were imported with. A mixture could be read out of order."""
    local = [moment.astimezone(zone).replace(microsecond=0) for moment in moments]
    if all(moment.time() == time(12) for moment in local):
        return [moment.date() for moment in local]
    return local


def export_hands(board: Leaderboard) -> Export:
    """Every counted hand of every match that has not been deleted, rated or not."""
    header = [
        *(_("date"), _("match"), *result_header(arabic=get_language() == "ar")[1:5]),
        *(_("hand"), _("dealer"), _("side"), _("bidder"), _("bid"), _("trump"), _("tricks")),
        *(_("outcome"), _("points_a"), _("points_b"), _("total_a"), _("total_b")),
    ]
    matches = _in_season(board, Match.objects.kept().filter(club=board.club, game=board.game))
    # Only where they say something, so that a club's file keeps the columns that it had.
    remarks = Hand.objects.filter(match__in=matches).exclude(doubled=False, note="").exists()
    if remarks:
        header += [_("doubled"), _("note")]
    if GAMES[board.game].by_seat:
        players = header[2:6]
        header += [
            f"{fact}_{who}" for who in players for fact in (_("bid"), _("points"), _("total"))
        ]
    return Export(header, _hand_rows(board.club, matches, remarks=remarks))


def _hand_rows(club: Club, matches: MatchQuerySet, *, remarks: bool) -> Iterator[Sequence[Value]]:
    names = _names(club)
    in_order = matches.filter(hand_count__gt=0).order_by("played_at", "pk")
    for ids in batches(list(in_order.values_list("pk", flat=True)), 500):
        hands: dict[int, list[HandFacts]] = defaultdict(list)
        for stored in Hand.objects.filter(match__in=ids).order_by("match", "number"):
            hands[stored.match_id].append(facts_of(stored))
        found = Match.objects.in_bulk(ids)
        for match in (found[pk] for pk in ids if pk in found):
            seats = [names.get(player or 0) for player in match.player_ids]
            when = match.played_at.astimezone(club.zone).replace(microsecond=0)
            for line in Sheet.of(match, hands[match.pk]).replay.lines:
                hand = line.hand
                if line.counted:
                    yield [
                        *(when, match.public_id, *seats[0::2], *seats[1::2], line.number),
                        *(seats[line.dealer], hand.side),
                        None if hand.bidder is None else seats[hand.bidder],
                        *(hand.bid, hand.trump, hand.tricks, line.outcome),
                        *(*line.points, *line.totals),
                        *(_remarks(club, hand) if remarks else ()),
                        *_by_seat(line),
                    ]


def _remarks(club: Club, hand: HandFacts) -> tuple[Value, Value]:
    return _("yes") if hand.doubled else None, club.hidden_names.text(hand.note) or None


def _by_seat(line: Line) -> Iterator[Value]:
    """Nothing where only the sides have totals."""
    for seat in (0, 2, 1, 3) if line.seat_totals else ():
        yield line.hand.bids[seat] if line.hand.bids else None
        yield from (line.seat_points[seat], line.seat_totals[seat])


def export_rankings(board: Leaderboard) -> Export:
    header = [
        *(_("rank"), _("name"), _("rating"), _("uncertainty"), _("provisional")),
        *(_("played"), _("won"), _("drawn"), _("lost")),
    ]
    aliases = export_aliases(board.club)
    rows: list[list[Any]] = [
        [
            *(row.rank, aliases.get(row.player_id, row.player.name), row.rating, row.uncertainty),
            *(_("yes") if row.provisional else _("no"), row.played, row.won, row.drawn, row.lost),
        ]
        for row in board.players()
    ]
    return Export(header, rows)


def _in_season(board: Leaderboard, matches: MatchQuerySet) -> MatchQuerySet:
    if board.season is None:
        return matches
    return matches_in(board.season.span(board.club.zone), board.club.pk, matches)


def _names(club: Club) -> dict[int, str]:
    return dict(club.players.values_list("pk", "name")) | export_aliases(club)


EXPORTS: dict[str, Callable[[Leaderboard], Export]] = {
    "results": export_results,
    "hands": export_hands,
    "rankings": export_rankings,
}


def export_file(board: Leaderboard, table: str, kind: str) -> HttpResponse:
    """Anyone may ask, so long exports are made one at a time and cannot take every thread."""
    long = table != "rankings" and board.club.matches.count() > LONG_EXPORT
    if long and not _long_export.acquire(blocking=False):
        raise TooFast(_("Another large file is being made. Try again in a minute."))
    try:
        header, rows = EXPORTS[table](board)
        name = f"{board.club} {table} {board.game}"
        return download(kind=kind, name=name, header=header, rows=rows)
    finally:
        if long:
            _long_export.release()
