import pytest

from clubs.models import Club, Player, Team
from clubs.topics import access_topic
from scoring.models import Change, Hand, Match

CLUB = "clubs/cedar-club/"


@pytest.fixture
def mine(api, owner):
    return api.using(owner.token)


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("Café du Port", "cafe-du-port"),
        ("نادي الأرز", "nadi-alarz"),
        ("شَبَاب ٢٠٢٥", "shbab-2025"),
        ("♠♥♦♣", "club"),
        ("_x_", "x"),
    ],
)
def test_a_slug_is_ascii_whatever_the_name(mine, name, slug):
    made = mine.post("clubs/", {"name": name})
    assert (made.status_code, made.json()["slug"], made.json()["role"]) == (201, slug, "owner")
    assert mine.client.get(made.json()["url"]).status_code == 200


def test_two_clubs_may_share_a_name(mine):
    assert mine.post("clubs/", {"name": "Cedar Club"}).json()["slug"].startswith("cedar-club-")


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_a_club_that_is_not_public_cannot_be_guessed_or_listed(api, mine, visibility):
    slug = mine.post("clubs/", {"name": "Pines", "visibility": visibility}).json()["slug"]
    assert len(slug) == 16
    assert "pines" not in slug
    assert [club["slug"] for club in api.get("clubs/").json()["results"]] == ["cedar-club"]
    assert api.get(f"clubs/{slug}/").status_code == (404 if visibility == "private" else 200)


@pytest.mark.parametrize(
    "body",
    [{}, {"name": "\u200f"}, {"name": "a", "visibility": "x"}, {"name": "a", "time_zone": "../x"}],
)
def test_a_bad_club_is_refused(mine, body):
    assert mine.post("clubs/", body).status_code == 400


def test_a_club_needs_an_account(api):
    assert api.post("clubs/", {"name": "Pines"}).status_code == 401
    assert api.using("a-key").post("clubs/", {"name": "Pines"}).status_code == 403


def test_going_private_closes_the_streams_and_the_door(api, club, mine, closed_streams):
    with closed_streams() as topics:
        mine.patch(CLUB, {"visibility": "private"})
    assert topics == {access_topic(club.pk)}
    assert (api.get(CLUB).status_code, mine.get(CLUB).status_code) == (404, 200)


def test_going_unlisted_gives_up_the_known_address(api, mine):
    slug = mine.patch(CLUB, {"visibility": "unlisted"}).json()["slug"]
    assert api.get(CLUB).status_code == 404
    assert mine.patch(f"clubs/{slug}/", {"slug": "easy"}).status_code == 400
    assert mine.patch(f"clubs/{slug}/", {"name": "Pines"}).json()["slug"] == slug
    public = mine.patch(f"clubs/{slug}/", {"visibility": "public", "slug": "Pines"})
    assert public.json()["slug"] == "pines"


def test_an_address_must_be_free_and_ascii(mine):
    Club.objects.create(slug="taken")
    assert mine.patch(CLUB, {"slug": "taken"}).status_code == 409
    assert mine.patch(CLUB, {"slug": "أرز"}).status_code == 400


def test_a_host_can_name_a_group_but_not_publish_it(api):
    match = api.post("matches/", {"game": "tarneeb"}).json()
    host, path = api.using(match["host_key"]), f"clubs/{match['club']}/"
    assert host.patch(path, {"name": "Thursdays"}).json()["name"] == "Thursdays"
    assert host.patch(path, {"visibility": "public"}).status_code == 409
    assert host.post(f"{path}invitations/", {"role": "owner"}).status_code == 409


def test_the_settings_page_saves_and_keeps_what_was_typed(browser_of, owner):
    client, page = browser_of(owner), "/c/cedar-club/settings/"
    form = {"name": "Pines", "visibility": "public", "slug": "no good", "time_zone": "Asia/Amman"}
    assert 'value="Pines"' in client.post(page, form).text
    assert client.post(page, form | {"slug": "pines"}).url == "/c/pines/settings/"
    assert Club.objects.values_list("name", "time_zone").get() == ("Pines", "Asia/Amman")


class TestDefaultRules:
    def test_new_matches_start_from_them_and_old_ones_keep_theirs(self, mine):
        start = {"game": "tarneeb", "club": "cedar-club"}
        old = mine.post("matches/", start).json()
        changed = mine.patch(f"{CLUB}rules/tarneeb/", {"rules": {"target": 61}})
        assert changed.json() == mine.get(f"{CLUB}rules/tarneeb/").json()
        assert mine.post("matches/", start).json()["rules"]["target"] == 61
        assert mine.get(f"matches/{old['id']}/").json()["rules"] == old["rules"]

    @pytest.mark.parametrize(
        "body",
        [{"rules": {"target": 0}}, {"rules": {"x": 1}}, {"rules": {"\ud800": 1}}, {"preset": "x"}],
    )
    def test_bad_ones_are_refused(self, mine, body):
        assert mine.patch(f"{CLUB}rules/tarneeb/", body).status_code == 400
        assert Club.objects.get().default_rules == {}

    def test_the_page_sets_them(self, browser_of, owner, mine):
        rules = mine.get(f"{CLUB}rules/tarneeb/").json()["rules"] | {"target": 51}
        form = {f"tarneeb-{name}": value for name, value in rules.items() if value is not None}
        browser_of(owner).post("/c/cedar-club/rules/", form | {"tarneeb-preset": "custom"})
        assert Club.objects.get().default_rules["tarneeb"] == rules


class TestDeleting:
    @pytest.fixture(autouse=True)
    def history(self, mine):
        players = ["Rami", "Lina", "Omar", "Dana"]
        match = mine.post("matches/", {"game": "tarneeb", "club": "cedar-club", "players": players})
        mine.post(f"matches/{match.json()['id']}/hands/", {"side": "a", "bid": 7, "tricks": 8})

    def test_the_page_warns_and_asks_for_the_name(self, browser_of, owner):
        client, page = browser_of(owner), "/c/cedar-club/delete/"
        warning = client.get(page).text
        assert "1 match, with its hands" in warning
        assert "4 players" in warning
        assert client.post(page, {"name": "Pines"}).status_code == 400
        assert client.post(page, {"name": "cedar club"}).url == "/"
        assert not any(m.objects.exists() for m in (Club, Player, Team, Match, Hand, Change))

    def test_a_program_can_ask_first(self, club, mine, closed_streams):
        assert "4 players" in mine.delete(f"{CLUB}?dry_run=true").json()["deletes"]
        with closed_streams() as topics:
            assert mine.delete(CLUB).status_code == 204
        assert topics == {access_topic(club.pk)}
        assert mine.get(CLUB).status_code == 404
