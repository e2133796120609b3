"""Lists without a header, as they are typed in a chat or copied from a few cells."""

import re
from typing import Any

from clubs.spreadsheets.contents import is_cancelled
from clubs.spreadsheets.names import without_asides
from clubs.spreadsheets.pairs import split_names
from clubs.spreadsheets.reading import CANCELLED, NOTE, Reading
from core.spreadsheets.rows import Row
from core.text.names import tidy

_KEYCAP = "\ufe0f?\u20e3"
_MARKER = re.compile(
    rf"(?:[(#]?(?P<number>\d{{1,4}})(?:{_KEYCAP}|\s*[-–—.):/ـ]+(?!\d)|$)"
    r"|[-–—*]\s|-(?=[^\W\d])|[•·●▪◦🔹🔸🔟]\ufe0f?)\s*"
)
_BARE_NUMBER = re.compile(r"(?P<number>\d{1,4})\s+")
# As WhatsApp copies a message, and as it exports one on Android.
_CHAT_STAMP = re.compile(
    r"(?:\[[^\]]{0,25}\d:\d\d[^\]]{0,25}\]|[\d/.-]{6,10}[,،]? \d?\d:\d\d[^:-]{0,6} -) [^:]{1,60}: "
)
_STAMP_START = re.compile(r"\[|\W?\d{1,4}\W")
_TICKS = "✅✔☑👍\ufe0f "
_LONGEST_LINE = 400
_TITLE = re.compile(
    r"\W*((group|division|pool|section|table|round|المجموعة|الطاولة) \w{1,7}"
    r"|men|women|ladies|juniors|seniors|guests|(ال)?(رجال|سيدات|نساء|ضيوف)"
    r"|.{0,40}\b(members|players|list|tournament|(ال)?(أعضاء|قائمة|بطولة))\b.{0,40})\W*",
    re.IGNORECASE,
)
_WAITING = re.compile(
    r"\W*(wait(ing)? ?list|waiting|reserves|(قائمة )?(ال)?(انتظار|احتياط))\W*", re.I
)

_TEAM_AND_PLAYERS = [
    re.compile(pattern)
    for pattern in (r"([^:]+):(.+)", r"([^()]+)\(([^()]+)\)", r"(.+?)\s[-–—]\s(.+)")
]


def is_title(row: Row) -> bool:
    """Of a row within a list, such as “Group B”."""
    first, *others = row.filled
    if others or len(first) > 100 or len(split_names(first)) > 1:
        return False
    return first.endswith(":") or bool(_TITLE.fullmatch(first)) or is_waiting(first)


def is_waiting(text: str) -> bool:
    return bool(_WAITING.fullmatch(text[:100]))


def list_items(lines: list[Row], reading: Reading[Any]) -> list[Row]:
    """The rows without their numbering. Words around the list and empty places are left out."""
    rows = [Row(row.number, _without_stamp(row.filled)) for row in lines]
    markers = _markers([row.cells[0] for row in rows])
    start = _first_item(rows, markers)
    end = _last_item(rows, markers) + 1
    items = []
    for position, (row, marker) in enumerate(zip(rows, markers, strict=True)):
        first = row.cells[0][marker.end() if marker else 0 :]
        plain = (without_asides(cell.strip(_TICKS)) for cell in (first, *row.cells[1:]))
        cells = tuple(filter(None, plain))
        titled = (len(cells) == 1 and first.endswith(":")) or (not marker and is_title(row))
        if not start <= position < end or not cells or titled:
            reading.skip(row, NOTE)
        elif _is_struck_out(" ".join(cells)):
            reading.skip(row, CANCELLED)
        else:
            items.append(Row(row.number, cells))
    return items


def _is_struck_out(line: str) -> bool:
    last_words = re.split(r"[(:]| - ", line)[-1]
    return line[0] == line[-1] == "~" or bool({*line} & {*"❌✖🚫"}) or is_cancelled(last_words)


def _without_stamp(cells: list[str]) -> tuple[str, ...]:
    if _STAMP_START.match(cells[0]) and (
        stamp := _CHAT_STAMP.match(line := tidy(", ".join(cells)))
    ):
        return (line[stamp.end() :],)
    return tuple(tidy(cell[:_LONGEST_LINE]) for cell in cells)


def _markers(starts: list[str]) -> list[re.Match[str] | None]:
    # “7 Stars” is a name, unless the lines count 1, 2, 3.
    bare = [_BARE_NUMBER.match(start) for start in starts]
    numbers = [int(match["number"]) for match in bare if match]
    counting = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    return [
        _MARKER.match(start) or (number if counting else None)
        for start, number in zip(starts, bare, strict=True)
    ]


def _first_item(rows: list[Row], markers: list[re.Match[str] | None]) -> int:
    """How many rows at the top are a title."""
    for position, marker in enumerate(markers[:10]):
        if marker:
            if marker["number"]:
                return position if int(marker["number"]) == 1 else 0
            return position if all(markers[position:]) and len(markers) - position > 1 else 0
    # One or two lines set apart from a list that is otherwise unbroken.
    gaps = [at for at in range(1, len(rows)) if rows[at].number > rows[at - 1].number + 1]
    if len(gaps) == 1 and gaps[0] <= 2 and len(rows) - gaps[0] > 1:
        above, below = rows[: gaps[0]], rows[gaps[0] :]
        if not any(map(_is_several, above)) and all(map(_is_several, below)):
            return gaps[0]
    return 0


def _last_item(rows: list[Row], markers: list[re.Match[str] | None]) -> int:
    """A numbered list ends with its numbers, unless a pair was added below without one."""
    numbered = [at for at, marker in enumerate(markers) if marker and marker["number"]]
    if len(numbered) < 2 or len(numbered) <= numbered[-1] - numbered[0]:
        return len(rows) - 1
    return max(at for at in range(numbered[-1], len(rows)) if markers[at] or is_names(rows[at]))


def is_names(row: Row) -> bool:
    """Not a sentence, such as “Bring cards and snacks” or “See you at 7!”."""
    words = " ".join(row.cells).split()
    if len(row.cells) > 1 or re.search(r"[&＆+/]", row.cells[0]):
        return True
    if any(word[0].isdigit() or word[-1] in "!?؟" for word in words):
        return False
    names = [name.split() for name in split_names(row.cells[0])]
    return not any(name[0].istitle() and name[-1].islower() for name in names if name)


def _is_several(row: Row) -> bool:
    return len(row.cells) > 1 or len(split_names(row.cells[0])) > 1


def split_entry(line: str) -> tuple[str, list[str]]:
    """The team's name, if the line gives one, and the players."""
    for pattern in _TEAM_AND_PLAYERS:
        match = pattern.fullmatch(line)
        if match and len(players := split_names(match[2])) > 1:
            return match[1].strip(" *"), players
    team, colon, rest = line.partition(":")
    return (team, split_names(rest)) if colon else ("", split_names(line))
