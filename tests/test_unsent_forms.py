"""A form that arrives after its session has ended is kept, and the page says why."""

import pytest
from django.test import Client

from tests.pages import OpenPage
from tests.tournaments.events import make_night

pytestmark = pytest.mark.django_db
PASSWORD = "seven-of-spades"


@pytest.fixture
def organiser(client, club, member):
    account = member(club, "organiser")
    account.set_password(PASSWORD)
    account.save()
    client.force_login(account)
    return account


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_form_outlives_its_session_and_a_mistyped_password(client, club, organiser, visibility):
    club.visibility = visibility
    club.save()
    night = make_night(club)
    settings = OpenPage(client, f"/t/{night.id}/desk/settings/")
    client.logout()

    refused = settings.save(venue="The roof & <terrace>")
    assert "You are signed out" in refused.text
    to_sign_in = OpenPage(client, "", refused, having="unsent")
    page = to_sign_in.save()
    assert page.status_code == 200
    for password in ("mistyped", PASSWORD):
        sign_in = OpenPage(client, to_sign_in.url, page, having="unsent")
        page = sign_in.save(username=organiser.username, password=password)
    assert night.tournament.venue == ""

    assert OpenPage(client, "", page, having="again").save().status_code == 302
    assert night.tournament.venue == "The roof & <terrace>"


def test_a_page_that_takes_an_account_keeps_its_form_but_no_password(client):
    page = client.post("/account/email/", {"email": "rami@example.org", "password": PASSWORD})
    kept = OpenPage(client, "", page, having="unsent").values["unsent"]
    assert kept == "email=rami%40example.org"
    assert PASSWORD not in page.text


def test_the_desk_is_told_why_and_where_to_sign_in(client, club):
    address = f"/t/{make_night(club).id}/desk/announcements/"
    notice = client.post(address, {"text": "Tea"}, headers={"HX-Request": "true"})
    assert notice.status_code == 403
    assert "You are signed out" in notice.text
    assert 'href="/sign-in/"' in notice.text


def test_a_form_with_an_old_token_can_be_sent_again_only_from_kaboots_own_page(club, organiser):
    night, browser = make_night(club), Client(enforce_csrf_checks=True)
    browser.force_login(organiser)
    address, sent = f"/t/{night.id}/desk/announcements/", {"text": "Tea is ready"}

    foreign = browser.post(address, sent, headers={"Origin": "http://elsewhere.example"})
    assert "Tea is ready" not in foreign.text

    page = browser.post(address, sent, headers={"Origin": "http://testserver"})
    assert not night.tournament.announcements.exists()
    OpenPage(browser, "", page, having="again").save()
    assert night.tournament.announcements.get().text == "Tea is ready"
