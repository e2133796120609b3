"""A poster as a picture for link previews: laid out here, written as SVG, and drawn by resvg."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import resvg_py
from django.template.loader import render_to_string
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from core.sharing.posters import Line, Poster
from core.text.bidi import isolate

WIDTH = 1200
MOST_LINES = 5
_FONT = Path(__file__).parent / "fonts" / "IBMPlexSansArabic-SemiBold.ttf"
_MARGIN, _PADDING = 56, 28
_TOP, _BOTTOM = 186, 546  # of the card that holds the lines
_SMALLEST = 0.72  # of its size, before a text is cut short
# Emoji and other symbols, and what XML cannot carry. The font has none of them.
_UNDRAWN = {"So", "Sk", "Cc", "Cs", "Co", "Cn"}
# resvg cannot be asked how wide a text is. These are the font's widths in ems, roughly.
_WIDTHS = {
    **dict.fromkeys(" .,:;'’|!iljI·اأإآلرزو", 0.33),
    **dict.fromkeys("ftr()-نبتثيئد", 0.43),
    **dict.fromkeys("mwMW@%…سشصض", 0.97),
}


@dataclass(frozen=True)
class Text:
    words: str
    x: int
    y: int
    size: int
    anchor: str
    colour: str


@dataclass(frozen=True)
class Band:
    y: int
    height: int
    won: bool


def svg_of(poster: Poster) -> str:
    lines, right_to_left = poster.lines[:MOST_LINES], get_language_bidi()
    height = (_BOTTOM - _TOP) // max(len(lines), 2)
    bands = [Band(_TOP + n * height, height, line.won) for n, line in enumerate(lines)]
    end = WIDTH - _MARGIN
    notes = [poster.rest(MOST_LINES), *poster.notes] if lines else []
    footer = _as_many_as_fit(notes, end - 230 - _MARGIN, 24)
    texts = [
        _text(poster.title, _MARGIN, end, 84 if poster.subtitle else 102, 58, "light"),
        _text(poster.subtitle, _MARGIN, end, 146, 32, "soft"),
        _text(footer, _MARGIN, end - 230, 589, 28, "soft"),
        _text(_("Kaboot"), end - 200, end - 60, 589, 32, "gold", "end"),
    ]
    for line, band in zip(lines, bands, strict=True):
        texts += _line(line, band, figures=max(_width(each.figure) for each in lines))
    if not lines:
        middle = (_TOP + _BOTTOM) // 2
        texts.append(_text(" · ".join(poster.notes), 100, WIDTH - 100, middle, 44, "ink", "middle"))
    context = {
        "bands": bands,
        "texts": [text for text in texts if text.words],
        "logo_x": _MARGIN if right_to_left else end - 48,
    }
    return render_to_string("sharing/picture.svg", context)


@lru_cache(maxsize=128)
def png_of(svg: str) -> bytes:
    """Each revision of a picture is drawn once, and a new name or score is a new revision."""
    return resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(_FONT)], skip_system_fonts=True)


def _line(line: Line, band: Band, figures: float) -> Iterator[Text]:
    """`figures` is the width in ems of the widest figure in the picture."""
    start, end, y = _MARGIN + _PADDING, WIDTH - _MARGIN - _PADDING, band.y + band.height // 2
    size = min(band.height // 2, 44 if line.rival else 60)
    if line.number:
        yield _text(line.number, start - 8, start + 62, y, size, "muted", "middle")
        start += 80
    if line.rival:
        middle = (start + end) // 2
        gap = 120 if line.figure else 36
        yield _text(isolate(line.name), start, middle - gap, y, size, "ink", "end")
        yield _text(isolate(line.figure), middle - gap + 14, middle - 18, y, size, "accent", "end")
        yield _text(
            ":" if line.figure else "–", middle - 18, middle + 18, y, size, "muted", "middle"
        )
        yield _text(isolate(line.rival.figure), middle + 18, middle + gap - 14, y, size, "accent")
        yield _text(isolate(line.rival.name), middle + gap, end, y, size, "ink")
    else:
        large = max(size, band.height * 3 // 5)
        split = end - min(round(figures * large), 460)
        yield _text(isolate(line.name), start, split - _PADDING, y, size, "ink")
        yield _text(isolate(line.figure), split, end, y, large, "accent", "end")


def _text(
    words: str, start: int, end: int, y: int, size: int, colour: str, anchor: str = "start"
) -> Text:
    """Fitted between two positions, which count from the side where reading starts."""
    words, size = _fit(_drawable(words), end - start, size)
    x = {"start": start, "middle": (start + end) // 2, "end": end}[anchor]
    if words and get_language_bidi():
        # resvg takes every text to run left to right, unless it is isolated as the opposite.
        words, x = f"\u2067{words}\u2069", WIDTH - x
        anchor = {"start": "end", "end": "start"}.get(anchor, anchor)
    return Text(words, x, y + round(size * 0.33), size, anchor, colour)


def _as_many_as_fit(notes: list[str], room: int, size: int) -> str:
    """At least the first."""
    kept = list(filter(None, notes))
    while len(kept) > 1 and _width(" · ".join(kept)) * size > room:
        kept.pop()
    return " · ".join(kept)


def _drawable(words: str) -> str:
    kept = (c for c in words if unicodedata.category(c) not in _UNDRAWN and c != "\ufe0f")
    return " ".join("".join(kept).split())


def _fit(words: str, room: int, size: int) -> tuple[str, int]:
    """Make the text smaller, and only then shorter."""
    size = max(min(size, int(room / max(_width(words), 1))), round(size * _SMALLEST))
    # Shorten the longer partner first, so that a long name does not push the other out.
    parts = words.split(" & ")
    while _width(" & ".join(parts)) * size > room + 1 and len(max(parts, key=len)) > 1:
        longest = parts.index(max(parts, key=len))
        parts[longest] = parts[longest].removesuffix("…")[:-1].rstrip() + "…"
    return " & ".join(map(_with_its_ellipsis, parts)), size


def _with_its_ellipsis(name: str) -> str:
    """An ellipsis has no direction, and beside a partner in the other script would change ends."""
    if not name.endswith("…"):
        return name
    directions = [each for each in map(unicodedata.bidirectional, name) if each in ("L", "R", "AL")]
    return name + ("\u200e" if directions[-1:] == ["L"] else "\u200f")


def _width(words: str) -> float:
    drawn = (c for c in words if unicodedata.category(c) not in ("Mn", "Cf"))
    return sum(_WIDTHS.get(c, 0.7 if c.isupper() or c == "&" else 0.6) for c in drawn)
