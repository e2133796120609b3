"""Leaderboards, and what the ratings say of matches."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import ApiView, answers
from core.web.addresses import absolute_url
from rankings.api import serializers as shapes
from rankings.api.base import BoardView
from rankings.presenters.stories import Story
from rankings.selectors.forecasts import Matchup, fair_seating, forecast
from rankings.selectors.leaderboards import Leaderboard
from scoring.access import match_to_watch
from scoring.selectors.sheets import load_sheet


def _heading(board: Leaderboard) -> dict[str, Any]:
    """Read `current` before the rows, so that it never vouches for older ones."""
    return {
        "current": board.current,
        "game": board.game,
        "matches": board.ledger.match_count,
        "tells_players_apart": board.ledger.tells_players_apart,
    }


class PlayerRankingsView(BoardView):
    @extend_schema(
        parameters=[shapes.SearchQuerySerializer],
        responses=answers({200: shapes.PlayerRankingsSerializer}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every rated player, the best first."""
        board, query = self.board(slug, shapes.SearchQuerySerializer)
        heading = _heading(board)
        return Response(
            heading | {"rows": board.describe_players(board.players(query.get("q", "")))}
        )


class TeamRankingsView(BoardView):
    @extend_schema(
        parameters=[shapes.SearchQuerySerializer],
        responses=answers({200: shapes.TeamRankingsSerializer}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every pair with three matches together, rated at its players' average."""
        board, query = self.board(slug, shapes.SearchQuerySerializer)
        heading = _heading(board)
        return Response(heading | {"rows": board.describe_teams(board.teams(query.get("q", "")))})


class ForecastView(BoardView):
    @extend_schema(
        parameters=[shapes.ForecastQuerySerializer],
        responses=answers({200: shapes.ForecastSerializer}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The chance that side a wins. An unknown name is a newcomer."""
        board, query = self.board(slug, shapes.ForecastQuerySerializer)
        return Response({"a": forecast(board, query["a"], query["b"])})


class PartnershipsView(BoardView):
    @extend_schema(
        parameters=[shapes.PresentQuerySerializer],
        responses=answers({200: shapes.FairSeatingSerializer}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """The most even tables for those present."""
        board, query = self.board(slug, shapes.PresentQuerySerializer)
        seating = fair_seating(board, query["player"])
        return Response(
            {
                "tables": [_describe(table) for table in seating.tables],
                "alternatives": [_describe(table) for table in seating.alternatives],
                "sitting_out": seating.sitting_out,
            }
        )


def _describe(matchup: Matchup) -> dict[str, Any]:
    seats = matchup.seats
    return {"a": seats[0::2], "b": seats[1::2], "players": seats, "chance_a": matchup.chance_a}


class StoryView(ApiView):
    @extend_schema(responses=answers({200: shapes.StorySerializer}))
    def get(self, request: Request, match_id: str) -> Response:
        """A match's forecast, what it did to the ratings, and a summary for a chat."""
        sheet = load_sheet(match_to_watch(self.actor, match_id))
        story = Story(sheet, origin=absolute_url(request, ""))
        return Response(
            {"chance_a": story.chance_a, "moves": story.moves, "summary": story.summary}
        )
