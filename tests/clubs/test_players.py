import pytest

from clubs.models import MergedPlayer, Player, Team
from clubs.privacy.mask import without_name
from clubs.topics import access_topic
from scoring.models import Change, Match

CLUB = "clubs/cedar-club/"


@pytest.fixture
def desk(api, club, member):
    return api.using(member(club, "organiser").token)


def play(desk, *players, **details):
    body = {"game": "tarneeb", "club": "cedar-club", "players": players, **details}
    match = desk.post("matches/", body).json()
    desk.post(f"matches/{match['id']}/result/", {"totals": {"a": 41, "b": 20}})
    return f"matches/{match['id']}/"


def pk(name):
    return Player.objects.get(name=name).pk


def names(answer):
    return [each["name"] for each in answer.json()["results"]]


def merge(desk, drop, keep):
    return desk.post(f"{CLUB}players/{pk(drop)}/merge/", {"into": pk(keep)})


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Rami Haddad", " rami  HADDAD"),
        ("René", "Rene\u0301"),
        ("محمد", "مُحَمَّد"),
        ("عبد الله", "عبدالله"),
    ],
)
def test_one_name_typed_two_ways_is_one_player(desk, first, again):
    assert desk.post(f"{CLUB}players/", {"name": first}).status_code == 201
    assert desk.post(f"{CLUB}players/", {"name": again}).status_code == 409
    assert names(desk.get(f"{CLUB}players/")) == [first]


@pytest.mark.parametrize("name", ["", "\u200f", "a\x00", "x" * 81, None, ["Rami"]])
def test_a_player_needs_a_name_that_can_be_read(desk, name):
    assert desk.post(f"{CLUB}players/", {"name": name}).status_code == 400


def test_adding_an_archived_player_brings_them_back(desk):
    rami = desk.post(f"{CLUB}players/", {"name": "Rami"}).json()
    assert desk.patch(f"{CLUB}players/{rami['id']}/", {"archived": True}).json()["archived"]
    assert desk.post(f"{CLUB}players/", {"name": "rami"}).json() == rami


def test_a_new_name_shows_in_old_matches_but_cannot_be_anothers(desk):
    match, path = play(desk, "Ramy", "Lina", "Omar", "Dana"), f"{CLUB}players/{pk('Ramy')}/"
    assert "merge the two" in desk.patch(path, {"name": "lina"}).json()["detail"]
    desk.patch(path, {"name": "Rami"})
    assert desk.get(match).json()["players"] == ["Rami", "Lina", "Omar", "Dana"]


@pytest.mark.parametrize(
    ("search", "found"),
    [("احمد", "أَحْمَد علي"), ("على", "أَحْمَد علي"), ("rene", "René Aoun"), ("aoun REN", "René Aoun")],
)
def test_search_ignores_diacritics_and_the_forms_of_alef(desk, search, found):
    play(desk, "أَحْمَد علي", "René Aoun", "Omar", "Dana")
    assert names(desk.get(f"{CLUB}players/?search={search}")) == [found]
    assert found in names(desk.get(f"{CLUB}teams/?search={search}"))[0]


def test_the_public_cannot_find_a_hidden_player(api, club, desk, closed_streams):
    match = play(desk, "Rami", "Lina", "Omar", "Dana")
    desk.post(f"{CLUB}teams/", {"name": "Rami's Aces", "players": ["Rami", "Omar"]})
    with closed_streams() as topics:
        desk.patch(f"{CLUB}players/{pk('Rami')}/", {"hidden": True})
    assert topics == {access_topic(club.pk)}
    for path in ("players/", f"players/{pk('Rami')}/", "teams/"):
        assert "Rami" not in api.get(CLUB + path).text
        assert "Rami" in desk.get(CLUB + path).text
    for path in ("players/?search=rami", "teams/?search=rami"):
        assert names(api.get(CLUB + path)) == []
    assert "Rami" not in api.get(match).json()["players"]


def test_a_matchs_key_finds_no_hidden_player_from_another_table(api, desk):
    for name in ("Rami", "Widad"):
        desk.post(f"{CLUB}players/", {"name": name, "hidden": True})
    match = play(desk, "Rami", "Lina", "Omar", "Dana")
    scorer = api.using(Match.objects.get().key)
    for refused in (
        scorer.patch(match, {"players": ["Rami", "Widad", "Omar", "Dana"]}),
        scorer.post(f"{match}rematch/", {"kind": "losers_out", "newcomers": ["Widad", "Sami"]}),
    ):
        assert "Ask the organiser to enter Widad" in refused.json()["detail"]
    assert scorer.patch(match, {"players": ["Lina", "Rami", "Omar", "Sami"]}).status_code == 200


