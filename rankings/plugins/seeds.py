"""Seeding a tournament by rating."""

from clubs.models import Club
from rankings.computed.results import rated_matches, read_played
from rankings.ratings import Ratings
from rankings.selectors.leaderboards import Leaderboard


def strengths(club: Club, game: str) -> dict[int, float]:
    """Each rated player's strength, by id. Anyone missing is unrated.

    Seeds are fixed for good, so ratings that are still catching up are worked out here.
    """
    board = Leaderboard(club, game)
    if board.current:
        return {player: rating.value for player, rating in board.ratings().items()}
    ratings = Ratings()
    for played in read_played(rated_matches(club.pk, game)):
        ratings.apply(played.result(game))
    return {player: state.rating.value for player, state in ratings.players.items()}
