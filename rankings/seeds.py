"""Seeding a tournament by rating."""

from clubs.models import Club
from rankings.leaderboards import Leaderboard


def strengths(club: Club, game: str) -> dict[int, float]:
    """Each rated player's strength, by id. Anyone missing is unrated."""
    return {player: rating.value for player, rating in Leaderboard(club, game).ratings().items()}
