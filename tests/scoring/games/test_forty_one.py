"""41, through the API and through pages without JavaScript."""

import re

import pytest

from scoring.rules import HandFacts, preset_for, rules_for
from tests.markup import flat

ALL_MADE = [True] * 4


@pytest.fixture
def table(new_table):
    return new_table(game="forty_one")


def play(table, *bids, failed=(), **more):
    made = [seat not in failed for seat in range(4)]
    return table.post("hands/", {"bids": bids, "made": made, **more})


def keys_on(page):
    """The bids that can be tapped, with the pick that each leads to."""
    return {
        int(n): pick for pick, n in re.findall(r'value="([\d,]+)"\s+data-bid="(\d+)"', page.text)
    }


def test_the_presets():
    standard = preset_for("forty_one", "standard")
    assert preset_for("forty_one", "syrian") == standard | {"values": "face", "minimum_bid": 2}
    assert preset_for("forty_one", "lebanese_400") == standard | {
        "values": "lebanese",
        "minimum_bid": 2,
        "rising_minimums": True,
        "partner_needs": "zero_or_more",
        "both_qualify": "higher_player",
    }


def test_the_lebanese_table():
    rules = rules_for("forty_one", {"values": "lebanese"})
    high = [14, 16, 27, 40, 40, 40, 40]
    assert [rules.value(bid, 29) for bid in range(1, 14)] == [1, 2, 3, 4, 10, 12, *high]
    assert [rules.value(bid, 30) for bid in range(1, 14)] == [1, 2, 3, 4, 5, 6, *high]


@pytest.mark.parametrize(
    ("total", "bid", "in_all"), [(29, 1, 11), (30, 3, 12), (40, 4, 13), (50, 5, 14)]
)
def test_minimums_rise_with_the_totals(total, bid, in_all):
    rules = rules_for("forty_one", {"rising_minimums": True})
    assert (rules.lowest_bid(total), rules.lowest_sum([0, total, 0, 0])) == (bid, in_all)


@pytest.mark.parametrize(("rising", "thrown_in"), [(False, False), (True, True)])
def test_a_seven_is_played_whatever_the_sum_unless_minimums_rise(rising, thrown_in):
    rules = rules_for("forty_one", {"rising_minimums": rising})
    assert rules.falls_short((7, 1, 1, 1), (0, 0, 0, 0)) == thrown_in


def test_all_four_can_fail_when_their_bids_are_high_enough():
    rules, hand = rules_for("forty_one"), HandFacts(bids=(5, 4, 4, 4), made=(False,) * 4)
    assert rules.admit(hand, rules.start(0)) == hand


def test_a_hand_shows_each_seats_points_and_totals(table):
    play(table, 3, 4, 2, 3, failed=[1])
    hand = play(table, 7, 2, 2, 1).json()["hands"][1]
    assert (hand["bids"], hand["made"], hand["outcome"]) == ([7, 2, 2, 1], ALL_MADE, "played")
    assert (hand["seat_points"], hand["seat_totals"]) == ([14, 2, 2, 1], [17, -2, 4, 4])
    assert (hand["points"], hand["totals"]) == ({"a": 16, "b": 3}, {"a": 21, "b": 2})


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ({"bids": [4, 4, 3, 3], "made": ALL_MADE}, "These bids need 14 tricks, and there are 13."),
        ({"bids": [3, 3, 2, 2], "made": ALL_MADE}, "add up to 10, short of 11"),
        ({"bids": [3, 4, 4], "made": ALL_MADE}, "Give four bids"),
        ({"bids": [3, 3, 3, 3], "made": [True]}, "each of the four"),
        ({"bids": [14, 1, 1, 1], "made": ALL_MADE}, "1 to 13, not 14"),
        ({"bids": [3, 3, 3, 3], "thrown_in": True}, "enough to play"),
        ({"bids": [3, 3, 3, 3], "made": ALL_MADE, "redeal": True}, "A redeal has no"),
        ({"side": "a", "bid": 7, "tricks": 8}, "It has no “side”"),
        ({}, "Give four bids"),
    ],
)
def test_a_refusal_gives_the_reason(table, hand, reason):
    answer = table.post("hands/", hand)
    assert (answer.status_code, table.now["hands"]) == (400, [])
    assert reason in answer.json()["detail"]


def test_a_hand_thrown_in_moves_the_deal_and_is_not_one_of_the_limit(new_table):
    table = new_table(game="forty_one", rules={"max_hands": 1})
    match = table.post("hands/", {"thrown_in": True}).json()
    assert (match["status"], match["next_dealer"]) == ("playing", 1)
    assert match["hands"][0]["outcome"] == "thrown_in"
    assert play(table, 3, 4, 2, 3).json()["winner"] == "b"


def test_minimums_are_not_checked_again_after_an_earlier_correction(new_table):
    table = new_table(game="forty_one", preset="lebanese_400")
    table.post("hands/", {"adjust": [20, 0, 0, 0]})
    play(table, 2, 3, 3, 3)
    table.api.put(table.path + "hands/1/", {"adjust": [30, 0, 0, 0]})
    assert table.now["seat_totals"] == [32, 3, 3, 3]
    same_bids = {"bids": [2, 3, 3, 3], "made": [True, False, True, True]}
    assert table.api.put(table.path + "hands/2/", same_bids).json()["seat_totals"] == [32, -3, 3, 3]
    other_bids = {"bids": [2, 4, 3, 3], "made": ALL_MADE}
    refusal = table.api.put(table.path + "hands/2/", other_bids).json()["detail"]
    assert refusal == "A player on 30 must bid at least 3, not 2."


