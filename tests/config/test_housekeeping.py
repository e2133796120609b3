from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from clubs.models import Club, Membership, Player
from config.tasks import clear_away
from scoring.models import Change

HAND = {"side": "a", "bid": 8, "tricks": 8}


@pytest.fixture
def match(api):
    players = ["Rami", "Lina", "Omar", "Dana"]
    return api.post("matches/", {"game": "tarneeb", "players": players}).json()


def survives(days):
    then = timezone.now() - timedelta(days=days)
    Club.objects.update(created_at=then)
    Change.objects.update(at=then)
    clear_away()
    return Club.objects.exists()


def test_an_empty_group_goes_after_a_month_and_takes_its_names_with_it(match):
    assert survives(29)
    assert not survives(31)
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "writes",
    [
        [("POST", "hands/", HAND)],
        [("POST", "hands/", HAND), ("DELETE", "hands/1/", None)],
        [("POST", "hands/", HAND), ("DELETE", "", None)],
        [("POST", "result/", {"totals": {"a": 44, "b": 20}})],
    ],
    ids=["a hand", "an undone hand", "a hand in a deleted match", "a result"],
)
def test_a_group_that_has_played_is_kept_for_ever(api, match, writes):
    for method, path, body in writes:
        host = api.using(match["host_key"])
        assert host.send(method, f"matches/{match['id']}/{path}", body).status_code < 300
    assert survives(3650)


def test_an_old_group_that_has_just_sat_down_again_is_kept(match):
    Club.objects.update(created_at=timezone.now() - timedelta(days=90))
    clear_away()
    assert Club.objects.exists()


def test_a_club_with_an_owner_is_kept_however_empty(club):
    assert survives(3650)


def test_a_row_of_any_other_model_keeps_a_group(match, member):
    member(Club.objects.get(), "scorer")
    assert survives(3650)
    Membership.objects.all().delete()
    assert not survives(3650)


def test_expired_sessions_go(db):
    for key, days in (("expired", -1), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    clear_away()
    assert [session.session_key for session in Session.objects.all()] == ["current"]
