"""A history with a row for each player or side, turned into one with a row for each match."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from clubs.spreadsheets.contents import is_total
from clubs.spreadsheets.headings import OUTCOME_WORDS, heading_key
from clubs.spreadsheets.pairs import split_names
from clubs.spreadsheets.reading import Reading
from clubs.spreadsheets.scores import as_score
from clubs.spreadsheets.table import Roles
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.rows import Row, excerpt

_SHARED = ("date", "time", "game")
MATCH_ROLES: Roles = {
    role: index
    for index, role in enumerate((*_SHARED, "a1", "a2", "b1", "b2", "score_a", "score_b", "winner"))
}


def match_rows(rows: Iterable[Row], reading: Reading[Any], *, by_seat: bool) -> Iterator[Row]:
    """Rows whose columns are `MATCH_ROLES`, each with the number of its first player's row.

    In a game scored `by_seat`, partners' points are added up, unless the file has their sum.
    """
    roles = reading.table.roles
    groups = list(_groups(_one_to_a_player(rows, roles), roles))
    points = ({row.cell(roles.get("points")) for row in group} - {""} for group in groups)
    add_up = by_seat and any(len(different) > 2 for different in points)
    for group in groups:
        if len(group[0].filled) == 1 or is_total(group[0].filled[0]):
            yield Row(group[0].number, (group[0].filled[0],))
        elif any(row.number in reading.table.left_out for row in group):
            # It goes on as a match that was not played, since its date holds for the rows below.
            names = [row.cell(roles["player"]) or "?" for row in group[:4]]
            yield Row(
                group[0].number, (*(group[0].cell(roles.get(role)) for role in _SHARED), *names)
            )
        elif row := reading.attempt(_match_row, group, roles, add_up):
            yield row


def _one_to_a_player(rows: Iterable[Row], roles: Roles) -> Iterator[Row]:
    at = roles["player"]
    for row in rows:
        partner = row.cell(roles.get("partner"))
        names = [row.cell(at), partner] if partner else split_names(row.cell(at))
        if len(names) == 2 and len(row.filled) > 1:
            cells = (*row.cells, *[""] * at)
            yield from (Row(row.number, (*cells[:at], name, *cells[at + 1 :])) for name in names)
        else:
            yield row


def _groups(rows: Iterable[Row], roles: Roles) -> Iterator[list[Row]]:
    """The rows of each match: those that share its number, or failing that each four."""
    group: list[Row] = []
    for row in rows:
        cells = [(row.cell(roles.get(role)), roles.get(role)) for role in ("match", "date")]
        if group and (
            any(text and text != group[0].cell(index) for text, index in cells)
            or (len(group) == 4 and not cells[0][0])
            or any(len(each.filled) == 1 or is_total(each.filled[0]) for each in (row, group[0]))
        ):
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def _match_row(group: list[Row], roles: Roles, add_up: bool) -> Row:
    number = group[0].number
    by = next(role for role in ("side", "won", "points") if role in roles)
    by_side: dict[str, list[Row]] = defaultdict(list)
    label = ""
    in_pairs = len(group) == 4 and len({row.number for row in group}) == 2
    for row in group:
        # A side may be named once, beside its first player.
        label = row.cell(roles[by]).casefold() or (label if by == "side" else "")
        label = str(row.number) if in_pairs else label
        by_side[label].append(row)
    sides = list(by_side.values())
    if len(sides) != 2 or len(sides[0]) != len(sides[1]) or len(sides[0]) > 2:
        raise Invalid(
            _("Row %(row)s: the rows of this match do not make two sides of two players."),
            row=number,
        )
    names = [row.cell(roles["player"]) for side in sides for row in (*side, Row(0, ()))[:2]]
    scores = [(_added if add_up else _agreed)(side, roles.get("points")) for side in sides]
    winner = _winner([_agreed(side, roles.get("won")) for side in sides], number)
    shared = [group[0].cell(roles.get(role)) for role in _SHARED]
    return Row(number, (*shared, *names, *scores, winner))


def _added(partners: list[Row], index: int | None) -> str:
    """What is not a number is passed on, to be refused as any side's score would be."""
    texts = [row.cell(index) for row in partners]
    scores = [score for text in texts if (score := as_score(text)) is not None]
    if len(scores) == len(texts):
        return str(sum(scores))
    return " + ".join(texts) if any(texts) else ""


def _agreed(partners: list[Row], index: int | None) -> str:
    texts = {row.cell(index) for row in partners} - {""}
    if len(texts) > 1:
        raise Invalid(
            _("Row %(row)s: partners share a result, but these have “%(text)s”."),
            row=partners[0].number,
            text=excerpt(", ".join(sorted(texts))),
        )
    return "".join(texts)


def _winner(texts: list[str], row: int) -> str:
    outcomes = [OUTCOME_WORDS.get(heading_key(text), text) for text in texts]
    match outcomes:
        case ["won", "lost" | ""]:
            return "a"
        case ["lost" | "", "won"]:
            return "b"
        case ["draw", "draw"] | ["", ""]:
            return outcomes[0]
    raise Invalid(
        _("Row %(row)s: one side “won” and the other “lost”, not “%(text)s”."),
        row=row,
        text=excerpt(", ".join(texts)),
    )
