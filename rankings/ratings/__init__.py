"""Ratings for one club and one game. The method is explained in docs/ratings.md.

Replay every result in order of play:

    ratings = Ratings()
    update = ratings.apply(Result(a=(1, 2), b=(3, 4), winner="a", totals=(43, 20)))
    update.forecast_a                      # the chance given to side a before the match
    update.before[1], update.after[1]      # player 1's Rating on either side of it

`apply_in_parts` does the same, and also gives the `Parts` of each player's move.

Store `ratings.club.to_json()` once, and `state.to_json()` for each of `ratings.players`. To add a
result at the end, load the club and those of its four players who have a state, apply it, and store
the same five. That gives exactly what a replay would. Any other change to history needs a replay,
and so does `OutdatedState`, which `from_json` raises once the method has changed.

    ratings = Ratings(ClubState.from_json(club), {1: PlayerState.from_json(player), ...})

Reading needs only what players see, a `Rating` of `value`, `uncertainty` and `provisional`:

    ratings.rating(1)                      # a player without a state is `ratings.club.newcomer`
    chance((rami, omar), (lina, hala))     # that the first side wins
    team_rating(rami, omar)
    partnerships({1: rami, 2: omar, 3: lina, 4: hala})    # the three ways, fairest first
    fair_tables({1: rami, 2: omar, ...})                  # four or more present
    ratings.club.tells_players_apart       # false while the order may be down to luck
"""

from rankings.ratings.engine import Parts, Ratings, Update
from rankings.ratings.leaders import Seating, Table, fair_tables, partnerships
from rankings.ratings.results import Result
from rankings.ratings.scale import PROVISIONAL_MATCHES, START, Rating, chance, team_rating
from rankings.ratings.state import ClubState, OutdatedState, PlayerState

__all__ = [
    "PROVISIONAL_MATCHES",
    "START",
    "ClubState",
    "OutdatedState",
    "Parts",
    "PlayerState",
    "Rating",
    "Ratings",
    "Result",
    "Seating",
    "Table",
    "Update",
    "chance",
    "fair_tables",
    "partnerships",
    "team_rating",
]
