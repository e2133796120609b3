import pytest

from clubs.services.lineups import team_of
from rankings.plugins.seeds import strengths
from scoring.models import Match
from tests.rankings.history import FOUR, NAMES, bring_in, play, random_file, report, start


def by_name(table, *columns):
    return {row["name"]: tuple(row[column] for column in columns) for row in table["rows"]}


def test_a_club_without_results_has_an_empty_current_table(read):
    table = read("rankings/?game=arbaa_turub")
    assert (table["current"], table["rows"], table["game"]) == (True, [], "arbaa_turub")


def test_the_table_is_stale_from_the_commit_until_the_worker_catches_up(api, club, read):
    play(club)
    assert api.get(f"clubs/{club.slug}/rankings/").json()["current"] is False
    table = read("rankings/?game=tarneeb")
    assert table["current"] is True
    assert by_name(table, "rank", "played", "won", "form", "provisional", "moved") == {
        "Rami": (1, 1, 1, "w", True, None),
        "Omar": (1, 1, 1, "w", True, None),
        "Lina": (3, 1, 0, "l", True, None),
        "Dana": (3, 1, 0, "l", True, None),
    }


def test_each_game_has_its_own_ratings_and_the_most_played_is_shown_first(club, read):
    play(club)
    for _ in range(2):
        report(start(club, NAMES[4:], game="arbaa_turub"), (2, 3), winner="a")
    table = read("rankings/")
    assert table["game"] == "arbaa_turub"
    assert [row["name"] for row in table["rows"]] == ["Sami", "Hala", "Nour", "Ziad"]


def test_movement_is_since_the_latest_night_began(club, read):
    play(club, hours=0, totals=(41, 39))
    was = by_name(read("rankings/"), "rating")
    for hour in (168, 169, 170):
        play(club, hours=hour, totals=(0, 41))
    now = by_name(read("rankings/"), "rank", "moved", "form", "rating", "change")
    assert now["Lina"][:3] == (1, 2, "lwww")
    assert now["Rami"][:3] == (3, -2, "wlll")
    assert now["Lina"][3] - now["Lina"][4] == was["Lina"][0]


def test_a_pair_is_a_team_after_three_matches_and_goes_by_its_name(club, read):
    play(club), play(club, totals=(20, 20))
    assert read("rankings/teams/")["rows"] == []
    play(club, ["Lina", "Omar", "Dana", "Rami"], (5, 41))
    team = team_of(*club.players.filter(name__in=["Rami", "Omar"]))
    team.name = "Cedars"
    team.save()
    assert by_name(read("rankings/teams/"), "rank", "played", "won", "drawn", "form") == {
        "Cedars": (1, 3, 2, 1, "wdw"),
        "Lina & Dana": (2, 3, 0, 1, "ldl"),
    }
    assert list(by_name(read("rankings/teams/?q=ced"))) == ["Cedars"]
    assert list(by_name(read("rankings/teams/?q=dana"))) == ["Lina & Dana"]


def test_a_team_is_provisional_until_its_tenth_match_together(club, read):
    for _ in range(9):
        play(club)
    play(club, ["Rami", "Omar", "Lina", "Dana"])
    assert set(by_name(read("rankings/"), "provisional").values()) == {(False,)}
    assert by_name(read("rankings/teams/"), "provisional")["Rami & Omar"] == (True,)
    play(club)
    assert by_name(read("rankings/teams/"), "provisional")["Rami & Omar"] == (False,)


def test_search_ignores_the_forms_of_alef_and_keeps_the_rank(club, read):
    play(club, ["Rami", "أحمد", "Omar", "Dana"])
    assert by_name(read("rankings/?q=احمد"), "rank") == {"أحمد": (3,)}


def test_the_club_is_told_whether_skill_shows(club, read, client):
    bring_in(club, random_file(10))
    assert read("rankings/")["tells_players_apart"] is False
    assert "may be down to luck" in client.get(f"/c/{club.slug}/rankings/").text
    bring_in(club, random_file(200))
    assert read("rankings/")["tells_players_apart"] is True
    assert "Skill shows here" in client.get(f"/c/{club.slug}/rankings/").text


def test_a_forecast_is_the_chance_that_the_next_match_is_rated_with(api, club, read):
    bring_in(club, random_file(60))
    chance = read("forecast/?game=tarneeb&a=rami&a=Guest&b=Hala&b=Ziad")["a"]
    assert chance > 0.5
    assert read("forecast/?b=Rami&b=Guest&a=Hala&a=Ziad")["a"] == pytest.approx(1 - chance)
    match = start(club, ["Rami", "Hala", "Guest", "Ziad"])
    assert api.get(f"matches/{match.public_id}/story/").json()["chance_a"] == chance
    report(match, (0, 41))
    read("rankings/")
    assert api.get(f"matches/{match.public_id}/story/").json()["chance_a"] == chance


def test_four_newcomers_are_even(read):
    assert read("forecast/?a=A&a=B&b=C&b=D") == {"a": 0.5}


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("forecast/?a=A&b=C&b=D", 400, "two players for each side"),
        ("forecast/?a=A&a=a&b=C&b=D", 400, "named twice"),
        ("forecast/?a=A&a=%00&b=C&b=D", 400, "Null characters"),
        ("partnerships/?player=A&player=B", 400, "not 2"),
        ("rankings/?game=poker", 400, "not a valid choice"),
        (f"rankings/?season={10**30}", 404, "no such season"),
        (f"rankings/players/{10**30}/", 404, "no such player"),
    ],
)
def test_a_bad_question_gets_its_cause(api, club, path, status, cause):
    answer = api.get(f"clubs/{club.slug}/{path}")
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_the_strongest_partners_the_weakest_and_the_last_named_sits_out(club, read):
    bring_in(club, random_file(200))
    ranked = [row["name"] for row in read("rankings/")["rows"]]
    four = [ranked[0], ranked[1], ranked[-2], ranked[-1]]
    seating = read("partnerships/?player=" + "&player=".join(four))
    assert seating["tables"][0]["players"] == [four[0], four[1], four[3], four[2]]
    assert len(seating["alternatives"]) == 2
    seating = read("partnerships/?player=" + "&player=".join([*NAMES, "Guest"]))
    assert (len(seating["tables"]), seating["sitting_out"]) == (2, ["Guest"])


def test_fair_partners_lead_into_starting_that_match(club, desk, catch_up):
    for _ in range(2):
        play(club)
    catch_up()
    page = desk.get(f"/c/{club.slug}/partnerships/", {"player": FOUR, "others": "Guest"})
    (matchup, link), *_ = page.context["tables"]
    assert page.context["sitting_out"] == ["Dana"]
    form = desk.get(link).context["form"]
    assert [form[f"seat{seat}"].value() for seat in range(4)] == matchup.seats
    assert Match.objects.count() == 2


def test_seeds_are_the_ratings_even_before_the_worker_has_caught_up(club, read, player_id):
    play(club)
    early = strengths(club, "tarneeb")
    rows = read("rankings/")["rows"]
    assert early == strengths(club, "tarneeb")
    assert early == {player_id(row["name"]): row["rating"] for row in rows}
    assert strengths(club, "arbaa_turub") == {}
