"""The shapes of players and teams in the API."""

from rest_framework import serializers

from clubs.api.files import ImportedSerializer
from clubs.models import Player, Team
from core.api.shapes import Shape
from core.text.names import MAX_NAME_LENGTH


class SearchSerializer(Shape):
    search = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_NAME_LENGTH,
        help_text="Part of a name. Case, diacritics and the forms of alef make no difference.",
    )


class NewPlayerSerializer(Shape):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    hidden = serializers.BooleanField(required=False, help_text="Kept off public pages.")


class PlayerEditSerializer(NewPlayerSerializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    archived = serializers.BooleanField(required=False, help_text="No longer suggested.")


class RosterPlayerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="A hidden player's is an alias, except to members.")
    archived = serializers.BooleanField()
    hidden = serializers.BooleanField()

    def read_name(self, player: Player) -> str:
        return player.name_for(insider=self.insider)


class MergeSerializer(Shape):
    into = serializers.IntegerField(help_text="The id of the player to keep.")


class PlayersImportedSerializer(ImportedSerializer):
    names = serializers.ListField(child=serializers.CharField(), help_text="Those added.")
    known = serializers.IntegerField(help_text="How many were in the club already.")


class _NameField(serializers.CharField):
    def to_internal_value(self, data: object) -> str:
        """A number is most likely a player's id, and must not become a new player's name."""
        if not isinstance(data, str):
            self.fail("invalid")
        return super().to_internal_value(data)


class NewTeamSerializer(Shape):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    players = serializers.ListField(
        child=_NameField(max_length=MAX_NAME_LENGTH), help_text="Two names."
    )


class TeamEditSerializer(Shape):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False, allow_blank=True)
    archived = serializers.BooleanField(required=False)


class RosterTeamSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField(help_text="Its own, or else its players'.")
    players = serializers.ListField(child=serializers.CharField())
    player_ids = serializers.ListField(child=serializers.IntegerField())
    archived = serializers.BooleanField()

    def read_name(self, team: Team) -> str:
        return team.name_for(insider=self.insider)

    def read_players(self, team: Team) -> list[str]:
        return [player.name_for(insider=self.insider) for player in team.players]

    def read_player_ids(self, team: Team) -> list[int]:
        return [team.first_id, team.second_id]


class MentionSerializer(Shape):
    kind = serializers.CharField(help_text="What the text is, in words.")
    before = serializers.CharField()
    after = serializers.CharField()
