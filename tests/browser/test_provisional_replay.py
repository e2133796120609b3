"""The page's small replay gives the server's answers."""

import json
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Invalid
from scoring.rules import GAMES, HandFacts, Terms, house_rules_of, part_of, replay, rules_for
from tests.scoring.cases import ANY_FOUR_BIDS, HANDS, HOUSE_RULES, MATCHES

# Tarneeb's points come from the server's table in the real page too.
SCRIPT = """async ([setup, terms, hands]) => {
    await import(`/static/${setup.game}/game.js`);
    const { games, replay } = await import("/static/js/table/replay.js");
    const game = games[setup.game];
    const played = replay(setup, terms, hands, (hand) => hand.scored);
    const lines = played.lines.map(({ hand, outcome, points, columns, counted }) => {
        const told = !hand.redeal && !hand.adjust;
        const words = told ? [game.notes(hand, outcome), game.summary(hand)] : null;
        return [outcome, points, columns, counted, words];
    });
    const { totals, columns, finished, winner, dealer, position } = played;
    const standing = finished ? [] : (game.standing?.(position, setup.rules) ?? []);
    const run = finished ? null : (position.run ?? null);
    return [lines, totals, columns, finished, winner, dealer, run, standing];
}"""
BIDDING = """async ([rules, totals, bids, made]) => {
    const script = await import("/static/forty_one/rules.js");
    const { lowestBid, lowestSum, fallsShort, impossible } = script;
    const least = totals.map((total) => lowestBid(total, rules));
    const limits = [least, lowestSum(totals, rules), fallsShort(bids, totals, rules)];
    return [...limits, impossible(bids, made) !== null];
}"""


@pytest.fixture(scope="module")
def page(browser, server):
    page = browser.new_page()
    page.goto(server.api("POST", "matches/", {"game": "tarneeb"}).json()["url"])
    yield page
    page.close()


def as_sent(rules, line):
    facts = line.hand.given
    if line.hand.bid:
        single = rules.play(line.before, replace(line.hand, doubled=False))
        facts["scored"] = {"outcome": single.outcome, "points": single.points}
    return facts


def agree(page, rules, hands, terms):
    played = replay(rules, hands, terms)
    wording = part_of(rules.game, "wording", "WORDING")(rules)

    def words(line):
        told = not line.hand.redeal and not line.hand.adjust
        return (
            [wording.notes(line.hand, line.outcome), wording.summary(line.hand)] if told else None
        )

    setup = {"game": rules.game, "rules": house_rules_of(rules)}
    sent = [setup, asdict(terms), [as_sent(rules, line) for line in played.lines]]
    expected = [
        [
            [line.outcome, line.column_points, line.column_totals, line.counted, words(line)]
            for line in played.lines
        ],
        played.totals._asdict(),
        played.seat_totals or played.totals,
        played.finished,
        played.winner,
        played.next_dealer,
        played.to_beat and asdict(played.to_beat),
        [] if played.finished else wording.standing(played.position),
    ]
    sent, expected = json.loads(json.dumps([sent, expected]))
    assert page.evaluate(SCRIPT, sent) == expected


def test_the_worked_cases(page):
    for case in MATCHES:
        hands = [HandFacts.from_dict(hand) for hand in case["hands"]]
        rules = rules_for(case["game"], case["rules"])
        hands = [hand if not hand.bids else rules.check(hand, 0) for hand in hands]
        agree(page, rules, hands, Terms())


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=150)
@given(data=st.data())
def test_any_hands_under_any_house_rules(page, game, data):
    others = st.just(HandFacts(redeal=True, all_passed=True))
    if GAMES[game].by_seat:
        others = ANY_FOUR_BIDS
    terms = Terms(
        first_dealer=data.draw(st.integers(0, 3)),
        hand_limit=data.draw(st.sampled_from([None, 2, 4])),
        draw_allowed=data.draw(st.booleans()),
    )
    hands = data.draw(st.lists(HANDS[game] | others, max_size=10))
    agree(page, rules_for(game, data.draw(HOUSE_RULES[game])), hands, terms)


@settings(max_examples=100)
@given(
    house_rules=HOUSE_RULES["forty_one"],
    totals=st.lists(st.sampled_from([-5, 0, 29, 30, 39, 40, 49, 50]), min_size=4, max_size=4),
    bids=st.lists(st.integers(1, 8), min_size=4, max_size=4),
    made=st.lists(st.booleans(), min_size=4, max_size=4),
)
def test_the_pad_of_41_allows_what_the_server_does(page, house_rules, totals, bids, made):
    rules = rules_for("forty_one", house_rules)
    try:
        impossible = not rules.check(HandFacts(bids=tuple(bids), made=tuple(made)), 0)
    except Invalid:
        impossible = True
    assert page.evaluate(BIDDING, [house_rules, totals, bids, made]) == [
        [rules.lowest_bid(total) for total in totals],
        rules.lowest_sum(totals),
        rules.falls_short(bids, totals),
        impossible,
    ]
