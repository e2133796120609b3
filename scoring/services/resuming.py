"""Keeping a match in the night on which it is being played."""

from django.utils import timezone

from scoring.models import LONGEST_BREAK, Action, Match
from scoring.protocols import MatchChange


def join_present_night(change: MatchChange) -> bool:
    """Bring in a match that is dated ahead, or that goes on after a break. Says if it moved."""
    match, now, tapped = change.sheet.match, timezone.now(), change.write.entered_at
    before = match.night_at or match.played_at
    if before > now:
        match.night_at = now
    elif change.action == Action.HAND_ADDED and tapped - before >= LONGEST_BREAK:
        # A paper sheet that is typed in later stays in the night that it is dated.
        if not match.changes.filter(at__lt=match.played_at + LONGEST_BREAK).exists():
            return False
        match.night_at = tapped
    else:
        return False
    Match.objects.filter(pk=match.pk).update(night_at=match.night_at)
    return True
