"""Each route of a club's own, against each role."""

import pytest
from django.db import transaction
from django.test import Client

from clubs.access import Actor
from clubs.models import Club, Role
from clubs.services.members import invite
from clubs.services.teams import add_team

# The method, the address, and the least role that is let in.
ROUTES = """
GET     /c/{club}/welcome/                           organiser
GET     /c/{club}/settings/                          scorer
POST    /c/{club}/settings/                          owner
GET     /c/{club}/delete/                            owner
POST    /c/{club}/delete/                            owner
GET     /c/{club}/rules/                             organiser
POST    /c/{club}/rules/                             organiser
GET     /c/{club}/members/                           scorer
POST    /c/{club}/members/{member}/role/             owner
POST    /c/{club}/members/{member}/remove/           organiser
POST    /c/{club}/invitations/                       organiser
POST    /c/{club}/invitations/{invitation}/revoke/   organiser
GET     /c/{club}/roster/                            scorer
POST    /c/{club}/roster/                            organiser
GET     /c/{club}/roster/import/                     organiser
POST    /c/{club}/roster/import/                     organiser
GET     /c/{club}/roster/{player}/                   organiser
POST    /c/{club}/roster/{player}/                   organiser
GET     /c/{club}/roster/{player}/merge/             organiser
POST    /c/{club}/roster/{player}/merge/             organiser
GET     /c/{club}/roster/{player}/anonymise/         organiser
POST    /c/{club}/roster/{player}/anonymise/         organiser
GET     /c/{club}/roster/teams/                      scorer
POST    /c/{club}/roster/teams/                      organiser
GET     /c/{club}/roster/teams/{team}/               organiser
POST    /c/{club}/roster/teams/{team}/               organiser
GET     {api}/                                       anyone
PATCH   {api}/                                       owner
DELETE  {api}/                                       owner
GET     {api}/rules/tarneeb/                         anyone
PATCH   {api}/rules/tarneeb/                         organiser
GET     {api}/members/                               scorer
PUT     {api}/members/{member}/                      owner
DELETE  {api}/members/{member}/                      organiser
GET     {api}/invitations/                           organiser
POST    {api}/invitations/                           organiser
DELETE  {api}/invitations/{invitation}/              organiser
GET     {api}/players/                               anyone
POST    {api}/players/                               organiser
POST    {api}/players/import/                        organiser
GET     {api}/players/{player}/                      anyone
PATCH   {api}/players/{player}/                      organiser
POST    {api}/players/{player}/merge/                organiser
POST    {api}/players/{player}/anonymise/            organiser
GET     {api}/teams/                                 anyone
POST    {api}/teams/                                 organiser
GET     {api}/teams/{team}/                          anyone
PATCH   {api}/teams/{team}/                          organiser
"""
LADDER = ["anyone", *Role.values]


@pytest.fixture
def statuses(club, member):
    """statuses(client, slug) asks every route about this club's things, undoing each write."""
    admin = Actor(site_admin=True)
    team = add_team(club=club, players=["Rami", "Omar"], by=admin)
    ids = {
        "team": team.pk,
        "player": team.first_id,
        "member": member(club, "scorer").memberships.get().pk,
        "invitation": invite(club=club, role="scorer", by=admin).pk,
    }

    def ask(client, slug=club.slug):
        for method, path, least in map(str.split, ROUTES.strip().splitlines()):
            address = path.format(club=slug, api=f"/api/v1/clubs/{slug}", **ids)
            with transaction.atomic():
                status = client.generic(method, address, "{}", "application/json").status_code
                transaction.set_rollback(True)
            yield f"{method} {path}", least, status

    return ask


def client_of(account):
    client = Client(headers={"Authorization": f"Bearer {account.token}"})
    client.force_login(account)
    return client


@pytest.mark.parametrize("role", LADDER)
def test_each_route_lets_in_its_role_and_those_above(statuses, club, member, role):
    client = Client() if role == "anyone" else client_of(member(club, role))
    for route, least, status in statuses(client):
        allowed = LADDER.index(role) >= LADDER.index(least)
        assert status in ((200, 204, 302, 400) if allowed else (401, 403)), route


def test_a_private_club_does_not_exist_for_another_clubs_owner(statuses, member):
    Club.objects.update(visibility="private")
    stranger = client_of(member(Club.objects.create(slug="pines"), "owner"))
    assert {status for _route, _least, status in statuses(stranger)} == {404}


def test_an_owner_cannot_reach_another_clubs_things_through_their_own(statuses, member):
    stranger = client_of(member(Club.objects.create(slug="pines"), "owner"))
    for route, _least, status in statuses(stranger, "pines"):
        if any(thing in route for thing in ("{player}", "{team}", "{invitation}", "remove")):
            assert status in (400, 404), route
