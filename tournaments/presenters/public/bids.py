"""What each table of a round has bid, for the projector."""

from scoring.models import Match
from scoring.presenters.wording import Narrator
from tournaments.selectors import RoundView


class BidsInPlay:
    """It keeps each match's names and rules, so make a new one when the tournament changes."""

    def __init__(self, *, insider: bool) -> None:
        self._insider = insider
        self._narrators: dict[int, Narrator] = {}

    def at(self, view: RoundView) -> list[str]:
        """In the order of the tables, and empty where no hand is being played."""
        matches = [table.match for table in view.tables]
        new = {match.pk for match in matches if match and match.in_play} - self._narrators.keys()
        for whole in Match.objects.with_players().select_related("club").filter(pk__in=new):
            self._narrators[whole.pk] = Narrator(whole, insider=self._insider)
        return [self._words(match) if match and match.in_play else "" for match in matches]

    def _words(self, match: Match) -> str:
        narrator = self._narrators[match.pk]
        return " ".join(map(narrator.text, narrator.in_play(match.in_play)))
