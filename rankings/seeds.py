from clubs.models import Club


def strengths(club: Club, game: str) -> dict[int, float]:
    """Each rated player's strength, by id. Anyone missing is unrated."""
    return {}
