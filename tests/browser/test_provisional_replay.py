"""The page's small replay gives the server's answers."""

from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.rules import GAMES, HandFacts, Terms, house_rules_of, replay, rules_for
from tests.scoring.cases import HANDS, HOUSE_RULES, MATCHES

# Points come from the server's table in the real page too.
SCRIPT = """async ([setup, terms, hands]) => {
    const { replay } = await import("/static/js/table/replay.js");
    const played = replay(setup, terms, hands, (hand) => hand.scored);
    const lines = played.lines.map(({ outcome, totals, counted }) => [outcome, totals, counted]);
    return [lines, played.totals, played.finished, played.winner, played.dealer, played.run];
}"""


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page()
    page.goto(f"{server.url}/offline/")
    yield page
    page.close()


def agree(page, rules, hands, terms):
    played = replay(rules, hands, terms)
    sent = [
        line.hand.as_dict() | {"scored": {"outcome": line.outcome, "points": line.points._asdict()}}
        for line in played.lines
    ]
    setup = {"game": rules.game, "rules": house_rules_of(rules)}
    assert page.evaluate(SCRIPT, [setup, asdict(terms), sent]) == [
        [[line.outcome, line.totals._asdict(), line.counted] for line in played.lines],
        played.totals._asdict(),
        played.finished,
        played.winner,
        played.next_dealer,
        played.to_beat and asdict(played.to_beat),
    ]


def test_the_worked_cases(page):
    for case in MATCHES:
        hands = [HandFacts.from_dict(hand) for hand in case["hands"]]
        agree(page, rules_for(case["game"], case["rules"]), hands, Terms())


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_any_hands_under_any_house_rules(page, game, data):
    all_passed = st.just(HandFacts(redeal=True, all_passed=True))
    terms = Terms(
        first_dealer=data.draw(st.integers(0, 3)),
        hand_limit=data.draw(st.sampled_from([None, 2, 4])),
        draw_allowed=data.draw(st.booleans()),
    )
    hands = data.draw(st.lists(HANDS[game] | all_passed, max_size=10))
    agree(page, rules_for(game, data.draw(HOUSE_RULES[game])), hands, terms)
