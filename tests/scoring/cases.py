"""The worked cases of the rules, and strategies for making up more."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as st

from scoring.rules import HandFacts

_CASES = json.loads((Path(__file__).parents[1] / "data/rule_cases.json").read_text("utf-8"))
MATCHES, AUCTIONS = _CASES["matches"], _CASES["auctions"]

each_match = pytest.mark.parametrize("case", MATCHES, ids=lambda case: case["name"])
each_auction = pytest.mark.parametrize("case", AUCTIONS, ids=lambda case: case["name"])

_sides = st.sampled_from("ab")
_dealers = st.sampled_from([None, None, None, 0, 1, 2, 3])
_redeals = st.builds(HandFacts, redeal=st.just(True), dealer=_dealers)
_limits = st.sampled_from([None, None, 2, 5])

_bids = st.builds(
    HandFacts, side=_sides, bid=st.integers(7, 13), tricks=st.integers(0, 13), dealer=_dealers
)
_counts = st.builds(HandFacts, side=_sides, tricks=st.integers(15, 22), dealer=_dealers)
HANDS = {
    "tarneeb": st.one_of(_bids, _bids, _bids, _redeals),
    "arbaa_turub": st.one_of(_counts, _counts, _counts, _redeals),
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
