"""Made-up hands for the demo."""

from scoring.games.forty_one.rules import TRICKS, FortyOne
from scoring.rules import SEATS, HandFacts, Position
from scoring.rules.samples import Table


def sample_hand(rules: FortyOne, position: Position, table: Table) -> HandFacts:
    chance, totals = table.chance, position.seat_totals
    strengths = [chance.gammavariate(5 + 3 * skill, 1) for skill in table.skill]
    worth = [TRICKS * strength / sum(strengths) for strength in strengths]
    bids = tuple(
        max(round(worth[seat] + table.daring[seat] / 2), rules.lowest_bid(totals[seat]))
        for seat in SEATS
    )
    if rules.falls_short(bids, totals):
        return HandFacts(bids=bids, thrown_in=True)
    # Most tricks go where the cards send them, and the last few by luck.
    taken = [max(round(tricks - 0.7), 0) for tricks in worth]
    for seat in chance.choices(SEATS, k=TRICKS - sum(taken)):
        taken[seat] += 1
    return HandFacts(bids=bids, made=tuple(taken[seat] >= bids[seat] for seat in SEATS))
