"""Made-up hands for the demo."""

from scoring.games.tarneeb.auction import HIGHEST_BID, LOWEST_BID
from scoring.games.tarneeb.rules import TRICKS, Tarneeb
from scoring.rules import SEATS, HandFacts, Position, side_of
from scoring.rules.hands import SUITS
from scoring.rules.samples import Table


def sample_hand(rules: Tarneeb, position: Position, table: Table) -> HandFacts:
    chance = table.chance
    bidder, worth = chance.choice(SEATS), chance.gauss(8.6, 1.2)
    bid = round(worth + table.daring[bidder])
    tricks = round(chance.gauss(worth + table.edge(bidder), 1.3))
    return HandFacts(
        side=side_of(bidder),
        bid=min(max(bid, LOWEST_BID), HIGHEST_BID),
        tricks=min(max(tricks, 0), TRICKS),
        trump=chance.choice(list(SUITS)),
        bidder=bidder,
        dealer=position.dealer,
    )
