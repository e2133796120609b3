import re

import pytest
from django.test import Client

from clubs.models import Account, Club, Membership
from scoring.models import Match
from tests.clubs.conftest import PASSWORD

pytestmark = pytest.mark.django_db
LINA = {"username": "lina", "password": PASSWORD}
RAMI = {"username": "rami", "password": PASSWORD}


def host_a_card_night(client):
    client.post("/new/tarneeb/")
    return Match.objects.latest("pk")


def test_a_newcomer_goes_from_the_home_page_to_a_club_of_their_own(client):
    assert "/clubs/new/" in client.get("/").text
    sign_up = client.get("/clubs/new/").url
    assert client.post(sign_up, LINA).url == "/clubs/new/"
    form = {"name": "Cedar Club", "visibility": "public", "time_zone": "Asia/Beirut"}
    assert "Your club is ready" in client.post("/clubs/new/", form, follow=True).text
    member = Membership.objects.get()
    assert (member.account.username, member.role) == ("lina", "owner")
    assert (member.club.slug, member.club.time_zone) == ("cedar-club", "Asia/Beirut")


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"username": "RAMI"}, "is taken"),
        ({"username": "two words"}, "valid username"),
        ({"username": "nul\x00"}, "Null characters"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why(client, account, form, words):
    answer = client.post("/sign-up/", LINA | form)
    assert answer.status_code == 400
    assert words in answer.text
    assert Account.objects.count() == 1


def test_a_username_may_be_arabic(client):
    client.post("/sign-up/", LINA | {"username": "لينا"})
    assert Client().post("/sign-in/", LINA | {"username": "لينا"}).status_code == 302


def test_a_phones_capital_letter_does_not_keep_anyone_out(client, account):
    assert client.post("/sign-in/", RAMI | {"username": "Rami "}).status_code == 302
    assert client.get("/account/").status_code == 200


def test_a_wrong_password_and_an_unknown_name_get_the_same_words(client, account):
    for form in (RAMI | {"password": "wrong"}, LINA):
        assert "do not match" in client.post("/sign-in/", form).text


def test_a_deactivated_account_cannot_sign_in(client, account):
    Account.objects.update(is_active=False)
    assert client.post("/sign-in/", RAMI).status_code == 400


@pytest.mark.parametrize("to", ["https://example.org/", "//example.org", "/\\example.org", "a"])
def test_signing_in_never_leads_to_another_site(client, account, to):
    assert client.post("/sign-in/", RAMI, query_params={"next": to}).url == "/"


@pytest.mark.parametrize(("path", "form"), [("/sign-up/", LINA), ("/sign-in/", RAMI)])
def test_signing_up_or_in_claims_the_card_night_with_its_history(client, account, path, form):
    match = host_a_card_night(client)
    host_link = f"/c/{match.club.slug}/key/{match.club.host_key}/"
    client.post(path, form)
    club = Club.objects.get()
    assert club.is_claimed
    assert club.memberships.get(role="owner").account.username == form["username"]
    assert list(club.matches.all()) == [match]
    assert Client().get(host_link).status_code == 403


def test_a_guest_can_sign_in_without_taking_the_hosts_card_night(client, account):
    host_a_card_night(client)
    assert "card night in my account" in client.get("/sign-in/").text
    client.post("/sign-in/", RAMI | {"asked": "1"})
    club = Club.objects.get()
    assert not club.is_claimed
    client.post(f"/c/{club.slug}/claim/")
    assert club.memberships.get().account == account


def test_the_keyring_survives_signing_in_even_over_another_account(client, account):
    match = host_a_card_night(Client())
    client.get(match.key_url)
    client.post("/sign-up/", LINA)
    client.post("/sign-in/", RAMI)
    assert client.session["keys"] == [match.key]


def test_signing_out_leaves_only_the_keys_to_unclaimed_groups(browser_of, account):
    client = browser_of(account)
    client.get(host_a_card_night(Client()).key_url)
    own = host_a_card_night(client)
    client.post("/sign-out/")
    assert client.get("/account/").status_code == 302
    assert client.session["keys"] == [own.club.host_key]


def test_by_invitation_only_nobody_signs_up_without_one(client, api, settings):
    settings.SIGNUP = "invite"
    assert "kaboot password --create" in client.get("/sign-up/").text
    assert client.post("/sign-up/", LINA).status_code == 403
    assert api.post("sign-up/", LINA).status_code == 401
    assert api.post("sign-up/", LINA | {"invitation": "guess"}).status_code == 404
    assert not Account.objects.exists()


def test_a_program_signs_up_with_a_host_key_and_owns_the_group(api):
    match = api.post("matches/", {"game": "tarneeb"}).json()
    answer = api.using(match["host_key"]).post("sign-up/", LINA).json()
    assert [(club["slug"], club["role"]) for club in answer["clubs"]] == [(match["club"], "owner")]
    token = api.post("sign-in/", LINA).json()["token"]
    assert api.using(token).get("account/").json()["username"] == "lina"


def test_a_group_is_claimed_only_with_its_host_key_and_only_once(api, owner):
    match = api.post("matches/", {"game": "tarneeb"}).json()
    path, mine = f"clubs/{match['club']}/claim/", api.using(owner.token)
    assert mine.post(path, {"host_key": match["key"]}).status_code == 403
    assert mine.post(path, {"host_key": match["host_key"]}).json()["role"] == "owner"
    assert mine.post(path, {"host_key": match["host_key"]}).status_code == 403


class TestForgottenPassword:
    @pytest.fixture
    def mail(self, settings, mailoutbox):
        settings.EMAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://cards.example.org"
        return mailoutbox

    def test_the_mailed_link_works_once(self, client, account, mail):
        client.post("/password/", {"email": "Rami@example.org"}, headers={"Host": "other.test"})
        path = re.search(r"https://cards\.example\.org(\S+)", mail[0].body)[1]
        assert client.post(path, {"password": "short"}).status_code == 400
        assert client.post(path, {"password": "queen-of-hearts"}).url == "/"
        assert Account.objects.get().check_password("queen-of-hearts")
        assert Client().get(path).status_code == 404

    def test_a_program_can_do_the_same(self, api, account, mail):
        assert api.post("password-reset/", {"email": "rami@example.org"}).status_code == 204
        code = re.search(r"/password/(\S+)/", mail[0].body)[1]
        api.post(f"password-reset/{code}/", {"password": "queen-of-hearts"})
        assert Account.objects.get().check_password("queen-of-hearts")

    def test_an_unknown_address_gets_the_same_answer_and_no_mail(self, client, mail):
        assert client.post("/password/", {"email": "nobody@example.org"}).url == "/sign-in/"
        assert mail == []

    def test_without_mail_the_page_names_the_command(self, client, api):
        assert "kaboot password USERNAME" in client.get("/password/").text
        assert api.post("password-reset/", {"email": "rami@example.org"}).status_code == 409

    @pytest.mark.parametrize("code", ["1-guess", "x", "9" * 5000 + "-a"], ids=range(3))
    def test_a_made_up_link_is_refused(self, client, account, code):
        assert client.get(f"/password/{code}/").status_code == 404
