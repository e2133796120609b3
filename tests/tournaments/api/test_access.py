"""The tournament API against every role. tests/access checks that no route is left out."""

import pytest
from django.db import transaction

from clubs.models import Club, Player
from tests.tournaments.api.program import ok

# The method, the address under the tournament, and who is let in. `card` is entry 1's key.
ROUTES = """
GET     .                                                    anyone
PATCH   .                                                    organiser
DELETE  .                                                    organiser
GET     history/                                             organiser
POST    register/                                            anyone
GET     card/                                                only-card
GET     entries/                                             anyone
POST    entries/                                             organiser
POST    entries/import/                                      organiser
POST    entries/seed/                                        organiser
POST    entries/draw/                                        organiser
POST    entries/check-in/                                    organiser
GET     entries/<int:entry_id>/                              anyone
PATCH   entries/<int:entry_id>/                              organiser
DELETE  entries/<int:entry_id>/                              organiser
POST    entries/<int:entry_id>/withdraw/                     organiser
POST    entries/<int:entry_id>/reinstate/                    organiser
POST    entries/<int:entry_id>/admit/                        organiser
POST    entries/<int:entry_id>/substitute/                   organiser
POST    entries/<int:entry_id>/key/                          organiser
POST    entries/<int:entry_id>/skips/                        organiser
DELETE  entries/<int:entry_id>/skips/<int:number>/           organiser
POST    entries/<int:entry_id>/penalties/                    organiser
DELETE  entries/<int:entry_id>/penalties/<int:penalty_id>/   organiser
POST    entries/<int:entry_id>/check-in/                     card
DELETE  entries/<int:entry_id>/check-in/                     card
POST    entries/<int:entry_id>/call/                         card
DELETE  entries/<int:entry_id>/call/                         card
GET     entries/<int:entry_id>/card/                         card
GET     rounds/                                              anyone
POST    rounds/                                              organiser
GET     rounds/<int:number>/                                 anyone
DELETE  rounds/<int:number>/                                 organiser
POST    rounds/<int:number>/publish/                         organiser
POST    rounds/<int:number>/swap/                            organiser
POST    rounds/<int:number>/move/                            organiser
GET     standings/                                           anyone
GET     standings/<int:entry_id>/                            anyone
GET     crosstable/                                          anyone
GET     bracket/                                             anyone
GET     clock/                                               anyone
DELETE  clock/                                               organiser
POST    clock/start/                                         organiser
POST    clock/pause/                                         organiser
POST    clock/add/                                           organiser
GET     announcements/                                       anyone
POST    announcements/                                       organiser
DELETE  announcements/<int:announcement_id>/                 organiser
"""
TABLE = [line.split() for line in ROUTES.strip().splitlines()]
LET_IN = {
    "stranger": {"anyone"},
    "other card": {"anyone", "only-card"},
    "card": {"anyone", "only-card", "card"},
    "scorer": {"anyone", "scorer"},
    "organiser": {"anyone", "scorer", "card", "organiser"},
}


@pytest.fixture
def swiss(cup):
    made = cup("swiss", 4, playoff=2).play(1)
    (penalty,) = ok(made.entry(1, "penalties", {"points": 1, "reason": "Late"}), 201)["penalties"]
    notice = ok(made.post("announcements/", {"text": "Tea"}), 201)
    made.ids = {
        "entry_id": made.id(1),
        "number": 1,
        "penalty_id": penalty["id"],
        "announcement_id": notice["id"],
    }
    made.night.catch_up()
    return made


def ask_all(swiss, client, ids=None):
    for method, route, who in TABLE:
        path = route.strip(".")
        for name, value in (ids or swiss.ids).items():
            path = path.replace(f"<int:{name}>", str(value))
        with transaction.atomic():
            response = client.send(method, swiss.path + path, {})
            transaction.set_rollback(True)
        yield f"{method} {route}", who, response


@pytest.mark.parametrize("role", LET_IN)
def test_each_route_lets_in_only_whom_it_should(swiss, api, club, member, role):
    cards = {"stranger": api, "card": swiss.card(1), "other card": swiss.card(2)}
    client = cards.get(role) or api.using(member(club, role).token)
    for route, who, response in ask_all(swiss, client):
        expected = (200, 201, 204, 400, 409) if who in LET_IN[role] else (401, 403)
        assert response.status_code in expected, route


def test_a_private_clubs_tournament_exists_only_for_members_and_its_cards(swiss, api, member):
    Club.objects.update(visibility="private")
    outsider = api.using(member(Club.objects.create(slug="pines"), "owner").token)
    assert {response.status_code for *_, response in ask_all(swiss, outsider)} == {404}
    assert ok(swiss.card(1).get(swiss.path))["club"] is None
    assert swiss.card(1).get(swiss.match(1)).status_code == 200


def test_ids_from_another_tournament_or_beyond_all_reason_are_not_found(swiss, cup):
    foreign = swiss.ids | {"entry_id": cup("swiss", 2).id(1)}
    for ids in (foreign, dict.fromkeys(swiss.ids, 10**30)):
        for route, _who, response in ask_all(swiss, swiss.desk, ids):
            if "entry_id" in route or (ids is not foreign and "<int" in route):
                assert response.status_code in (400, 404), route


def test_a_hidden_player_is_named_nowhere_not_even_in_their_teams_name(swiss, api):
    body = {"name": "Zahra's Aces", "players": ["Zahra", "South 1"]}
    swiss.pair()
    ok(swiss.desk.patch(f"{swiss.path}entries/{swiss.id(1)}/", body))
    Player.objects.filter(name="Zahra").update(hidden=True)
    answers = [response for *_, response in ask_all(swiss, api)] + [api.get(swiss.match(1))]
    assert not any(b"Zahra" in response.content for response in answers)
    assert swiss.rows()[1]["name"] == "Zahra's Aces"
