"""What is worth telling of a page. The text for a chat and the picture are both made from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.http import urlencode
from django.utils.translation import get_language, get_language_bidi, npgettext
from django.utils.translation import gettext as _

from core.text.bidi import isolate

LINES_IN_TEXT = 12
_RIGHT_TO_LEFT_MARK = "\u200f"


@dataclass(frozen=True, slots=True)
class Line:
    """A name and its figure, and perhaps the one that it is up against."""

    name: str
    figure: str = ""
    number: str = ""
    """What the line is listed under, such as a rank."""
    won: bool = False
    rival: "Line | None" = None

    @property
    def text(self) -> str:
        name, figure = isolate(self.name), self.figure and isolate(self.figure)
        if self.won:
            name = f"🏆 {name}"
        if self.rival:
            return _("%(a)s against %(b)s") % {"a": self._beside, "b": self.rival._beside}
        return f"{name}: {figure}" if figure else name

    @property
    def _beside(self) -> str:
        return isolate(self.name) + (f" ({isolate(self.figure)})" if self.figure else "")


@dataclass(frozen=True)
class Poster:
    """It is passed on to anyone, so it holds no key and no name that is hidden from the public."""

    path: str
    """Of its page. The picture and the page for sharing are under it."""
    title: str
    subtitle: str = ""
    lines: Sequence[Line] = ()
    notes: Sequence[str] = ()
    more: int = 0
    """How many further lines the page has."""
    query: str = ""

    @property
    def address(self) -> str:
        return f"{self.path}?{self.query}" if self.query else self.path

    @property
    def picture_address(self) -> str:
        return picture_address(self.path, self.query)

    def text(self, origin: str) -> str:
        """Each figure stays beside its own name, so that no chat can reorder them."""
        start = _RIGHT_TO_LEFT_MARK if get_language_bidi() else ""
        lines = [
            f"{start}{line.number}. {line.text}" if line.number else line.text
            for line in self.lines[:LINES_IN_TEXT]
        ]
        link = origin and origin + self.address
        parts = [self.title, self.subtitle, *lines, self.rest(LINES_IN_TEXT), *self.notes, link]
        return "\n".join(filter(None, parts))

    def rest(self, shown: int) -> str:
        """Says how many lines are left out when only so many are shown."""
        count = max(len(self.lines) - shown, 0) + self.more
        words = npgettext("names in a table", "and %(count)s more", "and %(count)s more", count)
        return words % {"count": count} if count else ""


def picture_address(path: str, query: str = "", revision: object = None) -> str:
    """It names the language, since whoever fetches a preview has no cookie. Chat apps keep a
    picture by its address, so a revision makes them fetch a new one."""
    own = {"lang": get_language()} | ({} if revision is None else {"revision": str(revision)})
    return f"{path}picture.png?{query and query + '&'}{urlencode(own)}"


def figure(value: float) -> str:
    """With a real minus sign, and no fraction on a whole number."""
    return f"{round(value, 2):g}".replace("-", "−")
