"""The shapes of what the rankings' API takes and gives."""

from rest_framework import serializers as s

from core.api.shapes import Shape
from core.text.names import MAX_NAME_LENGTH
from rankings.selectors.forecasts import Matchup
from rankings.selectors.leaderboards import Leaderboard, Row
from scoring.representation import GameField
from scoring.rules import SIDES


class GameQuerySerializer(Shape):
    game = GameField(required=False, help_text="By default, the most played.")


class BoardQuerySerializer(GameQuerySerializer):
    season = s.IntegerField(required=False, help_text="A season's id. By default, all time.")


class SearchQuerySerializer(BoardQuerySerializer):
    q = s.CharField(required=False, max_length=MAX_NAME_LENGTH, help_text="Part of a name.")


class PersonSerializer(Shape):
    id = s.IntegerField(allow_null=True, help_text="Null for a hidden player.")
    name = s.CharField()


class RatingLineSerializer(Shape):
    rank = s.IntegerField(help_text="By rating alone.")
    place = s.IntegerField(help_text="As on the pages: the inactive and provisional teams go last.")
    active = s.BooleanField(help_text="False for someone who has stopped playing.")
    rating = s.IntegerField()
    uncertainty = s.IntegerField(help_text="One standard deviation.")
    provisional = s.BooleanField()
    played = s.IntegerField()
    won = s.IntegerField()
    drawn = s.IntegerField()
    lost = s.IntegerField()
    form = s.CharField(help_text="w, d or l for the last five matches, ending with the newest.")
    moved = s.IntegerField(allow_null=True, help_text="Ranks gained on the latest night.")
    places_moved = s.IntegerField(allow_null=True, help_text="Places gained on the latest night.")
    change = s.IntegerField(help_text="Rating gained on the latest night.")


class RatedPlayerSerializer(RatingLineSerializer):
    player = s.IntegerField(allow_null=True, help_text="Null for a hidden player.")
    name = s.CharField()


class RatedTeamSerializer(RatingLineSerializer):
    name = s.CharField()
    team_name = s.CharField(allow_blank=True)
    players = PersonSerializer(many=True)


class LeaderboardSerializer(Shape):
    # `current` is read before the rows, so that it never vouches for older ones.
    current = s.BooleanField()
    game = GameField()
    matches = s.IntegerField(source="ledger.match_count")
    tells_players_apart = s.BooleanField(
        source="ledger.tells_players_apart", help_text="False while the order may be down to luck."
    )


class PlayerRankingsSerializer(LeaderboardSerializer):
    rows = RatedPlayerSerializer(many=True)

    def read_rows(self, board: Leaderboard) -> list[Row]:
        return board.describe_players(board.players(self.context["search"]))


class TeamRankingsSerializer(LeaderboardSerializer):
    rows = RatedTeamSerializer(many=True)

    def read_rows(self, board: Leaderboard) -> list[Row]:
        return board.describe_teams(board.teams(self.context["search"]))


class ForecastQuerySerializer(GameQuerySerializer):
    a = s.ListField(child=s.CharField(), help_text="Two names.")
    b = s.ListField(child=s.CharField(), help_text="Two names.")


class ForecastSerializer(Shape):
    a = s.FloatField(help_text="The chance that side a wins.")


class PresentQuerySerializer(GameQuerySerializer):
    player = s.ListField(child=s.CharField(), help_text="Four names or more. The last sit out.")


class MatchupSerializer(Shape):
    a = s.ListField(child=s.CharField())
    b = s.ListField(child=s.CharField())
    players = s.ListField(
        source="seats", child=s.CharField(), help_text="By seat, as `POST matches/` takes them."
    )
    chance_a = s.FloatField()

    def read_a(self, matchup: Matchup) -> object:
        return matchup.seats[0::2]

    def read_b(self, matchup: Matchup) -> object:
        return matchup.seats[1::2]


class FairSeatingSerializer(Shape):
    tables = MatchupSerializer(many=True)
    alternatives = MatchupSerializer(many=True, help_text="The less even ways to pair four.")
    sitting_out = s.ListField(child=s.CharField())


class MovePartsSerializer(Shape):
    """They add up to the `change`."""

    result = s.IntegerField(help_text="For the win, draw or loss, given the chance beforehand.")
    margin = s.IntegerField(help_text="For how wide it was.")
    catching_up = s.IntegerField(help_text="With what other matches had shown.")


class RatingMoveSerializer(PersonSerializer):
    side = s.ChoiceField(SIDES)
    rating = s.IntegerField(allow_null=True, help_text="After the match, in a public club.")
    change = s.IntegerField()
    parts = MovePartsSerializer(allow_null=True)


class StorySerializer(Shape):
    chance_a = s.FloatField(allow_null=True, help_text="Before the match.")
    moves = RatingMoveSerializer(many=True)
    summary = s.CharField(help_text="Text to paste into a chat.")