def test_nobody_takes_a_hidden_players_alias_for_a_name(desk):
    hidden = desk.post(f"{CLUB}players/", {"name": "Rami", "hidden": True}).json()["id"]
    lina, alias = desk.post(f"{CLUB}players/", {"name": "Lina"}).json()["id"], f"# {hidden}"
    match = {"game": "tarneeb", "club": "cedar-club", "players": [alias, "", "", ""]}
    for refused in (
        desk.post(f"{CLUB}players/", {"name": alias}),
        desk.patch(f"{CLUB}players/{lina}/", {"name": alias}),
        desk.post("matches/", match),
    ):
        assert "stands for a hidden player" in refused.json()["detail"]
    assert desk.post(f"{CLUB}players/", {"name": "#0"}).status_code == 201


class TestMerging:
    def test_matches_teams_and_history_go_to_the_player_kept(self, desk):
        play(desk, "Rami", "Lina", "Omar", "Dana")
        moved = play(desk, "Lina", "Omar", "Dana", "Ramy")
        left = play(desk, "Ramy", "Lina", "Nour", "Dana")
        desk.patch(left, {"players": ["Sami", "Lina", "Nour", "Dana"]})
        desk.post(f"{CLUB}teams/", {"name": "Cedars", "players": ["Ramy", "Omar"]})
        assert merge(desk, "Ramy", "Rami").json()["name"] == "Rami"

        assert not Player.objects.filter(name="Ramy").exists()
        assert desk.get(moved).json()["players"] == ["Lina", "Omar", "Dana", "Rami"]
        first, second, _third = Match.objects.order_by("pk")
        assert first.team_a == second.team_b
        assert (first.team_a.name, first.name_a, second.name_b) == ("Cedars",) * 3
        history = desk.get(f"{left}history/").json()["results"]
        assert (
            history[0]["after"]["players"][0] == history[-1]["before"]["players"][0] == pk("Rami")
        )

    def test_the_nights_table_counts_them_as_one(self, desk, catch_up):
        play(desk, "Rami", "Lina", "Omar", "Dana")
        play(desk, "Ramy", "Lina", "Nour", "Dana")
        catch_up()
        merge(desk, "Ramy", "Rami")
        catch_up()
        top = desk.get(f"{CLUB}night/").json()["rows"][0]
        assert (top["name"], top["won"]) == ("Rami", 2)

    @pytest.mark.parametrize("other", ["Lina", "Omar"])
    def test_two_who_sat_in_one_match_are_two_people(self, desk, other):
        match = play(desk, "Rami", "Lina", "Omar", "Dana", played_at="2024-10-25T19:00:00Z")
        refused = merge(desk, other, "Rami")
        assert refused.status_code == 409
        assert "25 Oct 2024" in refused.json()["detail"]
        assert (Player.objects.count(), Team.objects.count()) == (4, 2)
        desk.delete(match)
        assert merge(desk, other, "Rami").status_code == 200

    def test_the_old_names_go_on_finding_the_player_kept(self, desk):
        for name in ("Ramy", "Rammy", "Rami"):
            desk.post(f"{CLUB}players/", {"name": name})
        merge(desk, "Ramy", "Rammy"), merge(desk, "Rammy", "Rami")
        for name in ("ramy", "Rammy"):
            assert desk.get(play(desk, name, "Lina", "Omar", "Dana")).json()["players"][0] == "Rami"
        assert desk.post(f"{CLUB}teams/", {"players": ["Rami", "Ramy"]}).status_code == 400

        desk.post(f"{CLUB}players/", {"name": "Ramy"})
        assert desk.get(play(desk, "Ramy", "Rami", "", "")).json()["players"][0] == "Ramy"

    def test_anonymising_forgets_the_old_names(self, desk):
        for name in ("Ramy", "Rami"):
            desk.post(f"{CLUB}players/", {"name": name})
        merge(desk, "Ramy", "Rami")
        desk.post(f"{CLUB}players/{pk('Rami')}/anonymise/")
        assert "ramy" not in str(list(MergedPlayer.objects.values())).lower()

    def test_a_wish_to_be_hidden_outlives_the_merge(self, desk):
        desk.post(f"{CLUB}players/", {"name": "Rami"})
        desk.post(f"{CLUB}players/", {"name": "Ramy", "hidden": True})
        assert merge(desk, "Ramy", "Rami").json()["hidden"]

    def test_only_with_another_player_of_the_same_club(self, api, desk):
        desk.post(f"{CLUB}players/", {"name": "Rami"})
        api.post("matches/", {"game": "tarneeb", "players": ["Ramy", "", "", ""]})
        assert merge(desk, "Rami", "Rami").status_code == 400
        assert merge(desk, "Rami", "Ramy").status_code == 404
        assert merge(desk, "Ramy", "Rami").status_code == 404
        assert desk.post(f"{CLUB}players/{pk('Rami')}/merge/", {"into": 10**30}).status_code == 404


