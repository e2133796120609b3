import pytest
from django.core.cache import cache
from django.urls import URLResolver, get_resolver

from clubs.models import Account, Club
from config.serving.security import rate_limits
from config.serving.security.rate_limits import LIMITS, Limit

PASSWORD = "thirteen tricks"
SIGN_IN_DOORS = ["/sign-in/", "/admin/login/", "/api/v1/sign-in/"]


@pytest.fixture(autouse=True)
def limits_on(settings, db):
    settings.RATE_LIMITS = True
    cache.clear()


@pytest.fixture
def sign_in(client):
    Account.objects.create_superuser("rami", password=PASSWORD)

    def post(password, username="rami", door="/sign-in/", address="127.0.0.1"):
        kind = {"content_type": "application/json"} if door.startswith("/api/") else {}
        client.cookies.clear()
        form = {"username": username, "password": password}
        return client.post(door, form, REMOTE_ADDR=address, **kind)

    return post


@pytest.fixture
def two_matches(monkeypatch):
    limits = (Limit("match", 2, 3600, rate_limits.anonymous_address),)
    monkeypatch.setitem(LIMITS, "api:matches", limits)
    monkeypatch.setitem(LIMITS, "match-start", limits)


def test_every_limit_names_a_real_url():
    pages = get_resolver()
    names = set(pages.reverse_dict)
    for namespace, (_prefix, inner) in pages.namespace_dict.items():
        names |= {f"{namespace}:{name}" for name in inner.reverse_dict}
    assert set(LIMITS) - names == set()


@pytest.mark.parametrize("door", SIGN_IN_DOORS)
def test_ten_wrong_passwords_close_every_door_to_that_guesser(sign_in, door):
    spellings = ["rami", "RAMI", " rami ", "ｒami", "Rami"] * 2
    assert 429 not in [sign_in("a guess", name, door).status_code for name in spellings]
    for any_door in SIGN_IN_DOORS:
        refused = sign_in(PASSWORD, door=any_door)
        assert (refused.status_code, refused["Retry-After"]) == (429, "600")
        assert "too many tries" in refused.text
    assert sign_in(PASSWORD, address="192.168.1.9").status_code == 302
    assert sign_in("a guess", "lina").status_code != 429


@pytest.mark.parametrize("door", SIGN_IN_DOORS)
def test_signing_in_rightly_uses_nothing_up(sign_in, door):
    assert 429 not in [sign_in(PASSWORD, door=door).status_code for _ in range(12)]


def test_guesses_from_many_addresses_meet_the_accounts_own_limit(sign_in):
    door = "/api/v1/sign-in/"
    answers = [sign_in("a guess", door=door, address=f"10.0.0.{n}") for n in range(101)]
    assert [answer.status_code for answer in answers].index(429) == 100


def test_one_ipv6_subscriber_is_one_address():
    assert rate_limits.network_of("2001:db8::1") == rate_limits.network_of("2001:db8::ffff:2")
    assert rate_limits.network_of("2001:db8:0:1::1") != rate_limits.network_of("2001:db8::1")
    assert rate_limits.network_of("::ffff:192.0.2.7") == "192.0.2.7"


@pytest.mark.usefixtures("two_matches")
def test_anonymous_starts_share_a_limit_that_a_made_up_key_does_not_lift(api, client, club, member):
    game = {"game": "tarneeb"}
    match = api.post("matches/", game).json()
    assert client.post("/new/tarneeb/").status_code == 302
    assert api.using("made-up").post("matches/", game).status_code == 429
    assert client.post("/new/tarneeb/").status_code == 429
    assert Club.objects.exclude(host_key="").count() == 2

    hand = {"side": "a", "bid": 8, "tricks": 8}
    assert api.using(match["key"]).post(f"matches/{match['id']}/hands/", hand).status_code == 201
    assert api.using(member(club, "scorer").token).post("matches/", game).status_code == 201


@pytest.mark.usefixtures("two_matches")
def test_limits_can_be_turned_off_for_a_load_test(api, settings):
    settings.RATE_LIMITS = False
    assert {api.post("matches/", {"game": "tarneeb"}).status_code for _ in range(3)} == {201}


def test_a_hall_of_256_teams_at_one_address_stays_inside_the_limits():
    players = 512
    for name in ("sign-in", "sign-up", "match-start", "tournament-register"):
        for limit in LIMITS[name]:
            if limit.per in (rate_limits.address, rate_limits.anonymous_address):
                assert limit.most > players, name


def test_every_limit_is_on_a_route_that_exists():
    def names(patterns, space=""):
        for each in patterns:
            if isinstance(each, URLResolver):
                yield from names(
                    each.url_patterns, f"{each.namespace}:" if each.namespace else space
                )
            else:
                yield f"{space}{each.name}"

    assert set(LIMITS) - set(names(get_resolver().url_patterns)) == set()
