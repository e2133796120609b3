"""Every page and answer: what it shows, and what it must not."""

import re
from datetime import date

import pytest

from clubs.models import Club
from rankings.services.seasons import create_season
from tests.markup import flat
from tests.rankings.history import DESK, bring_in, deal, play, random_file, start
from tests.tournaments.events import make_night

PAGES = [
    *("", "night/", "results/", "rankings/", "rankings/teams/", "rankings/?q=a"),
    *("rankings/?season={season}", "rankings/embedded/", "rankings/embedded/?teams"),
    *("partnerships/", "partnerships/?others=Rami,Lina,Omar,Sami", "exports/"),
    *("player/{rami}/", "player/{rami}/matches/", "player/{rami}/records/"),
    *("seasons/", "seasons/{season}/", "results.csv", "hands.csv", "rankings.csv"),
]
ANSWERS = [
    *("night/", "rankings/", "rankings/teams/", "rankings/?q=dana", "rankings/teams/?q=dana"),
    *("rankings/players/{rami}/", "rankings/players/{rami}/matches/"),
    *("rankings/players/{rami}/records/", "forecast/?a=Rami&a=Omar&b=Lina&b=Sami"),
    *("seasons/", "seasons/{season}/", "seasons/{season}/league/", "results.csv", "hands.csv"),
]
COMEBACK = [("a", 10, 4), ("b", 7, 7), ("a", 13, 13, None, 0), ("a", 7, 13), ("a", 9, 9)]


@pytest.fixture
def addresses(club, catch_up, player_id):
    days = {"starts_on": date(2020, 1, 1), "ends_on": date(2199, 1, 1)}
    season = create_season(club=club, name="Always", by=DESK, **days)
    bring_in(club, random_file(30))
    night = make_night(club, "knockout", 2).play()
    night.tournament.entries.filter(seed=1).update(first=player_id("Dana"))
    deal(start(club), *COMEBACK)
    start(club)
    catch_up()
    paths = [f"/c/{club.slug}/{page}" for page in PAGES]
    paths += [f"/api/v1/clubs/{club.slug}/{answer}" for answer in ANSWERS]
    return [path.format(season=season.pk, rami=player_id("Rami")) for path in paths]


def test_a_hidden_player_is_named_nowhere_and_moves_nobody(club, client, addresses, read):
    before = read("rankings/")["rows"]
    dana = club.players.get(name="Dana")
    club.players.filter(pk=dana.pk).update(hidden=True)
    match = club.matches.get(hand_count__gt=0)
    for address in (
        *addresses,
        match.get_absolute_url(),
        f"/api/v1/matches/{match.public_id}/story/",
    ):
        answer = client.get(address)
        assert answer.status_code == 200, address
        assert "Dana" not in answer.text, address
        assert "csrfmiddlewaretoken" not in answer.text, address
    masked = {"name": dana.alias, "player": None}
    assert read("rankings/")["rows"] == [r | masked if r["name"] == "Dana" else r for r in before]
    assert read("rankings/?q=dana")["rows"] == []
    sides = "forecast/?a=Rami&a=Omar&b=Lina&b="
    assert read(f"{sides}Dana") == read(f"{sides}Nobody") != read(f"{sides}%23{dana.pk}")
    assert client.get(f"/c/{club.slug}/player/{dana.pk}/").status_code == 404
    assert client.get(f"{addresses[13]}?against={dana.pk}").status_code == 404


def test_a_private_club_shows_nothing_but_to_its_members(club, client, addresses, organiser):
    Club.objects.update(visibility="private")
    assert {client.get(address).status_code for address in addresses} == {404}
    assert club.name not in client.get("/clubs/").text
    client.force_login(organiser)
    for address in addresses[: len(PAGES)]:
        assert client.get(address).status_code == (404 if "embedded" in address else 200), address


def test_an_empty_club_has_every_page(club, client):
    for page in PAGES:
        if "{" not in page:
            assert client.get(f"/c/{club.slug}/{page}").status_code == 200, page


@pytest.mark.parametrize(
    "name", ["page", "season", "game", "q", "rows", "lang", "against", "others"]
)
def test_nonsense_in_an_address_is_no_fault(club, client, catch_up, player_id, name):
    play(club)
    catch_up()
    pages = ["rankings/", "rankings/embedded/", "partnerships/", "results/", "exports/"]
    for page in (*pages, f"player/{player_id('Rami')}/matches/"):
        for value in ("\0", "9" * 5000, "-1"):
            assert client.get(f"/c/{club.slug}/{page}", {name: value}).status_code in (
                200,
                400,
                404,
            )


