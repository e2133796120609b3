"""A hidden name is hidden everywhere, and nobody else's changes."""

from importlib import import_module

import pytest
from django.apps import apps

from clubs.models import EarlierName, Player
from rankings.services.uploads import start_upload
from tests.tournaments.cards.phones import Phone
from tests.tournaments.events import DESK, make_night
from tournaments import services

CLUB = "clubs/cedar-club/"


@pytest.fixture
def desk(api, club, member):
    return api.using(member(club, "organiser").token)


@pytest.fixture
def cup(club):
    night = make_night(club, "round_robin", size=2)
    run = {"tournament": night.tournament, "by": DESK}
    services.add_entry(name="Rami's Rockets", players=["Rami Khoury", "Omar"], **run)
    services.add_entry(name="Aziz Brothers", players=["Sami Aziz", "Nour Aziz"], **run)
    services.announce(text="Rami Khoury of Rami's Rockets, and Nour Aziz, to the desk", **run)
    return night.play(1)


@pytest.fixture
def public(api, client, cup, catch_up):
    """All that a stranger can read of the club and its tournament."""

    def read():
        catch_up()
        calls = [f"tournaments/{cup.id}/{each}/" for each in ("entries", "announcements", "rounds")]
        calls += [CLUB + each for each in ("teams/", "matches/", "rankings/teams/")]
        pages = [f"/t/{cup.id}/", f"/t/{cup.id}/projector/", "/c/cedar-club/night/"]
        for match in cup.tournament.club.matches.all():
            calls += [f"matches/{match.public_id}/", f"matches/{match.public_id}/history/"]
        answers = [*map(api.get, calls), *map(client.get, pages)]
        assert {answer.status_code for answer in answers} == {200}
        return " ".join(answer.text for answer in answers)

    return read


def path(name):
    return f"{CLUB}players/{Player.objects.get(name=name).pk}/"


def substitute(cup):
    services.substitute(entry=cup.entry(3), leaving="Rami Khoury", joining="Fadi", by=DESK)
    cup.play(1)


def test_announcements_hide_the_name_from_all_but_members(desk, cup, public):
    alias = f"#{desk.patch(path('Rami Khoury'), {'hidden': True}).json()['id']}"
    assert "Rami" not in public()
    assert f"{alias} of {alias}'s Rockets, and Nour Aziz" in Phone(cup.entry(1)).card
    assert "Rami Khoury of" in desk.get(f"tournaments/{cup.id}/announcements/").text


@pytest.mark.parametrize("forget", [False, True])
def test_a_teams_name_stays_clean_after_a_substitution(desk, cup, public, forget):
    substitute(cup)
    services.edit_entry(entry=cup.entry(3), name="Khoury Queens", by=DESK)
    rami = path("Rami Khoury")
    assert "Khoury Queens" in public()
    desk.post(rami + "anonymise/") if forget else desk.patch(rami, {"hidden": True})
    seen = public()
    assert "Queens" in seen
    assert "Rami" not in seen
    assert "Khoury" not in seen


def test_upgrading_finds_the_teams_that_a_player_had_left(desk, cup, public):
    substitute(cup)
    EarlierName.objects.all().delete()
    import_module("clubs.migrations.0004_names_and_keys_from_before").note_earlier_names(apps, None)
    desk.patch(path("Rami Khoury"), {"hidden": True})
    assert "Rami" not in public()


def test_renaming_and_merging_do_not_publish_the_name_again(desk, public):
    rami = path("Rami Khoury")
    desk.patch(rami, {"hidden": True})
    desk.patch(rami, {"name": "R. K."})
    assert "Rami" not in public()
    kept = desk.post(f"{CLUB}players/", {"name": "Abu Walid"}).json()["id"]
    assert desk.post(rami + "merge/", {"into": kept}).status_code == 200
    assert "Rami" not in public()


def test_anonymising_shows_what_it_will_change_and_changes_only_that(
    desk, cup, public, owner, browser_of
):
    services.announce(tournament=cup.tournament, text="Sami Aziz beat Nour Aziz", by=DESK)
    sami, before = Player.objects.get(name="Sami Aziz"), public()
    page = browser_of(owner).get(f"/c/cedar-club/roster/{sami.pk}/anonymise/").text
    assert f"{sami.alias} beat Nour Aziz" in page
    assert desk.get(path("Sami Aziz") + "mentions/").json()["results"] == [
        {"kind": "Team name", "before": "Aziz Brothers", "after": f"{sami.alias} Brothers"},
        {
            "kind": "Announcement",
            "before": "Sami Aziz beat Nour Aziz",
            "after": f"{sami.alias} beat Nour Aziz",
        },
    ]
    desk.post(path("Sami Aziz") + "anonymise/")
    after = public()
    assert f'"{sami.alias} Brothers"' in after
    assert "##" not in after
    assert after.count("Nour Aziz") == before.count("Nour Aziz")


