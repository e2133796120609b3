"""Leaderboards, and what the ratings say of matches."""

from rest_framework.response import Response

from clubs.api.base import ApiView
from core.api.operations import operation
from core.api.shapes import Json
from rankings.api import serializers as shapes
from rankings.api.base import BoardView
from rankings.presenters.stories import Story
from rankings.selectors.forecasts import fair_seating, forecast
from scoring.access import match_to_watch
from scoring.selectors.sheets import load_sheet


class PlayerRankingsView(BoardView):
    @operation(query=shapes.SearchQuerySerializer, answer=shapes.PlayerRankingsSerializer)
    def get(self) -> Response:
        """Every rated player, the best first."""
        return self.answer(self.board, search=self.query().get("q", ""))


class TeamRankingsView(BoardView):
    @operation(query=shapes.SearchQuerySerializer, answer=shapes.TeamRankingsSerializer)
    def get(self) -> Response:
        """Every pair with three matches together, rated at its players' average."""
        return self.answer(self.board, search=self.query().get("q", ""))


class ForecastView(BoardView):
    @operation(query=shapes.ForecastQuerySerializer, answer=shapes.ForecastSerializer)
    def get(self) -> Json:
        """The chance that side a wins. An unknown name is a newcomer."""
        board, query = self.board, self.query()
        return {"a": forecast(board, query["a"], query["b"])}


class PartnershipsView(BoardView):
    @operation(query=shapes.PresentQuerySerializer, answer=shapes.FairSeatingSerializer)
    def get(self) -> object:
        """The most even tables for those present."""
        return fair_seating(self.board, self.query()["player"])


class StoryView(ApiView):
    @operation(answer=shapes.StorySerializer)
    def get(self) -> Story:
        """A match's forecast, what it did to the ratings, and a summary for a chat."""
        match = match_to_watch(self.actor, self.kwargs["match_id"])
        return Story(load_sheet(match), origin=self.origin)
