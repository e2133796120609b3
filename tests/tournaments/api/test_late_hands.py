"""A hand counts from when it was tapped, however late it arrives."""

import pytest
from django.test import Client

from tests.pages import OpenPage
from tests.tournaments.api.program import ok, refused
from tests.tournaments.cards.phones import Phone, words
from tournaments.models import SeriesMatch

MINUTE = 60
A_TAKES_8 = {"side": "a", "bid": 7, "tricks": 8}
B_TAKES_10 = {"side": "b", "bid": 7, "tricks": 10}


@pytest.fixture
def timed(cup, later):
    """A round of 30 minutes, which ran out 5 minutes ago. Seed 1 is side a of its table."""

    def make(kind="swiss", size=4, sweep=True, **options):
        event = cup(kind, size, round_minutes=30, **options)
        event.pair()
        later(35, sweep=sweep)
        return event

    return make


@pytest.fixture
def at_desk(club, member):
    client = Client()
    client.force_login(member(club, "organiser"))
    return client


def tap(event, hand, minutes_ago=0, *, seed=1, **more):
    body = hand | {"waited": minutes_ago * MINUTE} | more
    return event.card(seed).post(event.match(seed, 1) + "hands/", body)


def sheet(event):
    match = ok(event.desk.get(event.match(1, 1)))
    return [hand["tricks"] for hand in match["hands"]], match["status"], match["winner"]


def desk_page(event):
    return f"/t/{event.night.id}/desk/"


@pytest.mark.parametrize("sweep", [True, False])
def test_all_hands_tapped_before_zero_count_and_the_next_is_the_last(timed, sweep):
    swiss = timed(sweep=sweep)
    for number, hand in enumerate([A_TAKES_8, B_TAKES_10, {"redeal": True}, B_TAKES_10], start=1):
        assert ok(tap(swiss, hand, 20 - number, number=number), 201)["status"] == "playing"
    ok(tap(swiss, A_TAKES_8, 4), 201)
    assert "This match is over" in refused(tap(swiss, A_TAKES_8, 1), 409)
    assert sheet(swiss) == ([8, 10, None, 10, 8], "finished", "b")


def test_a_page_sends_how_long_its_hand_waited(timed):
    swiss = timed()
    phone, page = Phone(swiss.night.entry(1)), f"/m/{swiss.table(1)['match']}/"
    for waited in (600, 500):
        phone.post(page + "hands/", A_TAKES_8 | {"waited": waited})
    phone.post(page + "undo/", A_TAKES_8 | {"number": 2, "waited": 490})
    assert sheet(swiss) == ([8], "playing", None)
    phone.post(page + "hands/", B_TAKES_10)
    assert sheet(swiss) == ([8, 10], "finished", "b")


@pytest.mark.parametrize("number", [None, 1, 2])
def test_a_late_hand_goes_in_before_the_last_and_the_desk_is_told(timed, at_desk, number):
    swiss = timed()
    ok(tap(swiss, A_TAKES_8), 201)
    ok(tap(swiss, B_TAKES_10, 10, number=number), 201)
    assert sheet(swiss) == ([10, 8], "finished", "b")
    assert swiss.history()[0].endswith("was 8 to 0, now 8 to 10 · through hands that arrived late")

    notice = OpenPage(at_desk, desk_page(swiss), having="match")
    assert "Late hands changed this result. It was 8 to 0" in words(notice.response)
    notice.save(decision="keep")
    assert swiss.table(1)["state"] == "confirmed"
    assert "Late hands" not in at_desk.get(desk_page(swiss)).text


def test_a_hand_copied_onto_another_phone_after_zero_is_not_the_last(timed):
    swiss = timed()
    ok(tap(swiss, A_TAKES_8, number=1), 201)
    ok(tap(swiss, A_TAKES_8, 10, number=1), 201)
    assert sheet(swiss) == ([8], "playing", None)
    ok(tap(swiss, B_TAKES_10, number=2), 201)
    assert sheet(swiss) == ([8, 10], "finished", "b")


def test_time_added_after_a_match_ended_does_not_make_its_later_hands_early(timed, later):
    swiss = timed()
    ok(tap(swiss, A_TAKES_8), 201)
    ok(swiss.post("clock/add/", {"minutes": 10}))
    later(2)
    refused(tap(swiss, B_TAKES_10, 1), 409)


def test_a_match_that_seemed_to_wait_for_its_table_is_bound_if_it_had_begun(timed):
    swiss = timed(tables=1)
    assert ok(tap(swiss, A_TAKES_8, 10, seed=2), 201)["status"] == "playing"
    assert ok(tap(swiss, A_TAKES_8, seed=2), 201)["status"] == "finished"


@pytest.fixture
def held(timed):
    """The organiser gave the table to seed 1, and then its phone found a signal."""
    swiss = timed()
    ok(swiss.win(1))
    for number, minutes in enumerate((20, 10, 4), start=1):
        for _twice in range(2):
            answer = tap(swiss, B_TAKES_10, minutes, number=number, client_id=f"tap-{number}")
        assert len(ok(answer)["held_hands"]) == number
    return swiss