def test_hiding_says_which_titles_still_show_the_name(cup, owner, browser_of):
    services.edit_tournament(tournament=cup.tournament, name="Rami Khoury's Cup", by=DESK)
    page = f"/c/cedar-club/roster/{Player.objects.get(name='Rami Khoury').pk}/"
    said = browser_of(owner).post(page, {"name": "Rami Khoury", "hidden": "on"}, follow=True)
    assert "still sees the name in “Rami Khoury&#x27;s Cup”" in said.text


@pytest.fixture
def league(api, club, owner):
    """Rami Khoury's name is typed wherever text can be. Gives all that a stranger can read."""
    boss, text = api.using(owner.token), "Ask Rami Khoury"

    def send(method, path, body):
        answer = boss.send(method, path, body)
        assert answer.status_code < 300, answer.text
        return answer.json()

    send("PATCH", CLUB, {"description": text, "contact": text})
    players = ["Rami Khoury", "Lina", "Omar", "Dana"]
    match = send("POST", "matches/", {"game": "tarneeb", "club": club.slug, "players": players})
    table = f"matches/{match['id']}/"
    send("POST", table + "hands/", {"adjust": {"a": 30, "b": 0}, "note": text})
    send("POST", table + "hands/", {"side": "a", "bid": 7, "tricks": 13})
    send("PUT", CLUB + "queue/", {"players": players})
    settings = {"name": "Winter", "game": "tarneeb", "format": "round_robin", "venue": text}
    settings |= {"schedule": "fixtures", "starts_at": "2040-01-01T19:00Z", "about": text}
    event = send("POST", CLUB + "tournaments/", settings)["id"]
    cup = f"tournaments/{event}/"
    pairs = (players[:2], players[2:], ["Sami", "Nour"])
    *_, last = (send("POST", cup + "entries/", {"players": pair}) for pair in pairs)
    send("POST", cup + "rounds/", {})
    send("PATCH", cup + "rounds/2/", {"venue": text + " upstairs"})
    send("PATCH", cup + "rounds/1/tables/1/", {"venue": text + " at home"})
    send("POST", cup + f"entries/{last['id']}/disqualify/", {"reason": text})
    calls = [CLUB + each for each in ("", "queue/", "night/share/", "hands.csv")]
    calls += [table + each for each in ("", "history/", "story/", "share/")]
    calls += [cup + each for each in ("", "rounds/", "calendar.ics", "share/")]
    pages = ["/clubs/", "/c/cedar-club/", "/c/cedar-club/night/", f"/m/{match['id']}/"]
    pages += [f"/t/{event}/{each}" for each in ("", "pairings/", "share/", "projector/")]
    return [*(f"/api/v1/{call}" for call in ["clubs/", *calls]), *pages]


def naming(client, addresses):
    answers = {address: client.get(address) for address in addresses}
    assert [address for address, answer in answers.items() if answer.status_code != 200] == []
    # A calendar folds its long lines.
    return [
        a for a, answer in answers.items() if b"Khoury" in answer.getvalue().replace(b"\r\n ", b"")
    ]


def test_a_hidden_name_is_in_no_text_that_a_stranger_reads(client, desk, league, catch_up):
    catch_up()
    assert naming(client, league) == league
    desk.patch(path("Rami Khoury"), {"hidden": True})
    assert naming(client, league) == []
    assert desk.get(CLUB).json()["description"] == "Ask Rami Khoury"


def test_an_anonymised_name_is_left_in_no_row(desk, league, club, catch_up):
    def tables_naming():
        catch_up()
        rows = {model: model._base_manager.values_list() for model in apps.get_models()}
        return [model for model, found in rows.items() if "khoury" in repr(list(found)).lower()]

    header = "date,a1,a2,b1,b2,score_a,score_b\n"
    for names in ("Rami Khoury,Lina,Omar,Dana", "Rami Khoury,Rami Khoury,Omar,Dana"):
        source = f"{header}2020-01-13,{names},41,20"
        start_upload(club=club, game="tarneeb", source=source, by=DESK)
    assert len(tables_naming()) > 8
    desk.post(path("Rami Khoury") + "anonymise/")
    assert tables_naming() == []
