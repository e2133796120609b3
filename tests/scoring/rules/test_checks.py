import pytest

from core.errors import Invalid
from scoring.rules import Call, HandFacts, preset_for, rules_for

PASSES = (Call(1), Call(2), Call(3), Call(0))


def test_a_fourth_pass_is_the_dealers_forced_seven():
    hand = rules_for("tarneeb").check(HandFacts(tricks=7, auction=PASSES), dealer=0)
    assert (hand.side, hand.bidder, hand.bid) == ("a", 0, 7)


def test_four_passes_are_a_redeal_where_the_dealer_may_pass():
    rules = rules_for("tarneeb", {"all_pass": "redeal_same_dealer"})
    hand = rules.check(HandFacts(auction=PASSES), dealer=0)
    assert (hand.redeal, hand.all_passed, hand.auction) == (True, True, PASSES)


def test_no_trump_needs_its_house_rule():
    hand = HandFacts("a", 7, 7, trump="none")
    assert rules_for("tarneeb", {"no_trump": True}).check(hand, dealer=0).trump == "none"
    with pytest.raises(Invalid, match="without a trump"):
        rules_for("tarneeb").check(hand, dealer=0)


def test_classic_31():
    assert preset_for("tarneeb", "classic_31") == preset_for("tarneeb", "standard") | {
        "target": 31,
        "failed_13_defenders": "double",
        "all_pass": "redeal_same_dealer",
        "direction": "counter_clockwise",
    }


@pytest.mark.parametrize(
    "rules",
    [
        {"target": 10},
        {"target": 502},
        {"target": None},
        {"target": True},
        {"lose_at": 0},
        {"max_hands": 201},
        {"kaboot_bonus": "maybe"},
        {"direction": ["clockwise"]},
        {"tie_breaks_run": True},
    ],
    ids=str,
)
def test_a_wrong_house_rule_is_named(rules):
    with pytest.raises(Invalid, match=next(iter(rules))):
        rules_for("tarneeb", rules)
