import pytest

from clubs.models import Player
from tests.tournaments.api.program import ok, refused
from tournaments.models import Entry


def names(program):
    return [entry["name"] for entry in program.get("entries/")["results"]]


def statuses(program):
    return {entry["name"]: entry["status"] for entry in program.get("entries/")["results"]}


def upload(program, text, query=""):
    path = f"/api/v1/{program.path}entries/import/{query}"
    return program.desk.client.post(path, text.encode(), content_type="text/csv")


def register(api, program, *players):
    return api.post(program.path + "register/", {"players": players})


def test_an_entry_answers_with_its_id_seed_and_key(cup):
    entry = ok(
        cup("swiss", 1).post("entries/", {"name": "Cedars", "players": ["Rami", "Omar"]}), 201
    )
    assert (entry["name"], entry["players"], entry["seed"]) == ("Cedars", ["Rami", "Omar"], 2)
    assert entry["card_url"].endswith(f"/{Entry.objects.get(pk=entry['id']).key}/")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"players": ["Rami", " north  1"]}, "north 1 is already in the team Team 1"),
        ({"players": ["Rami", "RAMI"]}, "Rami is named twice"),
        ({"players": ["Rami"]}, "two players"),
        ({"players": ["Rami", "Omar", "Dana"]}, "two players"),
        ({"players": ["Rami", "\u200b"]}, "two players"),
        ({"players": ["Rami", "O" * 81]}, "at most 80"),
        ({"players": ["Rami", "O\0"]}, "Null characters"),
        ({"players": "Rami & Omar"}, "Expected a list"),
        ({"players": ["Rami", "Omar"], "name": "TEAM 2"}, "already entered"),
        ({"players": ["Rami", "Omar"], "seed": 10**30}, "1 to 3"),
        ({"players": ["Rami", "Omar"], "fixed_table": -1}, "1 to 1000"),
    ],
)
def test_a_bad_entry_says_why_and_changes_nothing(cup, body, cause):
    assert cause in refused(cup("swiss", 2).post("entries/", body), 400)
    assert (Entry.objects.count(), Player.objects.count()) == (2, 4)


def test_seeding_by_hand_by_rating_at_random_and_by_order(cup, monkeypatch):
    swiss = cup("swiss", 12)
    entered = names(swiss)
    ok(swiss.post("entries/seed/", {"order": [swiss.id(3), swiss.id(2)]}))
    assert names(swiss)[:4] == ["Team 3", "Team 2", "Team 1", "Team 4"]
    ok(swiss.desk.patch(f"{swiss.path}entries/{swiss.id(4)}/", {"seed": 1}))
    assert names(swiss)[:4] == ["Team 4", "Team 3", "Team 2", "Team 1"]
    rated = {Player.objects.get(name=f"North {n}").pk: value for n, value in ((9, 5), (4, -5))}
    monkeypatch.setattr("rankings.plugins.seeds.strengths", lambda club, game: rated)
    ok(swiss.post("entries/seed/", {"method": "rating"}))
    assert (names(swiss)[0], names(swiss)[-1]) == ("Team 9", "Team 4")
    before = names(swiss)
    ok(swiss.post("entries/seed/", {"method": "random"}))
    assert names(swiss) != before
    ok(swiss.post("entries/seed/", {"method": "order"}))
    assert names(swiss) == entered
    assert swiss.post("entries/seed/", {"order": [swiss.id(1)] * 2}).status_code == 400
    swiss.pair()
    assert "fixed by round 1" in refused(swiss.post("entries/seed/", {"method": "random"}), 409)


def test_removing_an_entry_closes_the_seeds_but_a_paired_one_must_withdraw(cup):
    swiss = cup("swiss", 5)
    swiss.pair(draft=True)
    ok(swiss.delete(f"entries/{swiss.id(2)}/"), 204)
    assert [entry["seed"] for entry in swiss.get("entries/")["results"]] == [1, 2, 3, 4]
    assert swiss.history()[:2] == ["Entry removed: North 2 & South 2", "Draft discarded: Round 1"]
    swiss.pair()
    assert "Withdraw it" in refused(swiss.delete(f"entries/{swiss.id(2)}/"), 409)