def test_two_phones_make_one_hand_only_if_they_agree(table):
    assert [play(table, 3, 4, 2, 3, number=1).status_code for _ in range(2)] == [201, 200]
    assert play(table, 3, 4, 2, 3, failed=[0], number=1).status_code == 409


def test_a_result_without_hands_needs_its_winner(table):
    totals = {"totals": {"a": 44, "b": 76}}
    assert "Say who won" in table.post("result/", totals).json()["detail"]
    match = table.post("result/", totals | {"winner": "a"}).json()
    assert (match["winner"], match["seat_totals"]) == ("a", None)


def test_a_final_score_may_be_negative(scorer, table):
    scorer.post(table.page + "result/", {"a": "45", "b": "-6", "winner": "a"})
    assert table.now["totals"] == {"a": 45, "b": -6}
    assert scorer.get(table.page).text.count('class="total"') == 2


def test_the_board_says_what_a_side_still_needs(client, table):
    table.post("hands/", {"adjust": [41, 5, 0, 5]})
    assert (
        "<bdi>Rami</bdi> is home, but <bdi>Omar</bdi> must get above zero"
        in client.get(table.page).text
    )


def test_the_sheet_pairs_the_partners(client, table):
    play(table, 3, 4, 2, 3, failed=[1])
    sheet = client.get(table.page).text.partition('id="sheet"')[2]
    assert re.findall(r'<th class="side-(.)"><bdi>(\w+)', sheet) == [
        ("a", "Rami"),
        ("a", "Omar"),
        ("b", "Lina"),
        ("b", "Dana"),
    ]
    assert "<b>−4</b><i>−4</i><small>failed 4</small>" in sheet


def test_the_pad_takes_legal_bids_in_speaking_order_without_a_script(client, new_table):
    table = new_table(game="forty_one", preset="lebanese_400", dealer=1)
    table.post("hands/", {"adjust": [0, 0, 0, 30]})
    client.get(table.created["score_url"])
    first = client.get(table.page + "score/")
    assert "Omar to bid" in first.text
    assert keys_on(first) == {bid: f",,{bid}," for bid in range(2, 14)}
    second = client.get(table.page + "score/", {"pick": ",,4,"})
    assert "4 bid, 12 needed" in second.text
    assert keys_on(second) == {bid: f",,4,{bid}" for bid in range(3, 14)}
    assert 'data-stage="short"' in client.get(table.page + "score/", {"pick": "2,2,4,3"}).text
    client.post(table.page + "hands/", {"bids": "2,2,4,3", "thrown_in": "true", "number": 2})
    client.post(table.page + "hands/", {"bids": "3,2,4,3", "played": "true", "failed": [1, 2]})
    assert table.now["seat_totals"] == [3, -2, -4, 33]


def test_an_impossible_hand_comes_back_on_the_pad(scorer, table):
    hand = {"bids": "5,5,4,2", "played": "true", "failed": [3], "number": 1}
    page = scorer.post(table.page + "hands/", hand)
    assert page.status_code == 400
    assert "These bids need 14 tricks, and there are 13." in page.text
    assert 'name="bids" value="5,5,4,2"' in page.text
    assert re.search(r'name="failed" value="3" checked', flat(page.text))


def test_a_redeal_needs_no_more_bids(scorer, table):
    scorer.post(table.page + "hands/", {"bids": ",3,,", "redeal": "true", "number": 1})
    assert table.now["hands"][0]["outcome"] == "redeal"


def test_undo_without_a_script(scorer, table):
    play(table, 3, 4, 2, 3, failed=[1])
    form = scorer.get(table.page + "score/").text.partition('id="undo"')[2].partition("</form>")[0]
    scorer.post(table.page + "undo/", dict(re.findall(r'name="(\w+)" value="([^"]*)"', flat(form))))
    assert table.now["hands"] == []


def test_a_correction_is_struck_through_and_in_the_history(scorer, table):
    play(table, 3, 4, 2, 3)
    bids = {"bid0": 3, "bid1": 4, "bid2": 2, "bid3": 3, "failed1": "on", "revision": 2}
    sheet = scorer.post(table.page + "hands/1/", bids, follow=True).text
    assert re.findall("<del>(.+?)</del>", sheet) == ["made 4"]
    history = scorer.get(table.page + "history/").text
    assert "Rami made 3 · Lina failed 4 · Omar made 2 · Dana made 3" in history


def test_the_rules_page_follows_the_matchs_values(client, new_table):
    table = new_table(game="forty_one", preset="lebanese_400")
    assert ">27<" not in client.get("/rules/forty_one/").text
    assert ">27<" in client.get("/rules/forty_one/", {"match": table.id}).text


def test_the_rules_page_shows_any_preset_and_starts_a_match_with_it(client, db):
    page = client.get("/rules/forty_one/?preset=lebanese_400").text
    assert ">27<" in page
    start = client.get(re.search(r'href="(/new/[^"]+)', page)[1]).context["form"]
    assert re.findall(r'value="(\w+)"[^>]*checked', str(start.rules_form["preset"])) == [
        "lebanese_400"
    ]
    assert client.get("/rules/forty_one/?preset=texan").status_code == 400
