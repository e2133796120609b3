"""What an organiser has typed, without the names that a reader may not see."""

from collections.abc import Callable
from functools import cache

from clubs.models import name_mask
from tournaments.models import Tournament


def text_for(tournament: Tournament, *, insider: bool) -> Callable[[str], str]:
    """It makes its queries once, for the first text that needs them."""
    mask = cache(lambda: name_mask(tournament.club_id, hidden=True))
    named = tournament.entries.exclude(name="").values_list("name", "first", "second")

    def shown(text: str) -> str:
        if insider or not text or not mask():
            return text
        return mask().text(text, [(name, players) for name, *players in named])

    return shown