def test_a_substitute_plays_from_the_match_that_has_not_begun(cup):
    swiss = cup("swiss", 4).play(1)
    swiss.pair()
    ok(swiss.entry(1, "substitute", {"leaving": "south 1", "joining": "Dana"}))
    assert swiss.history()[0] == "Substitute came in: Team 1 · Dana in place of South 1"
    ok(swiss.desk.patch(f"{swiss.path}entries/{swiss.id(1)}/", {"name": "Cedars"}))
    played, coming = (ok(swiss.desk.get(swiss.match(1, number))) for number in (1, 2))
    assert (played["players"][2], coming["players"][2]) == ("South 1", "Dana")
    assert played["sides"]["a"] == coming["sides"]["a"] == swiss.rows()[1]["name"] == "Cedars"
    assert (
        swiss.entry(1, "substitute", {"leaving": "Dana", "joining": "North 2"}).status_code == 400
    )


def test_a_penalty_needs_a_reason_comes_off_the_points_and_can_be_taken_back(cup):
    swiss = cup("swiss", 4).play(1)
    for bad in ({"points": 1, "reason": "\u200b"}, {"points": -1, "reason": "Late"}):
        assert swiss.entry(1, "penalties", bad).status_code == 400
    (penalty,) = ok(swiss.entry(1, "penalties", {"points": 0.5, "reason": "Late"}), 201)[
        "penalties"
    ]
    assert swiss.column("points") == [1.5, 2, 0, 0]
    assert swiss.history()[0] == "Penalty given: Team 1 · points off: 0.5 · Late"
    ok(swiss.delete(f"entries/{swiss.id(1)}/penalties/{penalty['id']}/"))
    assert swiss.column("points") == [2, 2, 0, 0]


def test_a_skip_is_for_a_league_round_still_to_come_and_can_be_cancelled(cup):
    swiss = cup("swiss", 4).play(1)
    assert "already published" in refused(swiss.entry(1, "skips", {"round": 1}), 409)
    assert "league round" in refused(swiss.entry(1, "skips", {"round": 4}), 409)
    assert ok(swiss.entry(1, "skips"))["skips"] == [{"round": 2, "kind": "absent"}]
    ok(swiss.delete(f"entries/{swiss.id(1)}/skips/2/"))
    assert swiss.pair()["byes"] == []


@pytest.mark.parametrize(("kind", "cause"), [("knockout", "drawn"), ("round_robin", "last round")])
def test_a_late_entry_is_refused_where_there_is_no_place_for_it(cup, kind, cause):
    started = cup(kind, 2)
    started.pair()
    assert cause in refused(started.post("entries/", {"players": ["Rami", "Omar"]}), 409)
    assert cause in refused(upload(started, "Rami & Omar"), 409)


def test_an_import_is_previewed_then_added_and_never_twice(cup):
    swiss = cup("swiss", 1)
    text = "Team Name;Player 1;Player 2\nTeam 1;south 1;North 1\nالأرز;رامي;عمر\n;Lina;Dana\n"
    preview = ok(upload(swiss, text, "?dry_run=true"))
    assert (preview["added"], len(preview["already"]), Player.objects.count()) == (2, 1, 2)
    assert [ok(upload(swiss, text))["added"] for _ in range(2)] == [2, 0]
    assert names(swiss) == ["Team 1", "الأرز", "Lina & Dana"]


def test_an_import_that_clashes_names_the_row_and_saves_nothing(cup):
    swiss = cup("swiss", 1)
    detail = refused(upload(swiss, "1. Rami & Omar\n2. Dana & North 1"), 400)
    assert (detail, Player.objects.count()) == ("Row 2: North 1 is already in the entry Team 1.", 2)


