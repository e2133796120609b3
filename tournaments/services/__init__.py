"""Every change to a tournament. Pages, the API and the admin all call these.

Each takes keyword arguments and the `Actor` as `by`, checks that actor's right itself, and refuses
with an error from `core.errors`. It works on a fresh, locked copy, so use what it returns.
`tournaments.access` finds things for an actor, and `tournaments.selectors` reads.

    settings      create_tournament(club, **Options), edit_tournament(tournament, **Options),
                  delete_tournament; locked_options says what a form should leave out
    entries       add_entry (late ones too), edit_entry (name, players, seed, fixed table),
                  substitute, remove_entry, replace_key, seed_entries, set_groups
    imports       import_entries(source, dry_run) -> EntryImport
    registration  register, admit_entry, check_in, check_in_everyone, draw_teams
    absences      skip_round, cancel_skip, withdraw, reinstate, penalise, remove_penalty
    rulings       settle_tie, disqualify, void_results, take_back_ruling
    fees          mark_paid
    rounds        pair_round (draft, or by hand), swap_entries, move_table, publish_round,
                  take_back_round (which also discards a draft)
    fixtures      schedule_round, schedule_table
    results       enter_result (totals or a walkover), enter_series (a slip), confirm_result,
                  dispute_result
    stand_ins     remove_stand_ins (`substitute` adds one)
    copies        copy_tournament
    clock         start_clock (also resumes), pause_clock, add_time, stop_clock
    room          announce, remove_announcement, call_organiser, close_call

A team's own key is enough for check_in, call_organiser, close_call, confirm_result,
dispute_result and, while registration is open, remove_entry. Hands and results from a card go
through `scoring.services` like any others, and `tournaments.plugins.matches` does the rest.

A change to the field discards a draft. A correction in a bracket that would undo a match with
scores raises `WouldVoid`, until an organiser repeats it with `void_later`.
"""

from tournaments.services.absences import (
    cancel_skip,
    penalise,
    reinstate,
    remove_penalty,
    skip_round,
    withdraw,
)
from tournaments.services.brackets import WouldVoid
from tournaments.services.clock import add_time, pause_clock, start_clock, stop_clock
from tournaments.services.copies import copy_tournament
from tournaments.services.entries import (
    Seeding,
    add_entry,
    edit_entry,
    remove_entry,
    replace_key,
    seed_entries,
    set_groups,
    substitute,
)
from tournaments.services.fees import mark_paid
from tournaments.services.fixtures import schedule_round, schedule_table
from tournaments.services.imports import EntryImport, import_entries
from tournaments.services.registration import (
    admit_entry,
    check_in,
    check_in_everyone,
    draw_teams,
    register,
)
from tournaments.services.results import (
    SlipLine,
    confirm_result,
    dispute_result,
    enter_result,
    enter_series,
)
from tournaments.services.room import announce, call_organiser, close_call, remove_announcement
from tournaments.services.rounds import (
    move_table,
    pair_round,
    publish_round,
    swap_entries,
    take_back_round,
)
from tournaments.services.rulings import disqualify, settle_tie, take_back_ruling, void_results
from tournaments.services.settings import (
    Options,
    create_tournament,
    delete_tournament,
    edit_tournament,
    locked_options,
)
from tournaments.services.stand_ins import remove_stand_ins

__all__ = [
    "EntryImport",
    "Options",
    "Seeding",
    "SlipLine",
    "WouldVoid",
    "add_entry",
    "add_time",
    "admit_entry",
    "announce",
    "call_organiser",
    "cancel_skip",
    "check_in",
    "check_in_everyone",
    "close_call",
    "confirm_result",
    "copy_tournament",
    "create_tournament",
    "delete_tournament",
    "dispute_result",
    "disqualify",
    "draw_teams",
    "edit_entry",
    "edit_tournament",
    "enter_result",
    "enter_series",
    "import_entries",
    "locked_options",
    "mark_paid",
    "move_table",
    "pair_round",
    "pause_clock",
    "penalise",
    "publish_round",
    "register",
    "reinstate",
    "remove_announcement",
    "remove_entry",
    "remove_penalty",
    "remove_stand_ins",
    "replace_key",
    "schedule_round",
    "schedule_table",
    "seed_entries",
    "set_groups",
    "settle_tie",
    "skip_round",
    "start_clock",
    "stop_clock",
    "substitute",
    "swap_entries",
    "take_back_round",
    "take_back_ruling",
    "void_results",
    "withdraw",
]
