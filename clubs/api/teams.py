from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.api.roster_serializers import (
    NewTeamSerializer,
    RosterTeamSerializer,
    SearchSerializer,
    TeamEditSerializer,
)
from clubs.models import Role, Team
from clubs.selectors.roster import find_teams, team_in
from clubs.services import teams

TEAM = answers({200: RosterTeamSerializer})


def _describe(team: Team, *, insider: bool = True) -> dict[str, Any]:
    return {
        "id": team.pk,
        "name": team.name_for(insider=insider),
        "players": [player.name_for(insider=insider) for player in team.players],
        "player_ids": [team.first_id, team.second_id],
        "archived": team.archived,
    }


class TeamsView(ApiView):
    @extend_schema(
        operation_id="clubs_teams_list",
        parameters=[SearchSerializer, *PAGING],
        responses=answers({200: page_of(RosterTeamSerializer)}),
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every pair who have sat together or been added, those with a name first."""
        club = club_for(self.actor, slug)
        insider = self.actor.has_role(club)
        found = find_teams(club, self.query(SearchSerializer)["search"], insider=insider)
        return self.listing(found, lambda team: _describe(team, insider=insider))

    @extend_schema(request=NewTeamSerializer, responses=answers({201: RosterTeamSerializer}))
    def post(self, request: Request, slug: str) -> Response:
        """Add a team. Names find the club's players, or make them."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        team = teams.add_team(club=club, by=self.actor, **self.body(NewTeamSerializer))
        return Response(_describe(team), status=201)


class TeamView(ApiView):
    @extend_schema(responses=TEAM)
    def get(self, request: Request, slug: str, team_id: int) -> Response:
        club = club_for(self.actor, slug)
        return Response(_describe(team_in(club, team_id), insider=self.actor.has_role(club)))

    @extend_schema(request=TeamEditSerializer, responses=TEAM)
    def patch(self, request: Request, slug: str, team_id: int) -> Response:
        """Rename or archive."""
        club = club_for(self.actor, slug, Role.ORGANISER)
        body = self.body(TeamEditSerializer)
        return Response(
            _describe(teams.edit_team(club=club, team_id=team_id, by=self.actor, **body))
        )
