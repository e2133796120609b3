import pytest

from tests.scoring.cases import each_auction, each_match, each_refusal


def test_a_hand_answers_with_the_match(table):
    answer = table.hand("a", 8, 6)
    match = answer.json()
    assert (answer.status_code, match["revision"], match["next_dealer"]) == (201, 2, 1)
    assert match["hands"] == [
        {
            "number": 1,
            "dealer": 0,
            "side": "a",
            "bidder": None,
            "bid": 8,
            "trump": None,
            "tricks": 6,
            "auction": [],
            "redeal": False,
            "all_passed": False,
            "outcome": "failed",
            "counted": True,
            "points": {"a": -8, "b": 7},
            "totals": {"a": -8, "b": 7},
        }
    ]


@each_match
def test_worked_case(new_table, case):
    table = new_table(game=case["game"], rules=case["rules"])
    statuses = [table.post("hands/", hand).status_code for hand in case["hands"]]
    expected = dict(case["expect"])
    assert statuses.count(201) == expected.pop("counted_hands")
    assert {name: table.now[name] for name in expected} == expected


@each_refusal
def test_worked_refusal(new_table, case):
    table = new_table(game=case["game"], rules=case["rules"])
    *earlier, last = [table.post("hands/", hand).status_code for hand in case["hands"]]
    assert (earlier, last) == ([201] * len(earlier), 400)
    assert len(table.now["hands"]) == len(earlier)


@each_auction
def test_worked_auction(table, case):
    answer = table.post("hands/", {"auction": case["auction"], "tricks": 9})
    if case["expect"] == "refused":
        assert (answer.status_code, table.now["hands"]) == (400, [])
    else:
        (hand,) = table.now["hands"]
        assert {name: hand[name] for name in case["expect"]} == case["expect"]
        assert hand["auction"] == case["auction"]


@pytest.mark.parametrize(
    ("hand", "says"),
    [
        ({"side": "a", "bid": 6, "tricks": 7}, "A bid is 7 to 13, not 6."),
        ({"side": "a", "bid": 7, "tricks": 14}, "A side takes 0 to 13 tricks, not 14."),
        ({"side": "a", "bid": 7, "tricks": 10**30}, "A side takes 0 to 13 tricks"),
        ({"side": "a", "bid": 7}, "Say how many tricks"),
        ({"side": "a", "tricks": 7}, "Say what was bid"),
        ({"side": "c", "bid": 7, "tricks": 7}, "side:"),
        ({"side": "a", "bid": 7.5, "tricks": 7}, "bid:"),
        ({"side": "a", "bid": 7, "tricks": True}, "tricks:"),
        ({"side": "a", "bid": 7, "tricks": 7, "bidder": 1}, "does not sit on the side"),
        ({"side": "a", "bid": 7, "tricks": 7, "dealer": 4}, "A seat is 0, 1, 2 or 3"),
        ({"redeal": True, "tricks": 7}, "A redeal has no side"),
        ({"auction": [{"seat": 2, "bid": 7}], "tricks": 7}, "out of turn"),
        ({"auction": [None], "tricks": 7}, "auction"),
        ([], "JSON object"),
    ],
    ids=str,
)
def test_a_bad_hand_gets_its_reason_and_changes_nothing(table, hand, says):
    answer = table.post("hands/", hand)
    assert answer.status_code == 400
    assert says in answer.json()["detail"]
    assert table.now["revision"] == 1


def test_broken_json(table):
    answer = table.api.client.post(f"/api/v1/{table.path}hands/", '{"side": ', "application/json")
    assert (answer.status_code, answer.json()["detail"][:29]) == (
        400,
        "The request is not valid JSON",
    )


def test_arabic_indic_digits_are_digits(table):
    assert table.hand("a", "٨", "۱۰").json()["totals"] == {"a": 10, "b": 0}


def test_a_retry_changes_nothing_even_after_the_hand_was_removed(table):
    table.hand("a", 8, 9, client_id="tap-1")
    table.api.delete(table.path + "hands/1/")
    again = table.hand("a", 8, 9, client_id="tap-1")
    assert (again.status_code, again.json()["hands"]) == (200, [])


def test_a_retried_removal_takes_one_hand(table):
    table.hand("a", 8, 9)
    table.hand("b", 8, 9)
    for _ in range(2):
        assert table.api.delete(table.path + "hands/1/?client_id=x").status_code == 200
    assert table.now["totals"] == {"a": 0, "b": 9}


def test_two_phones_entering_the_same_hand_make_one(table):
    statuses = [table.hand("a", 8, 9, number=1).status_code for _ in range(2)]
    assert (statuses, len(table.now["hands"])) == ([201, 200], 1)


def test_two_phones_may_count_an_arbaa_turub_hand_from_either_side(new_table):
    table = new_table(game="arbaa_turub")
    table.hand("a", None, 20, number=1)
    assert table.hand("b", None, 16, number=1).status_code == 200


def test_the_winning_hand_entered_twice_is_no_conflict(table):
    table.win()
    assert table.hand("a", 7, 13, number=2).status_code == 200


@pytest.mark.parametrize("number", [1, 3])
def test_a_different_hand_under_a_wrong_number_is_a_conflict(table, number):
    table.hand("a", 8, 9)
    assert table.hand("a", 8, 10, number=number).status_code == 409


def test_a_write_on_an_old_revision_is_a_conflict(table):
    table.hand("a", 8, 9)
    assert table.api.delete(table.path + "hands/1/?revision=1").status_code == 409
    assert table.api.delete(table.path + "hands/1/?revision=2").status_code == 200


def test_a_correction_can_take_the_win_away(table):
    assert table.win().json()["winner"] == "a"
    assert table.hand("b", 7, 7).status_code == 409
    match = table.api.put(table.path + "hands/1/", {"side": "a", "bid": 13, "tricks": 12}).json()
    assert (match["status"], match["totals"]) == ("playing", {"a": 0, "b": 1})


def test_a_hand_with_its_bidder_keeps_its_dealer_when_an_earlier_one_goes(table):
    table.hand("a", 8, 9)
    table.hand("a", 8, 9, bidder=2)
    assert table.api.delete(table.path + "hands/1/").json()["hands"][0]["dealer"] == 1


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_hand_that_is_not_there(table, number):
    table.hand("a", 8, 9)
    assert table.api.delete(f"{table.path}hands/{number}/").status_code == 404


def test_the_history_shows_before_and_after(table):
    table.hand("a", 8, 9)
    table.api.put(table.path + "hands/1/", {"side": "a", "bid": 8, "tricks": 0})
    last = table.api.get(table.path + "history/").json()["results"][-1]
    assert (last["before"]["tricks"], last["after"]["tricks"]) == (9, 0)
    assert last["summary"] == (
        "Hand 1 corrected: Rami & Omar: bid 8, took 9 → Rami & Omar: bid 8, took 0"
    )


def test_a_hand_costs_the_same_few_queries_however_long_the_sheet(
    new_table, django_assert_max_num_queries
):
    table = new_table(rules={"target": 501})
    for _ in range(20):
        with django_assert_max_num_queries(9):
            assert table.hand("a", 7, 7).status_code == 201
