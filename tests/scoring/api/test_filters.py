"""A bot that follows a club's matches."""

from datetime import timedelta

import pytest
from django.db.models import F

from clubs.models import Player
from scoring.models import Change
from tests.tournaments.events import make_night

LIST = "clubs/cedar-club/matches/"


@pytest.fixture
def owner(api, club, member):
    return api.using(token := member(club, "owner").token), token


@pytest.fixture
def start(new_table, owner):
    return lambda **body: new_table(owner[1], club="cedar-club", **body)


def time_passes():
    Change.objects.update(at=F("at") - timedelta(minutes=1))


def ids(answer):
    assert answer.status_code == 200, answer.json()
    return [match["id"] for match in answer.json()["results"]]


def test_filters_narrow_the_list_and_combine(api, start):
    won, playing = start(), start(players=["Huda", "Lina", "Omar", "Dana"])
    turub = start(game="arbaa_turub")
    won.win()
    rami = Player.objects.get(name="Rami").pk
    assert ids(api.get(f"{LIST}?game=arbaa_turub")) == [turub.id]
    assert ids(api.get(f"{LIST}?status=finished")) == [won.id]
    assert ids(api.get(f"{LIST}?player={rami}")) == [turub.id, won.id]
    assert ids(api.get(f"{LIST}?player=huda")) == [playing.id]
    assert ids(api.get(f"{LIST}?player=Lina&game=tarneeb&status=playing")) == [playing.id]
    assert ids(api.get(f"{LIST}?tournament=none")) == []


@pytest.mark.parametrize(
    "query", ["game=chess", "status=over", "since=yesterday", "player=Nobody", f"player={10**30}"]
)
def test_a_filter_that_means_nothing_is_refused_and_not_ignored(api, club, query):
    assert api.get(f"{LIST}?{query}").status_code == 400


def test_only_members_can_pick_out_a_hidden_players_matches(api, owner, start):
    table = start()
    Player.objects.filter(name="Rami").update(hidden=True)
    for asked in ("Rami", Player.objects.get(name="Rami").pk):
        assert api.get(f"{LIST}?player={asked}").json() == api.get(f"{LIST}?player=Nobody").json()
        assert ids(owner[0].get(f"{LIST}?player={asked}")) == [table.id]


def test_since_tells_what_was_started_scored_deleted_and_brought_back(api, owner, start):
    _untouched, scored, deleted, restored = (start() for _ in range(4))
    owner[0].delete(restored.path)
    time_passes()
    first = api.get(LIST).json()
    assert "deleted" not in first
    assert ids(api.get(f"{LIST}?since={first['since']}")) == []

    scored.hand("a", 7, 7)
    owner[0].delete(deleted.path)
    owner[0].post(f"{restored.path}restore/")
    new = start()
    news = api.get(f"{LIST}?since={first['since']}")
    assert set(ids(news)) == {scored.id, restored.id, new.id}
    assert news.json()["deleted"] == [deleted.id]
    time_passes()
    quiet = api.get(f"{LIST}?since={news.json()['since']}").json()
    assert (quiet["results"], quiet["deleted"]) == ([], [])


def test_since_tells_of_the_matches_that_went_with_their_tournament(api, club, owner):
    night = make_night(club, "knockout", 4).pair()
    before = api.get(f"{LIST}?tournament={night.id}")
    assert owner[0].delete(f"tournaments/{night.id}/").status_code == 204
    deleted = api.get(f"{LIST}?since={before.json()['since']}").json()["deleted"]
    assert (len(deleted), set(deleted)) == (2, set(ids(before)))
