"""Made-up hands for the demo."""

from scoring.games.arbaa_turub.rules import TIE, TRICKS, ArbaaTurub
from scoring.rules import SIDES, HandFacts, Position
from scoring.rules.samples import Table


def sample_hand(rules: ArbaaTurub, position: Position, table: Table) -> HandFacts:
    tricks = min(max(round(table.chance.gauss(TIE + 3 * table.edge(0), 3)), 0), TRICKS)
    return HandFacts(side=SIDES[tricks < TIE], tricks=max(tricks, TRICKS - tricks))
