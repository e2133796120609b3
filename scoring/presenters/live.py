"""A match as its open pages are sent it. They share one load of it, and what is drawn alike."""

from weakref import WeakValueDictionary

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from core.live.freshness import SharedLoad
from scoring.presenters.board import Board
from scoring.selectors.sheets import Sheet, load_sheet, seated_match


class Drawings:
    """Of one state of a match. It is shared between threads, so change nothing in its sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._drawn: dict[tuple[object, ...], SafeString] = {}

    def html(self, *, insider: bool, scoring: bool, story: bool = True) -> SafeString:
        """What scoring/live.html would give. Without `story`, nothing follows the sheet."""
        board = (Board if story else _BareBoard)(self.sheet, insider=insider, scoring=scoring)
        match = self.sheet.match
        # Scorers' totals differ only in the link to the next match.
        totals = self._draw("scoring/board.html", board, scoring and match.rematch_id)
        return SafeString(totals + self._draw("scoring/sheet.html", board, scoring, story))

    def _draw(self, template: str, board: Board, *variant: object) -> SafeString:
        key = (template, get_language(), board.insider, *map(bool, variant))
        if key not in self._drawn:
            self._drawn[key] = render_to_string(template, {"board": board})
        return self._drawn[key]


class _BareBoard(Board):
    @property
    def under_sheet(self) -> SafeString:
        return SafeString()


_watched: WeakValueDictionary[int, SharedLoad[Drawings | None]] = WeakValueDictionary()


def live_match(pk: int) -> SharedLoad[Drawings | None]:
    """Keep it for as long as the page is open. It gives None once the match is erased."""

    def load(_former: Drawings | None) -> Drawings | None:
        match = seated_match(pk)
        return Drawings(load_sheet(match)) if match else None

    return _watched.setdefault(pk, SharedLoad(load))
