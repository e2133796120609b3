"""What the desk has announced, as one reader may see it."""

from clubs.models import name_mask
from tournaments.models import Announcement, Tournament


def announcements_of(tournament: Tournament, *, insider: bool) -> list[Announcement]:
    """Newest first. They are for showing, and must not be saved."""
    announcements = list(tournament.announcements.all())
    if announcements and not insider and (mask := name_mask(tournament.club_id, hidden=True)):
        named = tournament.entries.exclude(name="").values_list("name", "first", "second")
        teams = [(name, players) for name, *players in named]
        for announcement in announcements:
            announcement.text = mask.text(announcement.text, teams)
    return announcements
