from datetime import UTC, date, datetime

import pytest

from clubs.services.clubs import edit_club
from rankings.models import Ledger
from rankings.services.seasons import create_season
from tests.rankings.history import DESK, play
from tests.tournaments.events import make_night
from tournaments import services

MARCH = {"name": "March", "starts_on": "2024-03-01", "ends_on": "2024-03-01"}


@pytest.fixture
def desk_api(api, organiser):
    return api.using(organiser.token)


def test_a_season_rates_only_its_own_days_in_the_clubs_zone(club, desk_api, read):
    play(club, hours=-24), play(club, hours=0), play(club, hours=4)
    season = desk_api.post(f"clubs/{club.slug}/seasons/", MARCH).json()["id"]

    def matches():
        return read(f"rankings/?season={season}")["matches"]

    assert (matches(), read("rankings/")["matches"]) == (2, 3)
    edit_club(club=club, by=DESK, time_zone="Asia/Beirut")
    assert matches() == 1
    desk_api.patch(f"clubs/{club.slug}/seasons/{season}/", {"ends_on": "2024-03-02"})
    assert matches() == 2
    assert desk_api.delete(f"clubs/{club.slug}/seasons/{season}/").status_code == 204
    assert (read("seasons/")["results"], Ledger.objects.count()) == ([], 1)


def test_a_players_pages_stay_in_the_leaderboards_season(club, desk_api, client, read, player_id):
    play(club, hours=-24), play(club, hours=0)
    season = desk_api.post(f"clubs/{club.slug}/seasons/", MARCH).json()["id"]
    row = read(f"rankings/?season={season}&q=rami")["rows"][0]
    player, query = f"/c/{club.slug}/player/{player_id('Rami')}/", f"?game=tarneeb&{season=}"
    link = query.replace("&", "&amp;")
    assert player + link in client.get(f"/c/{club.slug}/rankings/{query}").text

    page = client.get(player + query)
    assert (page.context["summary"]["rating"], row["played"]) == (row["rating"], 1)
    for below in ("matches/", "records/"):
        assert player + below + link in page.text
        assert "<bdi>March</bdi>" in client.get(player + below + query).text
    assert "<bdi>March</bdi>" in page.text
    assert "<bdi>All time</bdi>" in client.get(player).text


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "march"}, "already a season called"),
        ({"ends_on": "2024-02-01"}, "cannot come before"),
        ({"ends_on": "9999-12-31"}, "between the years"),
        ({"points": [1, 5]}, "from first place down"),
        ({"points": [10**30]}, "from 0 to 10000"),
        ({"best_results": 0}, "From 1 to 1000"),
    ],
)
def test_a_season_that_makes_no_sense_is_refused(club, desk_api, change, cause):
    desk_api.post(f"clubs/{club.slug}/seasons/", MARCH)
    answer = desk_api.post(f"clubs/{club.slug}/seasons/", MARCH | {"name": "April"} | change)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]


def test_only_an_organiser_changes_seasons(api, club, member, desk_api):
    path = f"clubs/{club.slug}/seasons/"
    season = desk_api.post(path, MARCH).json()["id"]
    scorer = api.using(member(club, "scorer").token)
    assert scorer.post(path, MARCH).status_code == 403
    assert scorer.patch(f"{path}{season}/", {"name": "Mine"}).status_code == 403
    assert scorer.delete(f"{path}{season}/").status_code == 403


def test_the_form_takes_points_in_any_digits_and_keeps_what_was_typed(club, desk):
    path = f"/c/{club.slug}/seasons/new/"
    refused = desk.post(path, MARCH | {"points": "ten, 5"})
    assert (refused.status_code, "ten, 5" in refused.text) == (400, True)
    page = desk.post(path, MARCH | {"points": "١٠، ٥ 1", "best_results": "٢"}, follow=True)
    assert "League table" in page.text
    assert club.seasons.values_list("points", "best_results").get() == ([10, 5, 1], 2)


def test_the_league_counts_each_players_best_results(club, read, client, player_id):
    year = {"starts_on": date(2024, 1, 1), "ends_on": date(2024, 12, 31)}
    season = create_season(club=club, name="2024", by=DESK, points=[10, 6], best_results=2, **year)

    def knockout(year, month):
        return make_night(club, "knockout", 4, starts_at=datetime(year, month, 1, tzinfo=UTC))

    for when in ((2023, 12), (2024, 1), (2024, 2)):
        knockout(*when).play()
    upset = knockout(2024, 3).play(1)
    upset.pair()
    final = upset.tables[0]
    upset.finish(final, (0, 41) if final.a[0].seed == 1 else (41, 0))
    knockout(2024, 4).play(1)

    rows = {row["name"]: row for row in read(f"seasons/{season.pk}/league/")["rows"]}
    assert [(rows[f"North {n}"]["rank"], rows[f"South {n}"]["points"]) for n in (1, 2, 3)] == [
        (1, 20),
        (3, 16),
        (5, 0),
    ]
    results = [(one["points"], one["counted"]) for one in rows["North 2"]["results"]]
    assert results == [(6, True), (6, False), (10, True)]

    champion = player_id("North 1")
    titles = read(f"rankings/players/{champion}/")["titles"]
    assert [(title["date"], title["place"]) for title in titles] == [
        ("2024-03-01", 2),
        ("2024-02-01", 1),
        ("2024-01-01", 1),
        ("2023-12-01", 1),
    ]
    assert client.get(f"/c/{club.slug}/player/{champion}/").text.count("Champion") == 3
    assert "<s>(" in client.get(season.get_absolute_url()).text


def test_a_tournaments_matches_go_to_the_season_that_its_places_go_to(club, desk_api, read):
    def season(name, first, last):
        return create_season(club=club, name=name, starts_on=first, ends_on=last, by=DESK).pk

    def holds(pk):
        exported = desk_api.get(f"clubs/{club.slug}/results.csv?season={pk}").text.splitlines()
        places = read(f"seasons/{pk}/league/")["rows"]
        return read(f"rankings/?season={pk}")["matches"], len(exported) - 1, len(places)

    old = season("Old", date(2024, 1, 1), date(2024, 12, 31))
    present = season("Present", date(2025, 1, 1), date(2199, 1, 1))
    night = make_night(club, "knockout", 4, starts_at=datetime(2024, 12, 31, 20, tzinfo=UTC))
    night.play(1)
    assert (holds(old), holds(present)) == ((2, 2, 0), (0, 0, 0))
    night.play()
    assert (holds(old), holds(present)) == ((3, 3, 8), (0, 0, 0))
    desk_api.patch(f"tournaments/{night.id}/", {"starts_at": None})
    assert (holds(old), holds(present)) == ((0, 0, 0), (3, 3, 8))


def test_a_place_that_was_not_played_for_is_no_title(club, read, player_id):
    night = make_night(club, "knockout", 4).play(1).pair()
    for seed in (1, 2):
        services.withdraw(entry=night.entry(seed), by=DESK)

    def places(name):
        return [each["place"] for each in read(f"rankings/players/{player_id(name)}/")["titles"]]

    assert (places("North 1"), places("North 3")) == ([], [3])
