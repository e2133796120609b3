"""What players have won in tournaments: titles, and a season's league table."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet

from clubs.models import Player
from rankings.computed.places import PLACES
from rankings.computed.ranks import shared_ranks
from rankings.models import Place, Season
from rankings.selectors.leaderboards import Leaderboard, Row, person
from rankings.selectors.seasons import tournament_date

PODIUM = 3


def _places(board: Leaderboard) -> QuerySet[Any]:
    """The latest first."""
    places = Place.objects.filter(club=board.club, tournament__game=board.game)
    dated = places.annotate(date=tournament_date("tournament__"))
    dated = dated.filter(date__isnull=False).order_by("-date", "-tournament")
    if board.season is None:
        return dated
    starts, ends = board.season.span(board.club.zone)
    return dated.filter(date__gte=starts, date__lt=ends)


def titles(board: Leaderboard, player: Player) -> list[Row]:
    """First, second and third places, but never a last one."""
    places = _places(board).filter(player=player, place__lte=PODIUM).select_related("tournament")
    return [
        {
            "tournament": row.tournament.public_id,
            "name": row.tournament.name,
            "date": row.date.astimezone(board.club.zone).date(),
            "place": row.place,
            "of": row.of,
        }
        for row in places
        if row.place < row.of and row.may_have_title
    ]


def league_table(board: Leaderboard, season: Season) -> Row:
    """`board` is that season's. Players level on points share a rank."""
    current = PLACES.read(board.club.pk).current
    results: dict[int, list[Row]] = defaultdict(list)
    places = _places(board).reverse().values_list("player", "tournament__public_id", "place")
    for player, tournament, place in places:
        points = season.points[place - 1] if place <= len(season.points) else 0
        results[player].append({"tournament": tournament, "place": place, "points": points})

    rows = []
    for pk, player in Player.objects.in_bulk(list(results)).items():
        best = sorted(results[pk], key=lambda result: result["place"])[: season.best_results]
        who = person(player, insider=board.insider)
        rows.append(
            {
                "player": who["id"],
                "name": who["name"],
                "points": sum(result["points"] for result in best),
                "results": [result | {"counted": result in best} for result in results[pk]],
            }
        )
    ranks = shared_ranks([row["points"] for row in rows])
    rows.sort(key=lambda row: (-row["points"], row["name"]))
    return {"current": current, "rows": [{"rank": ranks[row["points"]], **row} for row in rows]}
