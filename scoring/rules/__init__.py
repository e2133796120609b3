"""The games as a scorekeeper needs them, in plain Python.

`rules_for` gives a game with its house rules, and `replay` turns hands into everything else.
"""

from scoring.rules.games import GAMES, house_rules_of, part_of, preset_for, rules_asked, rules_for
from scoring.rules.hands import SEATS, SIDES, Call, HandFacts, Score, Side, other, side_of
from scoring.rules.protocol import Position, Rules, Run
from scoring.rules.replay import Line, Replay, Result, Terms, replay

__all__ = [
    "GAMES",
    "SEATS",
    "SIDES",
    "Call",
    "HandFacts",
    "Line",
    "Position",
    "Replay",
    "Result",
    "Rules",
    "Run",
    "Score",
    "Side",
    "Terms",
    "house_rules_of",
    "other",
    "part_of",
    "preset_for",
    "replay",
    "rules_asked",
    "rules_for",
    "side_of",
]