def test_only_the_embedded_leaderboard_may_be_framed(club, desk, catch_up):
    play(club)
    catch_up()
    club.players.filter(name="Omar").update(hidden=True)
    page = desk.get(f"/c/{club.slug}/rankings/embedded/?rows=2&lang=ar")
    assert "X-Frame-Options" not in page
    assert 'dir="rtl"' in page.text
    assert [name in page.text for name in ("Rami", "Omar", "Lina")] == [True, False, False]
    assert desk.get(f"/c/{club.slug}/rankings/")["X-Frame-Options"] == "DENY"
    assert "&lt;iframe src=&quot;http" in desk.get(f"/c/{club.slug}/exports/").text


def test_a_link_preview_names_the_leaders_as_text(club, client, catch_up):
    play(club, ['"><b>Rami', "Lina", "Omar", "Dana"])
    catch_up()
    page = client.get(f"/c/{club.slug}/rankings/").text
    leader = "1. \u2068&quot;&gt;&lt;b&gt;Rami\u2069 15"
    assert f'<meta property="og:description" content="{leader}' in page
    assert "<b>Rami" not in page


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_matchs_preview_keeps_each_total_beside_its_side(club, client, language):
    match = play(club, ["Rami", "لينا", "عمر", "دانا"], (44, -8))
    page = client.get(match.get_absolute_url(), headers={"Accept-Language": language}).text
    page = flat(page).translate({0x2068: "[", 0x2069: "]"})
    assert 'og:title" content="[Rami &amp; عمر] [44] : [-8] [لينا &amp; دانا]"' in page
    assert "<title>[Rami &amp; عمر]" in page


def test_where_a_rating_moves_a_link_says_why(club, client, catch_up, player_id):
    match, player = play(club), f"/c/{club.slug}/player/{player_id('Rami')}/"
    catch_up()
    for address in (match.get_absolute_url(), player, f"{player}matches/"):
        assert 'href="/ratings/#moves"' in client.get(address).text
    assert 'id="moves"' in flat(client.get("/ratings/").text)


def test_the_directory_lists_and_finds_public_clubs(club, client):
    Club.objects.create(slug="arz", name="نادي الأرز")
    Club.objects.create(slug="quiet", name="Quiet Club", visibility="unlisted")

    def found(search):
        return [one.slug for one in client.get("/clubs/", {"q": search}).context["clubs"]]

    assert (found(""), found("الارز"), found("quiet")) == (["cedar-club", "arz"], ["arz"], [])


def test_home_shows_what_is_live_but_not_what_was_abandoned(club, client):
    live, _abandoned, done = start(club), start(club, hours=0), play(club)
    coming, past = make_night(club, size=0), make_night(club, "knockout", 2).play()
    page = client.get(f"/c/{club.slug}/").context
    assert (page["playing"], page["recent"][1]) == ([live], done)
    assert (page["coming"], page["past"]) == ([coming.tournament], [past.tournament])


def test_a_match_has_its_race_and_a_summary_for_a_chat(api, club, client, catch_up):
    match = deal(start(club, hours=0), *COMEBACK)
    catch_up()
    story = api.get(f"matches/{match.public_id}/story/").json()
    assert story["summary"].splitlines() == [
        "Tarneeb · 1 Mar 2024",
        "🏆 Rami & Omar: 41",
        "Lina & Dana: 16",
        "5 hands",
        "Made 13: Rami & Omar, in hand 3",
        "Kaboot: Rami & Omar, in hand 4",
        "The winners came back from 26 behind",
        f"http://testserver/m/{match.public_id}/",
    ]
    assert [move["change"] > 0 for move in story["moves"]] == [True, True, False, False]
    page = client.get(match.get_absolute_url(), headers={"Accept-Language": "ar"}).text
    trace = re.search(r'class="trace side-a" points="([^"]+)"', page)[1]
    assert trace == "0.0,83.3 20.0,100.0 40.0,100.0 60.0,56.7 80.0,30.0 100.0,15.0"


def test_a_match_shows_the_odds_first_and_never_an_unlisted_clubs_address(club, client, catch_up):
    finished = play(club)
    catch_up()
    assert "Chance of winning" in client.get(start(club).get_absolute_url()).text
    assert f"/c/{club.slug}/player/" in client.get(finished.get_absolute_url()).text
    Club.objects.update(visibility="unlisted")
    assert club.slug not in client.get(finished.get_absolute_url()).text


def test_the_explanation_takes_its_odds_from_the_engine(client, db):
    assert '100</th><td class="num"><bdi dir="ltr">63%' in flat(client.get("/ratings/").text)
