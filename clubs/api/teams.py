"""A club's teams."""

from django.db.models import QuerySet
from rest_framework.mixins import RetrieveModelMixin

from clubs.api import roster_serializers as shapes
from clubs.api.base import ClubViewSet
from clubs.models import Role, Team
from clubs.selectors.roster import find_teams, team_in
from clubs.services import teams
from core.api.operations import operation


class TeamsViewSet(RetrieveModelMixin, ClubViewSet):
    serializer_class = shapes.RosterTeamSerializer
    lookup_url_kwarg = "team_id"

    def get_object(self) -> Team:
        return team_in(self.club, self.kwargs["team_id"])

    @operation(query=shapes.SearchSerializer, many=True)
    def list(self) -> QuerySet[Team]:
        """Every pair who have sat together or been added, those with a name first."""
        return find_teams(self.club, self.query()["search"], insider=self.insider)

    @operation(body=shapes.NewTeamSerializer, status=201)
    def create(self) -> Team:
        """Add a team. Names find the club's players, or make them."""
        return teams.add_team(club=self.club_for(Role.ORGANISER), by=self.actor, **self.body())

    @operation(body=shapes.TeamEditSerializer)
    def partial_update(self) -> Team:
        """Rename or archive."""
        club, team_id = self.club_for(Role.ORGANISER), self.kwargs["team_id"]
        return teams.edit_team(club=club, team_id=team_id, by=self.actor, **self.body())
