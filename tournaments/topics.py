"""What a tournament's streams can listen to."""


def tournament_topic(pk: int) -> str:
    """Any change but a hand in the middle of a match, and each recomputation of the standings."""
    return f"tournament:{pk}"


def scores_topic(pk: int) -> str:
    """Each hand in the middle of one of its matches."""
    return f"tournament-scores:{pk}"
