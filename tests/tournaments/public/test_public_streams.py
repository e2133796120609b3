import json
import re

import pytest
from django.test import RequestFactory

from clubs.access import Actor
from clubs.services.players import edit_player
from core.errors import NotFound
from tests.tournaments.events import DESK, make_night
from tests.tournaments.public.reader import source, stream, words
from tournaments import services
from tournaments.feeds.public import club_feed
from tournaments.topics import scores_topic, tournament_topic


def scores(feed):
    return json.loads(re.search(r'json">(.*)</script>', feed.render().data)[1])


def layout(night, path):
    return re.search(r'data-layout="(\w+)"', source(night, path))[1]


def test_only_the_pairings_and_the_projector_hear_a_hand(club):
    night = make_night(club, size=4)
    hands = scores_topic(night.tournament.pk)
    pages = ["standings", "crosstable", "bracket", "pairings", "projector"]
    assert [p for p in pages if hands in stream(night, f"page={p}").topics] == pages[3:]
    with pytest.raises(NotFound):
        stream(night, "page=nothing")


@pytest.mark.parametrize("page", ["pairings", "projector"])
def test_a_hand_is_sent_as_bare_scores_that_fit_the_page(club, page, django_assert_num_queries):
    night = make_night(club, size=4).pair().catch_up()
    before = layout(night, f"{page}/")
    feed = stream(night, f"page={page}")
    assert scores(feed)["tables"] == [["ready", ""], ["ready", ""]]
    night.hand(night.tables[0], bid=9, tricks=6)
    with django_assert_num_queries(2):
        assert scores(feed)["tables"] == [["playing", "", -9, 7], ["ready", ""]]
    assert scores(feed)["layout"] == before
    assert "Team 1" not in feed.render().data


def test_the_pairings_are_fetched_again_for_a_name_or_a_round_but_not_a_result(club):
    night = make_night(club, size=4).pair()
    feed, first = stream(night, "page=pairings"), layout(night, "pairings/")
    night.finish_round()
    assert scores(feed)["layout"] == first
    edit_player(club=club, player_id=night.entry(1).first_id, hidden=True, by=DESK)
    renamed = scores(feed)["layout"]
    night.pair()
    assert len({first, renamed, scores(feed)["layout"]}) == 3
    assert scores(feed)["layout"] == layout(night, "pairings/")


def test_a_draft_or_a_round_taken_back_sends_no_tables(club):
    night = make_night(club, size=4).play(1).pair(draft=True)
    assert scores(stream(night, "page=pairings&round=2"))["tables"] == []


def test_members_and_visitors_never_share_a_rendering(club):
    night = make_night(club, size=4).play(1)
    edit_player(club=club, player_id=night.entry(1).first_id, hidden=True, by=DESK)
    inside, outside = stream(night, "page=standings", DESK), stream(night, "page=standings")
    assert inside != outside
    assert "North 1" in inside.render().data
    assert "North 1" not in outside.render().data


def test_the_standings_come_with_the_announcements(club):
    night = make_night(club, size=4).play(1)
    feed = stream(night, "page=standings")
    services.announce(tournament=night.tournament, text="Tea <b>now", by=DESK)
    assert re.search("Announcement Tea <b>now .* 1 Team 1", words(feed.render().data))


def test_a_clubs_list_follows_its_tournaments(club):
    night = make_night(club, size=4)
    feed = club_feed(RequestFactory().get("/"), Actor(), club.slug)
    night.pair()
    assert tournament_topic(night.tournament.pk) in feed.topics
    assert "Under way Thursday Cup" in words(feed.render().data)
