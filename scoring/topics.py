"""What a match's streams can listen to."""


def match_topic(pk: int) -> str:
    return f"match:{pk}"


def story_topic(match_pk: int) -> str:
    """What a watcher's page tells beyond the sheet, such as the match's effect on ratings."""
    return f"story:{match_pk}"


def bids_topic(club_pk: int) -> str:
    """Each bid in play at any of a club's tables. The club's own topic has every other change."""
    return f"bids:{club_pk}"
