import pytest

from clubs.models import Club, Player
from scoring.models import Match


def test_starting_needs_only_the_game(api):
    answer = api.post("matches/", {"game": "arbaa_turub"})
    match = answer.json()
    assert (answer.status_code, match["status"], match["hands"]) == (201, "playing", [])
    assert match["key"] in match["score_url"]
    assert Club.objects.get(host_key=match["host_key"]).visibility == "unlisted"


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"game": "whist"}, "game:"),
        ({"players": ["Rami", "Lina", " RAMI", "Dana"]}, "Rami is in two seats"),
        ({"players": ["رامي", "لينا", "رَامِي", "دانا"]}, "in two seats"),
        ({"players": ["Rami", "Lina"]}, "Give four players"),
        ({"players": ["x" * 81, "", "", ""]}, "at most 80 characters"),
        ({"rules": {"goal": 41}}, "no house rule “goal”"),
        ({"preset": "quick"}, "no preset “quick”"),
        ({"dealer": 4}, "A seat is"),
        ({"played_at": "2999-01-01T00:00Z"}, "in the future"),
    ],
    ids=str,
)
def test_a_bad_start_leaves_nothing_behind(api, body, says):
    answer = api.post("matches/", {"game": "tarneeb", **body})
    assert answer.status_code == 400
    assert says in answer.json()["detail"]
    assert not Club.objects.exists()


def test_a_watcher_sees_no_key_and_not_the_groups_address(api, table):
    seen = api.get(table.path)
    assert (seen.json()["players"][0], seen.json()["club"]) == ("Rami", None)
    assert table.key not in seen.text


@pytest.mark.parametrize(
    ("method", "action"),
    [
        ("POST", "hands/"),
        ("PUT", "hands/1/"),
        ("DELETE", "hands/1/"),
        ("PATCH", ""),
        ("DELETE", ""),
        ("POST", "end/"),
        ("POST", "reopen/"),
        ("POST", "result/"),
        ("POST", "rematch/"),
        ("POST", "restore/"),
    ],
)
def test_no_write_works_without_the_matchs_own_key(api, table, new_table, method, action):
    table.hand("a", 8, 9)
    body = {"side": "b", "bid": 7, "tricks": 7, "walkover": "a", "dealer": 1}
    strangers = [(None, 401), (table.id, 403), (new_table().key, 403), ("kbt_unknown", 401)]
    for credential, status in strangers:
        assert api.using(credential).send(method, table.path + action, body).status_code == status
    assert table.now["revision"] == 2


def test_the_host_starts_another_table_with_the_same_players(table, new_table):
    host, club = table.created["host_key"], table.created["club"]
    second = new_table(by=host, club=club, players=["dana", "Rami", "Hala", ""])
    assert second.created["players"] == ["Dana", "Rami", "Hala", None]
    assert "host_key" not in second.created
    assert Player.objects.count() == 5


def test_a_match_key_starts_nothing_in_the_group(table):
    answer = table.api.post("matches/", {"game": "tarneeb", "club": table.created["club"]})
    assert answer.status_code == 403


def test_a_match_keeps_its_own_copy_of_the_clubs_rules(club, member, new_table):
    Club.objects.update(default_rules={"tarneeb": {"target": 61}})
    table = new_table(by=member(club, "scorer").token, club=club.slug)
    Club.objects.update(default_rules={"tarneeb": {"target": 31}})
    assert table.now["rules"]["target"] == 61


def test_rules_put_right_in_mid_match_replay_the_hands(table):
    table.hand("a", 7, 12)
    table.hand("b", 7, 8)
    match = table.api.patch(table.path, {"rules": {"target": 11}, "dealer": 3}).json()
    assert (match["winner"], match["totals"]) == ("a", {"a": 12, "b": 0})
    assert [(hand["dealer"], hand["counted"]) for hand in match["hands"]] == [(3, True), (0, False)]


def test_players_can_change_seats(table):
    seats = ["Lina", "Rami", "Dana", "Omar"]
    assert table.api.patch(table.path, {"players": seats}).json()["players"] == seats


def test_a_deleted_match_is_brought_back_whole_by_the_host(api, table):
    table.hand("a", 8, 9)
    assert table.api.delete(table.path).status_code == 204
    assert (api.get(table.path).status_code, table.hand("a", 7, 7).status_code) == (404, 404)
    assert table.post("restore/").status_code == 403
    back = api.using(table.created["host_key"]).post(table.path + "restore/")
    assert back.json()["totals"] == {"a": 9, "b": 0}


def test_ending_early_and_reopening(table):
    table.hand("b", 8, 9)
    ended = table.post("end/").json()
    assert (ended["status"], ended["winner"], ended["next_dealer"]) == ("finished", "b", None)
    assert table.post("reopen/").json()["status"] == "playing"


def test_a_match_won_by_its_hands_is_not_reopened(table):
    table.win()
    assert table.post("reopen/").status_code == 409


def test_a_result_changes_only_with_the_current_revision(table):
    first, other = {"totals": {"a": 44, "b": 20}}, {"totals": {"a": 20, "b": 44}}
    statuses = [table.post("result/", body).status_code for body in (first, first, other)]
    assert statuses == [200, 200, 409]
    assert (
        table.post("result/", other | {"revision": table.now["revision"]}).json()["winner"] == "b"
    )


def test_only_arbaa_turub_is_won_with_the_lower_total(table, new_table):
    result = {"totals": {"a": 2, "b": 3}, "winner": "a"}
    assert table.post("result/", result).status_code == 400
    assert new_table(game="arbaa_turub").post("result/", result).json()["winner"] == "a"


@pytest.mark.parametrize(("walkover", "winner"), [("b", "b"), ("neither", None)])
def test_a_walkover(table, walkover, winner):
    match = table.post("result/", {"walkover": walkover}).json()
    assert (match["status"], match["winner"]) == ("finished", winner)


@pytest.mark.parametrize(
    ("body", "players"),
    [
        ({}, ["Rami", "Lina", "Omar", "Dana"]),
        ({"kind": "swap_partners"}, ["Rami", "Dana", "Lina", "Omar"]),
        ({"kind": "losers_out", "newcomers": ["Hala", "Ziad"]}, ["Rami", "Hala", "Omar", "Ziad"]),
    ],
)
def test_the_next_match_at_the_table(table, body, players):
    table.win()
    following = table.post("rematch/", body).json()
    assert (following["players"], following["next_dealer"]) == (players, 2)


def test_two_phones_asking_for_a_rematch_get_the_same_one(table):
    assert table.post("rematch/", {}).status_code == 409
    table.win()
    assert table.post("rematch/", {}).json()["id"] == table.post("rematch/", {}).json()["id"]
    assert Match.objects.count() == 2
