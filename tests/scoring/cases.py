"""The worked cases of the rules, and strategies for making up more."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

from scoring.rules import HandFacts

_CASES, _MORE = (
    json.loads((Path(__file__).parents[1] / f"data/{name}.json").read_text("utf-8"))
    for name in ("rule_cases", "more_rule_cases")
)
MATCHES, AUCTIONS = _CASES["matches"] + _MORE["matches"], _CASES["auctions"]
REFUSED = _MORE["refused"]

each_match = pytest.mark.parametrize("case", MATCHES, ids=lambda case: case["name"])
each_refusal = pytest.mark.parametrize("case", REFUSED, ids=lambda case: case["name"])
each_auction = pytest.mark.parametrize("case", AUCTIONS, ids=lambda case: case["name"])

_sides = st.sampled_from("ab")
_dealers = st.sampled_from([None, None, None, 0, 1, 2, 3])
_redeals = st.builds(HandFacts, redeal=st.just(True), dealer=_dealers)
_limits = st.sampled_from([None, None, 2, 5])

_bids = st.builds(
    HandFacts,
    side=_sides,
    bid=st.integers(7, 13),
    tricks=st.integers(0, 13),
    dealer=_dealers,
    doubled=st.booleans(),
)


def _adjustments(columns):
    amounts = st.sampled_from([0, 0, -25, -3, 1, 10, 29, 30, 38, 40, 50])
    return st.builds(HandFacts, adjust=st.tuples(*[amounts] * columns).filter(any), dealer=_dealers)


def _four_bids(bids, wishes, dealer):
    """Those who wish to make their bids do so while there are tricks left."""
    made, left = [], 13
    for bid, wish in zip(bids, wishes, strict=True):
        made.append(wish and bid <= left)
        left -= bid * made[-1]
    return HandFacts(bids=bids, made=tuple(made), dealer=dealer)


# Legal whatever the totals, since minimums rise to 5 each and 14 in all.
_high_bids = st.builds(
    _four_bids, st.tuples(*[st.integers(5, 13)] * 4), st.tuples(*[st.booleans()] * 4), _dealers
)
_thrown_in = st.builds(HandFacts, thrown_in=st.just(True), dealer=_dealers)
ANY_FOUR_BIDS = st.builds(
    _four_bids, st.tuples(*[st.integers(1, 6)] * 4), st.tuples(*[st.booleans()] * 4), _dealers
)
_counts = st.builds(HandFacts, side=_sides, tricks=st.integers(15, 22), dealer=_dealers)
HANDS = {
    "tarneeb": st.one_of(_bids, _bids, _bids, _redeals, _adjustments(2)),
    "arbaa_turub": st.one_of(_counts, _counts, _counts, _redeals),
    "forty_one": st.one_of(_high_bids, _high_bids, _thrown_in, _redeals, _adjustments(4)),
}
HOUSE_RULES = {
    "tarneeb": st.fixed_dictionaries(
        {
            "target": st.sampled_from([11, 31, 41]),
            "failed_13_defenders": st.sampled_from(["tricks", "double"]),
            "kaboot_bonus": st.booleans(),
            "defenders_always_score": st.booleans(),
            "lose_at": st.sampled_from([None, -20]),
            "all_pass": st.sampled_from(["dealer_bids_7", "redeal_next_dealer"]),
            "doubling": st.just(True),
            "max_hands": _limits,
        }
    ),
    "forty_one": st.fixed_dictionaries(
        {
            "target": st.sampled_from([11, 41, 61]),
            "values": st.sampled_from(["double_from_7", "face", "lebanese"]),
            "minimum_bid": st.sampled_from([1, 2]),
            "rising_minimums": st.booleans(),
            "partner_needs": st.sampled_from(["above_zero", "zero_or_more"]),
            "both_qualify": st.sampled_from(["higher_side", "higher_player"]),
            "max_hands": _limits,
        }
    ),
    "arbaa_turub": st.fixed_dictionaries(
        {
            "after_lower_win": st.sampled_from(["latest", "highest", "reset"]),
            "tie_breaks_run": st.booleans(),
            "max_hands": _limits,
        }
    ),
}
