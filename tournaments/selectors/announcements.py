"""What the desk has announced, as one reader may see it."""

from tournaments.models import Announcement, Tournament
from tournaments.selectors.texts import text_for


def announcements_of(tournament: Tournament, *, insider: bool) -> list[Announcement]:
    """Newest first. They are for showing, and must not be saved."""
    announcements = list(tournament.announcements.all())
    shown = text_for(tournament, insider=insider)
    for announcement in announcements:
        announcement.text = shown(announcement.text)
    return announcements