def test_hands_for_a_settled_result_wait_for_the_organiser(held, at_desk):
    assert sheet(held) == ([], "finished", "a")
    refused(tap(held, B_TAKES_10, 1), 409)
    refused(held.card(1).post(held.match(1) + "late-hands/", {"decision": "count"}), 403)
    assert (
        "The organiser will decide" in Phone(held.night.entry(1)).sheet(held.night.table_of(1)).text
    )

    notice = OpenPage(at_desk, desk_page(held), having="match")
    assert "Count them 0 to 30, won by Team 3" in words(notice.response)
    notice.save(decision="count")
    assert sheet(held) == ([10, 10, 10], "finished", "b")
    assert held.table(1)["state"] == "confirmed"
    assert "Count them" not in at_desk.get(desk_page(held)).text


def test_hands_that_are_set_aside_stay_in_the_history(held):
    assert (
        ok(held.desk.post(held.match(1) + "late-hands/", {"decision": "keep"}))["held_hands"] == []
    )
    assert sheet(held) == ([], "finished", "a")
    history = ok(held.desk.get(held.match(1) + "history/"))["results"]
    assert [line["after"]["tricks"] for line in history if line["action"] == "hand_held"] == [
        10
    ] * 3


def test_the_organiser_does_not_decide_on_hands_that_they_have_not_seen(timed, at_desk):
    swiss = timed()
    ok(swiss.win(1))
    ok(tap(swiss, B_TAKES_10, 20), 202)
    notice = OpenPage(at_desk, desk_page(swiss), having="match")
    ok(tap(swiss, B_TAKES_10, 10), 202)
    notice.save(decision="keep")
    assert len(ok(swiss.desk.get(swiss.match(1)))["held_hands"]) == 2


def test_a_result_that_the_next_round_rests_on_waits_too(timed):
    cup = timed("knockout", confirmation="none", auto_advance=True)
    for seed in (1, 2):
        ok(tap(cup, A_TAKES_8, seed=seed), 201)
    assert cup.pairs() == [(1, 2)]
    assert not SeriesMatch.objects.filter(approved=True).exists()
    ok(tap(cup, B_TAKES_10, 10), 202)
    assert cup.pairs() == [(1, 2)]

    ok(cup.hand(1), 201)
    decide = cup.match(1, 1) + "late-hands/"
    assert "Agree to void" in refused(cup.desk.post(decide, {"decision": "count"}), 409)
    ok(cup.desk.post(decide, {"decision": "count", "void_later": True}))
    assert (sheet(cup), cup.pairs()) == (([10, 8], "finished", "b"), [(4, 2)])


@pytest.mark.parametrize("waited", [-1, 10**30, "soon"])
def test_an_impossible_wait_is_refused(timed, waited):
    assert "waited" in refused(tap(timed(), A_TAKES_8, waited=waited), 400)


@pytest.mark.parametrize("sweep", [True, False])
def test_a_match_of_a_series_won_before_zero_is_followed_by_a_last_hand(timed, sweep):
    event = timed(best_of=3, sweep=sweep)
    ok(tap(event, {"side": "a", "bid": 13, "tricks": 13}, 12), 201)
    ok(tap(event, {"side": "a", "bid": 7, "tricks": 13}, 8), 201)
    table = event.table(1)
    assert (len(table["matches"]), table["winner"]) == (2, None)
    last = ok(event.card(1).post(f"matches/{table['match']}/hands/", B_TAKES_10), 201)
    table = event.table(1)
    assert (last["winner"], table["wins"], table["winner"]) == ("b", {"a": 1, "b": 1}, "a")


@pytest.mark.parametrize("sweep", [True, False])
def test_neither_an_adjustment_nor_a_hand_thrown_in_puts_off_the_last_hand(cup, later, sweep):
    event = cup("swiss", 4, round_minutes=30, game="forty_one")
    event.pair()
    ok(event.desk.post(event.match(1, 1) + "hands/", {"adjust": [5, 0, 0, 0]}), 201)
    ok(tap(event, {"bids": [2, 2, 2, 2]}), 201)
    later(35, sweep=sweep)
    last = ok(tap(event, {"bids": [3, 3, 3, 3], "made": [True] * 4}), 201)
    assert (last["status"], last["winner"]) == ("finished", "a")


@pytest.mark.parametrize(("kind", "size"), [("swiss", 4), ("knockout", 2)])
def test_it_is_followed_by_one_even_if_a_hand_from_after_zero_arrived_first(timed, kind, size):
    event = timed(kind, size, best_of=3)
    first = event.match(1, 1) + "hands/"
    ok(tap(event, B_TAKES_10), 201)
    assert event.table(1)["winner"] == "b"
    kaboot = {"side": "a", "bid": 13, "tricks": 13}
    ok(event.card(1).post(first, kaboot | {"waited": 12 * MINUTE}), 201)
    assert len(event.table(1)["matches"]) == 1
    ok(event.card(1).post(first, kaboot | {"waited": 8 * MINUTE}), 201)
    table = event.table(1)
    assert (len(table["matches"]), table["winner"]) == (2, None)
    assert ok(tap(event, B_TAKES_10), 201)["status"] == "finished"


def test_it_is_followed_by_a_last_hand_once_the_other_team_confirms(timed):
    event = timed(best_of=3, confirmation="opponent")
    for minutes_ago in (12, 8):
        ok(tap(event, {"side": "a", "bid": 13, "tricks": 13}, minutes_ago), 201)
    ok(event.desk.post(event.match(1, 1) + "confirm/"))
    assert ok(tap(event, B_TAKES_10), 201)["status"] == "finished"
