"""What a club's streams can listen to."""

from core.live.bus import close_streams


def club_topic(pk: int) -> str:
    return f"club:{pk}"


def access_topic(club_pk: int) -> str:
    """Every stream of the club listens to this."""
    return f"access:{club_pk}"


def recheck_viewers(club_pk: int) -> None:
    """Call when who may see a club, or what they may see of it, has changed."""
    close_streams(access_topic(club_pk))
