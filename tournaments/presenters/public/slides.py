"""What the projector pages through, cut into screens."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from math import ceil

from django.utils.translation import gettext as _

from tournaments.pairing import SlotState
from tournaments.presenters.public.bracket import Tree, draw_bracket
from tournaments.presenters.public.pairings import live_tables, name_order, seats_by_name
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.standings import lay_out_standings

_DUE = (SlotState.READY, SlotState.WAITING)
# For each kind of slide, the rows in a column and the most columns.
_ROOM = {
    "entries": (10, 3),
    "seats": (10, 3),
    "scores": (5, 3),
    "standings": (12, 2),
    "podium": (6, 1),
}
_SHORT_NAME = 22  # characters; three columns would shrink a longer name too far


@dataclass(frozen=True, slots=True)
class Slide:
    """`key` stays the same from one rendering to the next, so an update keeps the page."""

    key: str
    kind: str
    title: str
    columns: Sequence[Sequence[object]]
    page: int = 1
    pages: int = 1


def slides_of(showing: Showing) -> list[Slide]:
    if not showing.started:
        by_name = sorted(showing.field, key=name_order)
        return list(_paged(showing, "entries", _("Entries"), by_name))
    return [
        *_paged(showing, "podium", _("Final places"), showing.podium),
        *_round(showing),
        *_bracket(showing),
        *_standings(showing),
    ]


def layout_of_slides(showing: Showing, version: int) -> str:
    """The projector fetches its slides again when its stream sends another."""
    return f"{version}_{showing.current_round and showing.current_round.number}"


def _round(showing: Showing) -> Iterator[Slide]:
    if not showing.finished and (view := showing.round_view()):
        if view.waiting_for:
            yield from _paged(showing, "seats", _("Find your table"), seats_by_name(view))
        yield from _paged(showing, "scores", _("Scores"), live_tables(view))


def _standings(showing: Showing) -> Iterator[Slide]:
    layout = lay_out_standings(showing)
    if layout.in_bracket and not showing.finished:
        return
    if layout.has_results:
        for ladder in layout.ladders[:1] if layout.in_bracket else layout.ladders:
            title = ladder.title or _("Standings")
            yield from _paged(showing, "standings", title, ladder.lines, ladder.key)


def _bracket(showing: Showing) -> Iterator[Slide]:
    """Of a large bracket, the parts with a match due, and the part with the final."""
    drawing = draw_bracket(showing)
    if drawing is None or (drawing.provisional and not showing.standings.bracket):
        return
    final = drawing.trees[0].boxes[-1]
    drawing = replace(drawing, trees=[_from_what_is_left(tree) for tree in drawing.trees])
    for index, part in enumerate(drawing.parts(most_rows=8, most_columns=5)):
        if any(box.state == SlotState.READY or box is final for box in part.boxes):
            yield Slide(f"bracket-{index}", "bracket", part.title or _("Bracket"), [[part]])


def _from_what_is_left(tree: Tree) -> Tree:
    """Early rounds that are over would only make the type smaller."""
    columns = dropwhile(
        lambda column: len(column.boxes) > 4 and not any(b.state in _DUE for b in column.boxes),
        tree.columns,
    )
    return replace(tree, columns=list(columns))


def _paged(
    showing: Showing, kind: str, title: str, items: Sequence[object], key: str = ""
) -> Iterator[Slide]:
    rows, most_columns = _ROOM[kind]
    if any(len(entry.name) > _SHORT_NAME for entry in showing.field):
        most_columns = min(most_columns, 2)
    pages = _shared_out(items, rows * most_columns)
    for number, page in enumerate(pages, 1):
        columns = _shared_out(page, rows)
        yield Slide(f"{kind}{key}-{number}", kind, title, columns, number, len(pages))


def _shared_out(items: Sequence[object], most: int) -> list[Sequence[object]]:
    """The fewest runs of at most `most`, none of them left nearly empty."""
    size = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + size] for start in range(0, len(items), size)]
