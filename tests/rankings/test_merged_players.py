"""Ramy has been merged into Rami, and stays so."""

import pytest

from clubs.models import Club
from clubs.services.merges import merge_players
from core.errors import Invalid
from tests.rankings.history import DESK, HEADER, bring_in, play
from tests.tournaments.events import make_night
from tournaments.services.imports import import_entries

FORECAST = "forecast/?a=Omar&b=Lina&b=Dana&a="


@pytest.fixture
def ramy(club, player_id):
    play(club), play(club, ["Ramy", "Lina", "Omar", "Dana"])
    former_id = player_id("Ramy")
    merge_players(club=club, keep_id=player_id("Rami"), drop_id=former_id, by=DESK)
    return former_id


def test_a_new_row_with_the_old_name_goes_to_the_player_kept(club, ramy, read):
    plan = bring_in(club, f"{HEADER}\n2024-10-25,Ramy,Omar,Lina,Dana,43,-8")
    assert (plan.added, plan.new_players) == (1, [])
    assert read("rankings/?q=rami")["rows"][0]["played"] == 3
    assert read(f"{FORECAST}Ramy") == read(f"{FORECAST}Rami") != read(f"{FORECAST}Nobody")
    with pytest.raises(Invalid, match="names one player twice"):
        bring_in(club, f"{HEADER}\n2024-10-25,Ramy,Rami,Lina,Dana,43,-8")


@pytest.mark.parametrize("page", ["", "matches/?game=tarneeb", "records/"])
def test_the_old_address_redirects(club, client, ramy, player_id, page):
    answer = client.get(f"/c/{club.slug}/player/{ramy}/{page}")
    assert answer["Location"] == f"/c/{club.slug}/player/{player_id('Rami')}/{page}"


def test_the_old_address_leads_nowhere_from_another_or_a_private_club(club, client, ramy):
    Club.objects.create(slug="other")
    assert client.get(f"/c/other/player/{ramy}/").status_code == 404
    Club.objects.update(visibility="private")
    assert client.get(f"/c/{club.slug}/player/{ramy}/").status_code == 404


def test_neither_leads_an_outsider_to_a_hidden_player(api, club, client, ramy, read):
    club.players.filter(name="Rami").update(hidden=True)
    assert client.get(f"/c/{club.slug}/player/{ramy}/").status_code == 404
    assert read(f"{FORECAST}Ramy") == read(f"{FORECAST}Nobody")
    night = make_night(club, size=0, registration=True)
    entered = api.post(f"tournaments/{night.id}/register/", {"players": ["Ramy", "Sami"]})
    assert entered.json()["players"] == ["Ramy", "Sami"]


def test_an_entry_with_the_old_name_is_the_player_kept(api, club, ramy, player_id):
    night = make_night(club, size=0, registration=True)
    refused = api.post(f"tournaments/{night.id}/register/", {"players": ["Rami", "Ramy"]})
    assert "named twice" in refused.json()["detail"]

    def enter(*rows):
        source = "\n".join(["team,player 1,player 2", *rows])
        return import_entries(tournament=night.tournament, source=source, by=DESK)

    with pytest.raises(Invalid, match="Row 3 names one player twice"):
        enter("Cedars,Rami,Omar", "Pines,Ramy,Lina")
    enter("Cedars,Ramy,Omar")
    assert night.entry(1).first_id == player_id("Rami")
    assert enter("Cedars,Ramy,Omar").new == []
