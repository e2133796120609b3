import pytest

from clubs.selectors.roster import likely_duplicates
from clubs.services.lineups import player_named
from clubs.services.players import edit_player
from tests.tournaments.cards.phones import Phone, words
from tests.tournaments.events import DESK, make_night
from tournaments import services
from tournaments.services import edit_entry


def register(night, phone=None, **fields):
    phone = phone or Phone()
    answer = phone.post(f"/t/{night.id}/register/", fields, follow=True)
    if answer.redirect_chain:
        phone.url = answer.redirect_chain[-1][0]
    return phone, answer


def test_a_team_registers_and_lands_on_its_card(club):
    night = make_night(club, size=0, registration=True, capacity=8)
    assert "8 places left" in words(Phone().get(f"/t/{night.id}/register/"))
    phone, _ = register(night, first="رامي", second="Omar", name="<b>Cedars</b>")
    assert "<b>Cedars</b> رامي & Omar You are in" in phone.card
    assert night.entry(1).key not in phone.url
    assert "Your team cards <b>Cedars</b> Thursday Cup" in words(phone.get("/"))
    assert "Your team cards" not in words(Phone().get("/"))


def test_a_place_that_is_given_up_goes_to_the_waiting_list(club):
    night = make_night(club, size=1, registration=True, capacity=2)
    leaving, _ = register(night, first="Rami", second="Omar")
    assert "Join the waiting list" in words(Phone().get(f"/t/{night.id}/register/"))
    first, _ = register(night, first="Lina", second="Dana")
    second, _ = register(night, first="Hadi", second="Nour")
    assert "Number 2 on the waiting list" in second.card

    assert leaving.press("cancel").status_code == 409
    assert "Number 2 on the waiting list" in second.card
    leaving.press("cancel", sure=1)
    assert leaving.get(leaving.url).status_code == 404
    assert "You are in" in first.card
    assert "Number 1 on the waiting list" in second.card


def test_the_card_tells_of_approval(club):
    night = make_night(club, size=0, registration=True, approval=True)
    phone, _ = register(night, first="Rami", second="Omar")
    assert "Awaiting approval" in phone.card
    services.admit_entry(entry=night.tournament.entries.get(), by=DESK)
    assert "You are in" in phone.card


def test_two_who_came_alone_both_reach_their_team_s_card(club):
    night = make_night(club, size=0, registration=True)
    phones = [register(night, first=name, alone="on")[0] for name in ("Rami", "Omar")]
    assert "Looking for a partner" in phones[0].card
    (team,) = services.draw_teams(tournament=night.tournament, by=DESK)
    links = set()
    for phone in phones:
        card = phone.get(phone.url, follow=True)
        assert f"{team} You are in" in words(card)
        share = phone.get(card.request["PATH_INFO"] + "share/").content.decode()
        links.add(tuple(key for key in (team.key, team.partner_key) if key in share))
    assert links == {(team.key,), (team.partner_key,)}


def test_a_mixer_asks_for_one_name(club):
    night = make_night(club, "mixer", 0, registration=True)
    assert "partner's name" not in words(Phone().get(f"/t/{night.id}/register/"))
    assert "You are in" in register(night, first="Rami")[0].card


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"first": "Rami"}, "Give your partner's name"),
        ({"first": "Rami", "second": "rami"}, "is named twice"),
        ({"first": "Rami", "second": "North 1"}, "North 1 is already entered"),
        ({"first": "Rami", "second": "Omar", "name": "team 1"}, "Choose another name"),
        ({"first": "Rami", "second": "O" * 500}, "characters"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(club, fields, sentence):
    night = make_night(club, size=1, registration=True)
    _, answer = register(night, **fields)
    assert answer.status_code == 400
    assert sentence in words(answer)
    assert 'value="Rami"' in answer.content.decode()
    assert night.tournament.entries.count() == 1


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({}, "Registration is closed"),
        ({"registration": True, "capacity": 2, "waiting_list": False}, "This tournament is full"),
    ],
)
def test_nobody_gets_into_a_closed_or_full_tournament(club, options, sentence):
    night = make_night(club, size=2, **options)
    assert sentence in words(Phone().get(f"/t/{night.id}/register/"))
    assert sentence in words(register(night, first="Rami", second="Omar")[1])
    assert night.tournament.entries.count() == 2


@pytest.mark.parametrize("name", ["Widad", "North 1"])
def test_registering_does_not_tell_that_a_hidden_player_has_the_name(api, club, name):
    night = make_night(club, size=1, registration=True)
    hidden = player_named(club, name)
    edit_player(club=club, player_id=hidden.pk, hidden=True, by=DESK)
    path = f"tournaments/{night.id}/register/"
    for partner, typed in (("Omar", name.upper()), ("Lina", "Nobody Known")):
        entered = api.post(path, {"players": [partner, typed]})
        assert (entered.status_code, entered.json()["players"]) == (201, [partner, typed])
        again = words(register(night, first=typed, alone="on")[1])
        assert f"{typed} is already entered" in again
    namesake = night.entry(2).second
    assert likely_duplicates(club) == [[hidden, namesake]]
    edit_entry(entry=night.entry(2), players=["Fadi", name], by=DESK)
    assert night.entry(2).second == namesake


@pytest.mark.parametrize(("name", "status"), [("Widad", 201), ("North 1", 400)])
def test_a_member_registers_the_hidden_player_themself(api, club, member, name, status):
    night = make_night(club, size=1, registration=True)
    edit_player(club=club, player_id=player_named(club, name).pk, hidden=True, by=DESK)
    path, body = f"tournaments/{night.id}/register/", {"players": ["Omar", name.upper()]}
    assert api.using(member(club, "scorer").token).post(path, body).status_code == status
    assert likely_duplicates(club) == []


def test_only_those_who_check_in_are_paired(club):
    night = make_night(club, size=3, check_in=True)
    phones = [Phone(night.entry(seed)) for seed in (1, 2, 3)]
    assert "Check in when you arrive" in phones[0].card
    for phone in phones[:2]:
        phone.press("check-in")
    assert "You are checked in" in phones[0].card
    night.pair()
    assert "Round 1, table 1, against Team 2" in phones[0].card
    assert "Check in when you arrive" in phones[2].card
