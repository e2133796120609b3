"""What a card's stream hears, sends, and costs."""

import time
from contextvars import copy_context

import pytest

from core.live import bus
from core.live.freshness import changed_at
from scoring.protocols import Write
from tests.tournaments.cards.phones import feed_of, words
from tests.tournaments.events import DESK, holder, make_night
from tournaments import services
from tournaments.presenters.cards import live
from tournaments.selectors import card_of, room


@pytest.fixture(autouse=True)
def _one_period(monkeypatch):
    monkeypatch.setattr(room, "_SECONDS_KEPT", 10**12)


def test_a_hand_reaches_only_its_own_table_s_cards(
    club, monkeypatch, django_capture_on_commit_callbacks
):
    night = make_night(club, size=8).pair()
    feeds = {seed: feed_of(night.entry(seed)) for seed in range(1, 9)}
    heard = []
    monkeypatch.setattr(bus, "listeners", [lambda notice: heard.append(notice.topic)])
    with django_capture_on_commit_callbacks(execute=True):
        night.hand(night.table_of(1), bid=9, tricks=10)
    assert [seed for seed, feed in feeds.items() if feed.topics & set(heard)] == [1, 5]
    assert "bid 9, took 10" in words(feeds[5].render().data)


def test_a_result_elsewhere_costs_a_sheet_two_queries_and_sends_it_nothing(
    club, django_assert_num_queries
):
    night = make_night(club, size=8).pair()
    feeds = [feed_of(night.entry(n), match=night.table_of(n).match.public_id) for n in (1, 2, 3)]
    before = [feed.render() for feed in feeds]
    night.finish(night.table_of(4))
    assert feeds[0].render() == before[0]
    with django_assert_num_queries(4):
        assert [feed.render() for feed in feeds[1:]] == before[1:]


def test_a_sheet_is_pointed_to_the_next_table_and_back_to_the_card(club):
    night = make_night(club, size=4).pair()
    entry = night.entry(1)
    first = feed_of(entry, match=night.table_of(1).match.public_id)
    night.finish_round()
    assert "data-onward" not in first.render().data
    next_id = night.pair().table_of(1).match.public_id
    assert f'data-onward="/m/{next_id}/score/"' in first.render().data

    second = feed_of(entry, match=next_id)
    services.take_back_round(tournament=night.tournament, number=2, by=DESK)
    assert f'data-onward="/t/{night.id}/my-card/{entry.pk}/"' in second.render().data


def test_the_shared_load_gives_each_entry_the_card_that_it_would_load_alone(club):
    night = make_night(club, size=7, tables=2).play(1).pair().catch_up()
    shared = room.room_of(night.tournament)
    for entry in night.tournament.entries.all():
        assert shared.card(entry) == card_of(entry)


def test_drawings_share_a_look_at_the_room_only_if_it_began_after_they_were_queued(
    club, django_assert_num_queries
):
    night = make_night(club, size=4).pair()
    tournament = night.tournament

    def queued():
        context = copy_context()
        context.run(changed_at.set, time.monotonic())
        return lambda: context.run(room.room_of, tournament)

    first, second = queued(), queued()
    before = first()
    services.announce(tournament=tournament, text="Tea is served", by=DESK)
    later = queued()
    with django_assert_num_queries(0):
        assert second() is before
    assert [each.text for each in later().announcements] == ["Tea is served"]


def test_a_result_elsewhere_draws_no_sheet_again(club, monkeypatch):
    night = make_night(club, size=8).pair().catch_up()
    feed = feed_of(night.entry(1), match=night.table_of(1).match.public_id)
    before = feed.render()
    night.finish(night.table_of(4))
    night.catch_up()
    monkeypatch.delattr(live, "render_to_string")
    assert feed.render() == before


def test_an_open_card_always_says_what_a_fresh_one_would(club):
    night = make_night(club, size=5, rounds=2, tables=1, confirmation="opponent").pair()
    ours, theirs = night.entry(1), night.entry(3)
    match = night.table_of(1).match.public_id
    entries = night.tournament.entries.all()
    pages = [(entry, {}) for entry in entries] + [(e, {"match": match}) for e in (ours, theirs)]
    feeds = [feed_of(entry, **query) for entry, query in pages]
    steps = [
        lambda: services.start_clock(tournament=night.tournament, by=DESK, minutes=30),
        lambda: services.pause_clock(tournament=night.tournament, by=DESK),
        lambda: services.announce(tournament=night.tournament, text="Tea is served", by=DESK),
        lambda: services.call_organiser(entry=ours, by=DESK),
        lambda: services.edit_entry(entry=theirs, name="Pines", by=DESK),
        *[lambda: night.hand(night.table_of(1), bid=13, tricks=13, by=holder(ours))] * 2,
        lambda: services.dispute_result(match_id=match, write=Write(holder(theirs))),
        lambda: services.confirm_result(match_id=match, write=Write(holder(theirs))),
        night.catch_up,
        night.finish_round,
        lambda: services.penalise(entry=ours, points=1, reason="Late", by=DESK),
        night.catch_up,
        night.pair,
        lambda: services.withdraw(entry=theirs, by=DESK),
        night.finish_round,
        night.catch_up,
    ]
    for step in steps:
        step()
        fresh = [feed_of(entry, **query).render().data for entry, query in pages]
        assert [feed.render().data for feed in feeds] == fresh