class TestAnonymising:
    def test_the_name_is_left_nowhere_and_no_result_changes(self, desk, catch_up):
        desk.post(f"{CLUB}teams/", {"name": "The Haddad Two", "players": ["Rami Haddad", "Omar"]})
        play(desk, "Rami Haddad", "Lina", "Omar", "Dana")
        left = play(desk, "Lina", "Rami Haddad", "Omar", "Dana", sides={"b": "rami's side"})
        desk.patch(left, {"players": ["Lina", "Sami", "Omar", "Dana"], "sides": {"b": "RAMI!"}})
        catch_up()
        before, rami = desk.get(f"{CLUB}night/").text, pk("Rami Haddad")
        assert desk.post(f"{CLUB}players/{rami}/anonymise/").json()["name"] == f"#{rami}"
        catch_up()

        stored = str([list(model.objects.values()) for model in (Player, Team)]).lower()
        stored += str(list(Match.objects.values("name_a", "name_b"))).lower()
        stored += str(list(Change.objects.values("before", "after"))).lower()
        assert "rami" not in stored
        assert "haddad" not in stored
        assert desk.get(f"{CLUB}night/").text == before.replace("Rami Haddad", f"#{rami}")

    def test_a_namesake_across_the_table_keeps_their_name(self, desk):
        play(desk, "Rami", "Rami Khoury", "Omar", "Dana", sides={"b": "Rami Khoury's"})
        desk.post(f"{CLUB}players/{pk('Rami')}/anonymise/")
        assert Match.objects.get().name_b == "Rami Khoury's"

    def test_it_works_when_someone_is_already_called_by_the_alias(self, desk):
        rami = desk.post(f"{CLUB}players/", {"name": "Rami"}).json()["id"]
        desk.post(f"{CLUB}players/", {"name": f"#{rami}"})
        for _twice in range(2):
            assert desk.post(f"{CLUB}players/{rami}/anonymise/").json()["name"] == f"#{rami}*"

    @pytest.mark.parametrize(
        ("text", "name", "cleaned"),
        [
            ("Rami Haddad & Lina Haddad", "Rami Haddad", "#7 & Lina Haddad"),
            ("rami's lot", "Rami Haddad", "#7's lot"),
            ("Ceramics", "Rami", "Ceramics"),
            ("عمر ورامي", "رَامي", "عمر #7"),
            ("فريق أحمَد", "احمد", "فريق #7"),
            ("عبدالله / سامي", "عبد الله", "#7 / سامي"),
            ("Team 🦊", "🦊", "Team #7"),
            ("", "Rami", ""),
        ],
    )
    def test_a_name_is_found_in_text_however_it_is_spelt(self, text, name, cleaned):
        assert without_name(text, name, "#7") == cleaned


class TestTeams:
    def test_a_pair_is_one_team_in_either_order(self, desk):
        made = desk.post(f"{CLUB}teams/", {"name": "Cedars", "players": ["Rami", "Omar"]}).json()
        assert desk.post(f"{CLUB}teams/", {"players": ["omar", "rami"]}).json() == made
        renaming = desk.post(f"{CLUB}teams/", {"name": "Pines", "players": ["Omar", "Rami"]})
        assert "already the team Cedars" in renaming.json()["detail"]

    @pytest.mark.parametrize("players", [[], ["Rami"], ["Rami", "rami"], ["a", "b", "c"]])
    def test_a_team_is_two_different_players(self, desk, players):
        assert desk.post(f"{CLUB}teams/", {"players": players}).status_code == 400
        assert not Player.objects.exists()

    def test_a_name_is_free_again_once_its_team_is_archived(self, desk):
        old = desk.post(f"{CLUB}teams/", {"name": "Cedars", "players": ["Rami", "Omar"]}).json()
        new = {"name": "CEDARS", "players": ["Lina", "Dana"]}
        assert desk.post(f"{CLUB}teams/", new).status_code == 409
        desk.patch(f"{CLUB}teams/{old['id']}/", {"archived": True})
        assert desk.post(f"{CLUB}teams/", new).status_code == 201

    def test_sides_follow_a_new_name_unless_they_have_their_own(self, desk):
        team = desk.post(f"{CLUB}teams/", {"name": "Cedars", "players": ["Rami", "Omar"]}).json()
        play(desk, "Rami", "Lina", "Omar", "Dana")
        play(desk, "Rami", "Lina", "Omar", "Dana", sides={"a": "Hosts"})
        desk.patch(f"{CLUB}teams/{team['id']}/", {"name": "Pines"})
        assert [match.name_a for match in Match.objects.order_by("pk")] == ["Pines", "Hosts"]
