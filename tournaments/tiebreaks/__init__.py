"""Standings that can be checked, from plain results. No Django here.

`Round`, `Pairing`, `Result` and `Bye` describe what happened, naming entries by id.
`rank_entries` turns them into `Row`s. (For a whole tournament, with its groups and bracket, call
`tournaments.pairing.standings`.) A row carries:

- `cells`: its line of the crosstable, a `Cell` with an `Outcome` for each round;
- `tiebreaks`: an `Explanation` for each `Tiebreak`, in order, holding the `value` and either a
  `Part` for each round (with its `Basis`, and whether it was cut) or the head-to-head `MiniTable`s.

Everything is a dataclass of numbers and strings, so `dataclasses.asdict` gives JSON.
"""

from .head_to_head import MiniRow, MiniTable
from .measures import Basis, Explanation, Part, Tiebreak
from .ranking import DEFAULT_TIEBREAKS, RankBy, Row, Tally, rank_entries
from .records import Cell, Outcome
from .results import Bye, ByeKind, Pairing, Points, Result, Round, System
from .rulings import TieRuling, settle

__all__ = [
    "DEFAULT_TIEBREAKS",
    "Basis",
    "Bye",
    "ByeKind",
    "Cell",
    "Explanation",
    "MiniRow",
    "MiniTable",
    "Outcome",
    "Pairing",
    "Part",
    "Points",
    "RankBy",
    "Result",
    "Round",
    "Row",
    "System",
    "Tally",
    "TieRuling",
    "Tiebreak",
    "rank_entries",
    "settle",
]
