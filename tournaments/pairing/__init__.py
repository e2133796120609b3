"""Every format's pairing, on plain data with entries named by id. No Django here.

Load a tournament into an `Event` (its `Settings`, its `Entry`s in seed order, and its published
`Round`s from `tournaments.tiebreaks`), then ask:

- `next_round(event)` or `hand_made_round(event, pairings, byes)` for a `Round`. Store all of it
  and give it back unchanged: each pairing's `slot`, any `result` it already has (a round robin's
  walkover against an entry that has left), the `byes`, and the `line_up`.
  `rematches(event, round)` lists what to warn about, and `assign_tables` seats it.
- `fixture_rounds(event)` for all the rounds of a league at once, and `play_series` for what a
  table's matches amount to.
- `standings(event)` for the rows to show, `league_table(event)` for the table before a playoff,
  `groups(event)`, `qualifiers(event)`, `planned_rounds(event)` and `is_finished(event)`.
  `ties(event)` lists what a `TieRuling` could settle.
- `bracket(event)` for a `Bracket` of `Slot`s to draw, each with its `Position` and `Feeder`s.
- `repairs_after(event, slot, result)` before saving a correction in a bracket: each `Repair` is a
  later match to give other sides or to remove. Remove a round that this leaves without a match;
  `next_round` pairs a removed slot again when it is due. Bringing a withdrawn entry back can
  need repairs too, which `bracket(event).repairs` lists.
- `check_settings`, `check_late_entry`, `check_bye` and `check_knockout_result` before a change.
  Like the rest, they refuse with the errors of `core.errors`.
- `suggest(size, hours)` for `Settings` to offer, with `league_rounds`, `total_rounds`,
  `playing_minutes` and `most_swiss_rounds` to describe them.

An entry that withdraws after being paired still needs its walkover stored as that match's result.
"""

from .event import (
    Entry,
    Event,
    bracket,
    groups,
    is_finished,
    league_is_over,
    league_table,
    owes_fixtures,
    planned_rounds,
    qualifiers,
    rematches,
    repairs_after,
)
from .knockout import Bracket, Repair, Slot, SlotState, check_knockout_result
from .layout import Feeder, Position, Section
from .places import Tie, standings, ties
from .playoff import Qualifiers
from .rounds import (
    check_bye,
    check_field,
    check_late_entry,
    fixture_rounds,
    hand_made_round,
    next_round,
    takes_late_entries,
)
from .series import Series, StageName, play_series, stage_of, stages_in
from .settings import (
    BEST_OF,
    Format,
    Settings,
    check_settings,
    league_rounds,
    most_swiss_rounds,
    total_rounds,
)
from .suggestion import playing_minutes, suggest
from .table_numbers import Seating, assign_tables

__all__ = [
    "BEST_OF",
    "Bracket",
    "Entry",
    "Event",
    "Feeder",
    "Format",
    "Position",
    "Qualifiers",
    "Repair",
    "Seating",
    "Section",
    "Series",
    "Settings",
    "Slot",
    "SlotState",
    "StageName",
    "Tie",
    "assign_tables",
    "bracket",
    "check_bye",
    "check_field",
    "check_knockout_result",
    "check_late_entry",
    "check_settings",
    "fixture_rounds",
    "groups",
    "hand_made_round",
    "is_finished",
    "league_is_over",
    "league_rounds",
    "league_table",
    "most_swiss_rounds",
    "next_round",
    "owes_fixtures",
    "planned_rounds",
    "play_series",
    "playing_minutes",
    "qualifiers",
    "rematches",
    "repairs_after",
    "stage_of",
    "stages_in",
    "standings",
    "suggest",
    "takes_late_entries",
    "ties",
    "total_rounds",
]