def test_the_waiting_list_moves_up_when_a_team_cancels_or_the_cap_rises(cup, api):
    swiss = cup("swiss", 1, registration=True, capacity=2)
    teams = [ok(register(api, swiss, f"A{n}", f"B{n}"), 201) for n in range(3)]
    assert [team["status"] for team in teams] == ["entered", "waiting", "waiting"]
    assert len(ok(api.get(swiss.path + "entries/"))["results"]) == 2
    assert api.get(f"{swiss.path}entries/{teams[1]['id']}/").status_code == 404
    ok(api.using(teams[0]["key"]).delete(f"{swiss.path}entries/{teams[0]['id']}/"), 204)
    assert statuses(swiss) == {"Team 1": "entered", "A1 & B1": "entered", "A2 & B2": "waiting"}
    assert ok(swiss.patch(capacity=4))["places_left"] == 1
    assert set(statuses(swiss).values()) == {"entered"}


def test_a_registration_awaiting_approval_is_not_paired(cup, api):
    swiss = cup("swiss", 1, registration=True, approval=True)
    first, _second = (ok(register(api, swiss, f"A{n}", f"B{n}"), 201) for n in range(2))
    assert ok(swiss.post(f"entries/{first['id']}/admit/"))["seed"] == 2
    assert (len(swiss.pair()["pairings"]), swiss.byes()) == (1, {})
    assert "closed" in refused(register(api, swiss, "Rami", "Omar"), 409)


def test_registration_is_closed_unless_opened_and_tells_a_stranger_no_other_names(cup, api):
    swiss = cup("swiss", 1)
    assert "closed" in refused(register(api, swiss, "Rami", "Omar"), 409)
    ok(swiss.patch(registration=True))
    assert "Team 1" not in refused(register(api, swiss, "Rami", "North 1"), 400)


def test_singles_are_drawn_into_teams_and_both_keep_their_cards(cup, api):
    swiss = cup("swiss", 0, registration=True)
    singles = [ok(register(api, swiss, name), 201) for name in ("A", "B", "C", "D", "E")]
    drawn = ok(swiss.post("entries/draw/"))["results"]
    assert [entry["status"] for entry in drawn] == ["entered", "entered", "single"]
    assert drawn[-1]["players"] == ["E"]
    swiss.pair()
    for single in singles[:4]:
        card = ok(api.using(single["key"]).get(swiss.path + "card/"))
        assert single["name"] in card["entry"]["players"]
        assert swiss.hand(1, by=api.using(single["key"]), redeal=True).status_code == 201
    assert "two players" in refused(swiss.post("entries/draw/"), 400)


def test_a_team_that_checks_in_late_is_paired_from_the_next_round(cup):
    swiss = cup("swiss", 6, check_in=True)
    ok(swiss.post("entries/check-in/"))
    ok(swiss.delete(f"entries/{swiss.id(6)}/check-in/"))
    by_hand = {"pairings": [{"a": swiss.id(1), "b": swiss.id(6)}]}
    assert "Team 6 has not checked in" in refused(swiss.post("rounds/", by_hand), 400)
    swiss.play(1)
    assert swiss.delete(f"entries/{swiss.id(1)}/check-in/").status_code == 409
    ok(swiss.entry(6, "check-in"))
    swiss.pair()
    assert (swiss.seated(1), len(swiss.seated(2))) == ({1, 2, 3, 4}, 6)


def test_a_mixers_entry_may_have_a_name_which_no_partnership_takes(cup):
    mixer = cup("mixer", 3)
    entry = ok(mixer.post("entries/", {"name": "The Fox", "players": ["Rami"]}), 201)
    assert (entry["name"], entry["players"]) == ("The Fox", ["Rami"])
    match = ok(mixer.desk.get(f"matches/{mixer.pair()['pairings'][0]['match']}/"))
    assert match["sides"] == {"a": "", "b": ""}
