"""The feed that a calendar subscribes to, read back as a calendar would."""

import html
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from clubs.models import Club, Player
from tests.tournaments.events import DESK, make_night
from tournaments import services

BEIRUT = ZoneInfo("Asia/Beirut")
OPENING = datetime(2027, 3, 18, 20, tzinfo=BEIRUT)  # ten days before summer time


@pytest.fixture
def league(club):
    club.time_zone = BEIRUT.key
    club.save()
    options = {"schedule": "fixtures", "starts_at": OPENING, "venue": "Hall, upstairs"}
    return make_night(club, "round_robin", 4, **options).pair()


@pytest.fixture
def desk(api, club, member):
    return api.using(member(club, "organiser").token)


@pytest.fixture
def events(api, league):
    def read(query="", of=league):
        answer = api.get(f"tournaments/{of.id}/calendar.ics{query}")
        assert answer["Content-Type"] == "text/calendar; charset=utf-8"
        return {str(event["uid"]): event for event in Calendar.from_ical(answer.content).events}

    return read


def test_a_teams_fixtures_are_at_eight_on_both_sides_of_the_change_of_clocks(league, events):
    own = events(f"?entry={league.entry(1).pk}").values()
    assert [f"{each.start.astimezone(BEIRUT):%d %H:%M}" for each in own] == [
        "18 20:00",
        "25 20:00",
        "01 20:00",
    ]
    assert [each.start.astimezone(UTC).hour for each in own] == [18, 18, 17]
    assert next(iter(own))["summary"] == "Team 1 against Team 4"
    assert {str(each["location"]) for each in own} == {"Hall, upstairs"}
    assert len(events()) == 6


def test_a_moved_fixture_is_the_same_event_in_a_later_version(league, events, desk):
    before = events()
    moved = {"starts_at": "2027-05-01T19:30:00+03:00", "venue": "Café"}
    desk.patch(f"tournaments/{league.id}/rounds/2/tables/1/", moved)
    after = events()
    assert after.keys() == before.keys()
    (event,) = (after[uid] for uid in after if after[uid].start != before[uid].start)
    assert (event.start, event["location"]) == (datetime(2027, 5, 1, 16, 30, tzinfo=UTC), "Café")
    assert sorted(each["sequence"] for each in after.values()) == [0, 0, 0, 0, 0, 1]


def test_a_withdrawn_teams_fixtures_are_cancelled(league, events, desk):
    desk.post(f"tournaments/{league.id}/entries/{league.entry(4).pk}/withdraw/")
    cancelled = [each["summary"] for each in events().values() if each["status"] == "CANCELLED"]
    assert len(cancelled) == 3
    assert all("Team 4" in summary for summary in cancelled)


def test_names_stay_text_and_hidden_ones_stay_hidden(league, events, desk):
    entries = f"tournaments/{league.id}/entries/"
    desk.patch(f"{entries}{league.entry(1).pk}/", {"name": "END:VEVENT; a,b"})
    desk.patch(f"{entries}{league.entry(4).pk}/", {"name": ""})
    Player.objects.filter(name="North 4").update(hidden=True)
    summary = next(iter(events().values()))["summary"]
    assert summary.startswith("END:VEVENT; a,b against ")
    assert ("South 4" in summary, "North 4" in summary) == (True, False)
    assert "ضد" in next(iter(events("?lang=ar").values()))["summary"]


def test_an_evening_is_one_event(club, events):
    (event,) = events(of=make_night(club, starts_at=OPENING).pair()).values()
    assert (event["summary"], event.start) == ("Thursday Cup", OPENING)


def test_a_private_feed_opens_by_its_code_until_the_card_is_replaced(api, client, league):
    Club.objects.update(visibility="private")
    entry = league.entry(1)
    client.get(entry.card_url)
    page = client.get(f"/t/{league.id}/calendar/?entry={entry.pk}").text
    feed = html.unescape(re.search(r'href="/api/v1/([^"]+)', page)[1])
    assert entry.key not in page
    assert api.get(feed).text.count("BEGIN:VEVENT") == 3
    assert api.get(f"{feed}0").status_code == 404
    services.replace_key(entry=entry, by=DESK)
    assert api.get(feed).status_code == 404
