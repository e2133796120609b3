"""Reading a tournament. No selector's query count grows with the field.

Most take `insider` (see `access.is_insider`) and give names already fit for that reader. Pass on
the `entries` that you have loaded, to save the query.

    tournaments  tournaments_of(club), planned_rounds_of, contents_of (a delete warning)
    versions     version_of (to cache by)
    entries      listed_entries -> {id: Listed}, entries_of (rows with keys, for the desk),
                 places_left
    rounds       round_view, current_round, draft_round, round_views (all) -> RoundView of Tables
    standings    standings_of -> Standings: rows, and on demand workings, crosstable and bracket
    cards        card_of(entry) -> Card: what that team should do now
    rulings      rulings_of -> Ruled; `Standings.rulings` has those in force
    fees         takings_of
    history      history_of, Chronicle.describe
    places       final_places(club) -> Finish
"""

from tournaments.selectors.cards import Card, card_of
from tournaments.selectors.entries import Listed, entries_of, listed_entries, places_left
from tournaments.selectors.history import Chronicle, history_of
from tournaments.selectors.places import Finish, Placing, final_places
from tournaments.selectors.rounds import (
    Resting,
    RoundView,
    Table,
    TableState,
    current_round,
    draft_round,
    round_view,
    round_views,
)
from tournaments.selectors.standings import Standing, Standings, standings_of
from tournaments.selectors.tournaments import (
    contents_of,
    planned_rounds_of,
    tournaments_of,
)
from tournaments.selectors.versions import version_of

__all__ = [
    "Card",
    "Chronicle",
    "Finish",
    "Listed",
    "Placing",
    "Resting",
    "RoundView",
    "Standing",
    "Standings",
    "Table",
    "TableState",
    "card_of",
    "contents_of",
    "current_round",
    "draft_round",
    "entries_of",
    "final_places",
    "history_of",
    "listed_entries",
    "places_left",
    "planned_rounds_of",
    "round_view",
    "round_views",
    "standings_of",
    "tournaments_of",
    "version_of",
]
