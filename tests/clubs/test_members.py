import pytest
from django.utils import timezone

from clubs.models import Invitation, Membership
from clubs.services.tokens import issue_token
from clubs.topics import access_topic
from tests.clubs.conftest import PASSWORD

CLUB = "clubs/cedar-club/"


@pytest.fixture
def mine(api, owner):
    return api.using(owner.token)


@pytest.fixture
def guest(api, account):
    return api.using(issue_token(account=account))


def invite(api, role):
    return api.post(f"{CLUB}invitations/", {"role": role}).json()


def accept(api, invitation):
    return api.post(f"invitations/{invitation['key']}/accept/")


def path_of(account):
    return f"{CLUB}members/{account.memberships.get().pk}/"


def test_a_link_lets_one_person_in(mine, guest):
    invitation = invite(mine, "organiser")
    assert accept(guest, invitation).json()["role"] == "organiser"
    assert accept(guest, invitation).status_code == 404


def test_an_owner_trying_their_own_link_neither_spends_it_nor_steps_down(mine, guest):
    invitation = invite(mine, "scorer")
    assert accept(mine, invitation).json()["role"] == "owner"
    assert accept(guest, invitation).json()["role"] == "scorer"


def test_an_expired_or_revoked_link_is_refused(mine, guest):
    revoked, expired = invite(mine, "scorer"), invite(mine, "scorer")
    assert mine.delete(f"{CLUB}invitations/{revoked['id']}/").status_code == 204
    assert accept(guest, revoked).status_code == 404
    Invitation.objects.update(expires_at=timezone.now())
    assert accept(guest, expired).status_code == 404


def test_an_invited_newcomer_signs_up_where_others_cannot(client, club, mine, settings):
    settings.SIGNUP = "invite"
    mine.patch(CLUB, {"visibility": "private"})
    invitation = invite(mine, "scorer")
    sign_up = f"/sign-up/?invitation={invitation['key']}"
    assert sign_up in client.get(invitation["url"]).text
    landed = client.post(sign_up, {"username": "lina", "password": PASSWORD}, follow=True)
    assert landed.status_code == 200
    assert club.memberships.get(account__username="lina").role == "scorer"


def test_an_organiser_has_a_say_over_scorers_only(api, club, member, owner, mine, browser_of):
    organiser = member(club, "organiser")
    desk, owners_link = api.using(organiser.token), invite(mine, "owner")
    assert desk.post(f"{CLUB}invitations/", {"role": "organiser"}).status_code == 403
    scorers_link = invite(desk, "scorer")
    assert desk.get(f"{CLUB}invitations/").json()["results"] == [scorers_link]
    assert owners_link["key"] not in browser_of(organiser).get("/c/cedar-club/members/").text
    assert desk.delete(f"{CLUB}invitations/{owners_link['id']}/").status_code == 404
    assert desk.delete(path_of(owner)).status_code == 403
    assert desk.put(path_of(organiser), {"role": "owner"}).status_code == 403
    assert desk.delete(path_of(member(club, "scorer"))).status_code == 204


def test_the_last_owner_can_neither_leave_nor_step_down(club, member, owner, mine):
    assert mine.delete(path_of(owner)).status_code == 409
    assert mine.put(path_of(owner), {"role": "scorer"}).status_code == 409
    mine.put(path_of(member(club, "scorer")), {"role": "owner"})
    assert mine.delete(path_of(owner)).status_code == 204


def test_whoever_is_removed_loses_streams_and_links(api, club, member, mine, closed_streams):
    other = member(club, "owner")
    way_back = invite(api.using(other.token), "owner")
    with closed_streams() as topics:
        mine.delete(path_of(other))
    assert topics == {access_topic(club.pk)}
    assert accept(api.using(other.token), way_back).status_code == 404


def test_the_page_invites_changes_and_removes(club, owner, account, browser_of):
    mine, theirs, page = browser_of(owner), browser_of(account), "/c/cedar-club/members/"
    shown = mine.post("/c/cedar-club/invitations/", {"role": "scorer"}, follow=True).text
    link = Invitation.objects.get().get_absolute_url()
    assert link in shown
    theirs.post(link)
    joined = Membership.objects.get(account=account).pk
    mine.post(f"{page}{joined}/role/", {"role": "organiser"})
    assert Membership.objects.get(pk=joined).role == "organiser"
    assert "Remove \u2068" in mine.post(f"{page}{joined}/remove/").text
    assert "Leave \u2068Cedar Club" in theirs.post(f"{page}{joined}/remove/").text
    assert theirs.post(f"{page}{joined}/remove/", {"sure": 1}).url == "/"
    alone = mine.post(f"{page}{club.memberships.get().pk}/remove/", follow=True)
    assert "A club needs an owner" in alone.text
