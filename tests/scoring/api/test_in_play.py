"""The bid of the hand being played."""

import pytest
from django.utils.html import strip_tags

NINE = {"side": "b", "bid": 9}


def bid(table, body=NINE, **more):
    return table.api.put(table.path + "in-play/", {**body, **more})


def test_it_stands_until_the_next_hand(table):
    assert table.now["in_play"] is None
    answer = bid(table)
    assert (answer.status_code, answer.json()["in_play"], table.now["in_play"]) == (200, NINE, NINE)
    assert table.hand("b", 9, 10).json()["in_play"] is None
    assert table.now["in_play"] is None


def test_it_is_replaced_and_taken_back(table):
    bid(table)
    eight = {"side": "a", "bid": 8, "bidder": 0, "trump": "hearts"}
    assert bid(table, eight).json()["in_play"] == eight
    answer = table.api.delete(table.path + "in-play/")
    assert (answer.status_code, answer.json()["in_play"], table.now["in_play"]) == (200, None, None)


def test_it_is_no_part_of_the_history(table):
    bid(table, client_id="one")
    table.api.delete(table.path + "in-play/")
    history = table.api.get(table.path + "history/").json()["results"]
    assert [change["action"] for change in history] == ["created"]


def test_it_spoils_no_write_made_from_the_revision_before_it(table):
    seen = table.now["revision"]
    bid(table, client_id="one")
    assert table.hand("b", 9, 10, revision=seen).status_code == 201
    assert table.hand("b", 9, 10, revision=seen).status_code == 409
    assert table.hand("b", 9, 10, revision=99).status_code == 409


@pytest.mark.parametrize("guard", [{"number": 1}, {"revision": 1}])
def test_one_that_arrives_after_its_hand_is_refused(table, guard):
    table.hand("b", 9, 10)
    assert bid(table, **guard).status_code == 409
    assert table.now["in_play"] is None


def test_one_sent_again_after_its_hand_changes_nothing(table):
    bid(table, client_id="one")
    table.hand("b", 9, 10)
    again = bid(table, client_id="one")
    assert (again.status_code, again.json()["in_play"]) == (200, None)


def test_a_late_delete_leaves_the_next_hands_bid(table):
    table.hand("a", 7, 7)
    bid(table)
    assert table.api.delete(table.path + "in-play/?number=1").status_code == 409
    assert table.now["in_play"] == NINE


def test_it_replaces_no_bid_that_its_sender_has_not_seen(table):
    bid(table)
    assert bid(table, {"side": "a", "bid": 7}, revision=1).status_code == 409
    assert table.now["in_play"] == NINE


def test_it_outlasts_a_correction_but_not_an_undo_or_the_end(table):
    table.hand("a", 7, 7)
    bid(table)
    corrected = table.api.put(table.path + "hands/1/", {"side": "a", "bid": 7, "tricks": 8})
    assert corrected.json()["in_play"] == NINE
    assert table.api.delete(table.path + "hands/1/").json()["in_play"] is None
    bid(table)
    assert table.post("end/").json()["in_play"] is None
    assert bid(table).status_code == 409


@pytest.mark.parametrize(
    ("game", "body", "reason"),
    [
        ("tarneeb", {"side": "a", "bid": 6}, "7 to 13"),
        ("tarneeb", {"bid": 8}, "which side"),
        ("tarneeb", {}, "bid"),
        ("tarneeb", {**NINE, "tricks": 9}, "no result yet"),
        ("tarneeb", {**NINE, "doubled": True}, "doubling"),
        ("forty_one", {"bids": [3, 4]}, "four"),
        ("forty_one", {"bids": [2, 2, 2, 2]}, "thrown in"),
        ("arbaa_turub", {"side": "a"}, "no bidding"),
    ],
)
def test_an_impossible_one_is_refused_with_the_reason(new_table, game, body, reason):
    table = new_table(game=game)
    answer = bid(table, body)
    assert (answer.status_code, table.now["in_play"]) == (400, None)
    assert reason in answer.json()["detail"]


@pytest.mark.parametrize(
    ("game", "body", "words"),
    [
        ("tarneeb", NINE, "Lina &amp; Dana bid 9. Five tricks bring it down."),
        (
            "tarneeb",
            {"bidder": 0, "bid": 13, "trump": "hearts"},
            "bid 13. Trump is ♥. One trick brings it down.",
        ),
        ("forty_one", {"bids": [3, 4, 2, 3]}, "Dana bid 3. That is 12 of 13 tricks."),
    ],
)
def test_a_watcher_reads_what_it_means(new_table, client, game, body, words):
    table = new_table(game=game)
    bid(table, body)
    assert words in strip_tags(client.get(table.page).text)


def test_a_phones_held_up_bid_follows_its_own_hands_but_not_another_phones_bid(table, scorer):
    table.hand("a", 7, 7)
    late = {"side": "a", "bid": 8, "number": 2, "revision": 1}
    assert scorer.post(table.page + "in-play/", late).json() == {"revision": 3}
    assert scorer.post(table.page + "in-play/", {**late, "bid": 10}).status_code == 409
    assert table.now["in_play"] == {"side": "a", "bid": 8}
    scorer.post(table.page + "in-play/", {"number": 2})
    assert table.now["in_play"] is None


def test_it_outlasts_a_penalty_in_the_middle_of_its_hand(table):
    bid(table)
    assert table.post("hands/", {"adjust": {"a": -5, "b": 0}}).json()["in_play"] == NINE
