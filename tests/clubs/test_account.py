import io
import re

import pytest
from django.core.management import CommandError, call_command

from clubs.models import Account, ApiToken, Club, Membership
from clubs.services.tokens import issue_token
from clubs.topics import access_topic
from config.management.base import KabootCommand
from scoring.models import Change
from tests.clubs.conftest import PASSWORD

NEW = "queen-of-hearts"


@pytest.fixture
def mine(api, account):
    return api.using(issue_token(account=account))


def test_a_new_password_signs_other_browsers_out(account, browser_of):
    here, there = browser_of(account), browser_of(account)
    assert here.post("/account/password/", {"current": "x", "password": NEW}).status_code == 400
    here.post("/account/password/", {"current": PASSWORD, "password": NEW})
    assert (here.get("/account/").status_code, there.get("/account/").status_code) == (200, 302)


def test_a_token_alone_cannot_take_an_account_over(mine):
    assert mine.put("account/password/", {"password": NEW}).status_code == 400
    assert mine.put("account/email/", {"email": "x@example.org"}).status_code == 400
    assert mine.post("account/delete/", {}).status_code == 400
    changed = mine.put("account/email/", {"email": "x@example.org", "current": PASSWORD})
    assert changed.json()["email"] == "x@example.org"
    assert mine.put("account/password/", {"password": NEW, "current": PASSWORD}).status_code == 204
    assert Account.objects.get().check_password(NEW)


def test_a_token_is_shown_once_and_works_until_revoked(api, account, browser_of):
    client = browser_of(account)
    page = client.post("/account/", {"name": "Scoreboard"}, follow=True)
    assert page.redirect_chain == [("/account/", 302)]  # so a reload sends no form again
    token = re.search(r"kbt_\w+", page.text)[0]
    assert token not in client.get("/account/").text
    assert api.using(token).get("account/").status_code == 200
    revoke = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert "Revoke this token?" in client.post(revoke).text
    client.post(revoke, {"sure": 1})
    assert api.using(token).get("account/").status_code == 401


def test_a_program_revokes_only_its_own_tokens(api, club, owner, mine, closed_streams):
    theirs = api.using(owner.token)
    made = theirs.post("account/tokens/", {"name": "Scoreboard"}).json()
    assert made["token"] not in theirs.get("account/tokens/").text
    assert mine.delete(f"account/tokens/{made['id']}/").status_code == 404
    with closed_streams() as topics:
        assert theirs.delete(f"account/tokens/{made['id']}/").status_code == 204
    assert topics == {access_topic(club.pk)}


class TestDeleting:
    def test_a_club_with_no_other_member_goes_too(self, account, mine, browser_of):
        slug = mine.post("clubs/", {"name": "Pines"}).json()["slug"]
        mine.post(f"clubs/{slug}/players/", {"name": "Lina"})
        assert "Pines: 1 player" in mine.post("account/delete/?dry_run=true").json()["deletes"]
        client = browser_of(account)
        assert "1 player" in client.get("/account/delete/").text
        client.post("/account/delete/", {"password": PASSWORD})
        assert not Account.objects.exists()
        assert not Club.objects.exists()

    def test_a_club_with_others_is_never_left_ownerless(self, account, club, member, mine):
        Membership.objects.create(club=club, account=account, role="owner")
        member(club, "scorer")
        refused = mine.post("account/delete/", {"current": PASSWORD})
        assert refused.status_code == 409
        assert "only owner of Cedar Club" in refused.json()["detail"]

    def test_what_it_entered_stays_without_its_name(self, account, club, owner, mine):
        Membership.objects.create(club=club, account=account, role="scorer")
        mine.post("matches/", {"game": "tarneeb", "club": club.slug})
        assert mine.post("account/delete/", {"current": PASSWORD}).status_code == 204
        assert Change.objects.get().account is None


class TestPasswordCommand:
    @pytest.fixture
    def kaboot_password(self, db, monkeypatch):
        monkeypatch.setattr(KabootCommand, "migrate", lambda self: None)

        def run(*arguments, typed=NEW):
            monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n"))
            call_command("password", *arguments, stdout=(output := io.StringIO()))
            return output.getvalue().strip()

        return run

    def test_it_sets_a_password(self, kaboot_password, account):
        with pytest.raises(CommandError, match="too short"):
            kaboot_password("rami", typed="abc")
        kaboot_password("Rami")
        assert Account.objects.get().check_password(NEW)

    def test_it_makes_an_account_only_when_told_to(self, kaboot_password):
        with pytest.raises(CommandError, match="--create"):
            kaboot_password("lina")
        kaboot_password("lina", "--create")
        assert Account.objects.get(username="lina").check_password(NEW)

    def test_its_link_lets_the_owner_choose(self, kaboot_password, client):
        client.post(kaboot_password("lina", "--create", "--link"), {"password": NEW})
        assert client.get("/account/").status_code == 200
