"""The rows of a score sheet. static/js/table/paint.js draws the same while hands are waiting."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from core.text.bidi import set_apart
from scoring.models import Action
from scoring.presenters.wording import Narrator, number_text, signed_text
from scoring.rules import HandFacts, Line
from scoring.selectors.sheets import Sheet

SUIT_SIGNS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣", "none": "⊘"}
_EDITS = (Action.HAND_ADDED, Action.HAND_CORRECTED, Action.HAND_REMOVED, Action.HELD_COUNTED)


@dataclass(frozen=True)
class Cell:
    total: str
    """A dash where it did not move, as on paper."""
    points: str
    note: str
    struck: str
    """What the note said before a correction."""
    style: str


@dataclass(frozen=True)
class Row:
    line: Line
    cells: list[Cell]
    """None at all for a hand that moved nothing and has no notes, such as a redeal."""
    remark: str
    """Said across the whole sheet."""
    struck: str = ""

    @property
    def style(self) -> str:
        styles = {"adjusted": self.line.hand.adjust, "uncounted": not self.line.counted}
        return " ".join(style for style, applies in styles.items() if applies)


def rows_of(sheet: Sheet, narrator: Narrator) -> Iterator[Row]:
    corrected = _before_correction(sheet)
    for line in sheet.replay.lines:
        hand, old = line.hand, corrected.get(line.number)
        notes = _notes(narrator, hand, line.outcome)
        was = _struck(narrator, old, hand) if old else {}
        remark = narrator.note(hand) or ("" if notes else narrator.words[line.outcome])
        if not notes and not hand.adjust:
            yield Row(line, [], remark, " · ".join(was.values()))
            continue
        cells = [
            _cell(sheet, line, column, notes.get(column, ""), was.get(column, ""))
            for column in sheet.rules.columns
        ]
        yield Row(line, cells, remark)


def _cell(sheet: Sheet, line: Line, column: int, note: str, struck: str) -> Cell:
    points = line.column_points[column] if line.counted else 0
    if not points:
        return Cell("–", "", note, struck, "")
    feat = note and line.outcome in sheet.rules.celebrated
    return Cell(
        total=number_text(line.column_totals[column]),
        # Where a total counts hands won, every step is one.
        points=signed_text(points) if sheet.rules.scores_points else "",
        note=note,
        struck=struck,
        style="down" if points < 0 else "feat" if feat else "",
    )


def _notes(narrator: Narrator, hand: HandFacts, outcome: str = "") -> Mapping[int, str]:
    if not hand.was_played:
        return {}
    trump = f" {SUIT_SIGNS[hand.trump]}" if hand.trump else ""
    notes = narrator.wording.notes(hand, outcome)
    return {column: narrator.text(phrase) + trump for column, phrase in notes.items()}


def _struck(narrator: Narrator, old: HandFacts, new: HandFacts) -> Mapping[int, str]:
    """By column, what a correction has changed."""

    def said(hand: HandFacts) -> Mapping[int, str]:
        amounts = {i: set_apart(signed_text(n)) for i, n in enumerate(hand.adjust) if n}
        if notes := amounts or _notes(narrator, hand):
            return notes
        return {0: narrator.words[narrator.rules.step(narrator.rules.start(0), hand).outcome]}

    now = said(new)
    return {column: words for column, words in said(old).items() if words != now.get(column)}


def _before_correction(sheet: Sheet) -> dict[int, HandFacts]:
    """What each corrected hand said before, by the number that it has now."""
    struck: dict[int, HandFacts] = {}
    if sheet.match.revision <= len(sheet.hands) + 1:
        return struck
    edits = sheet.match.changes.filter(action__in=_EDITS).order_by("pk")
    for action, before, after in edits.values_list("action", "before", "after"):
        if action == Action.HAND_CORRECTED:
            struck[before["number"]] = HandFacts.from_dict(before)
        elif action == Action.HAND_REMOVED:
            gone = before["number"]
            struck = {n - (n > gone): old for n, old in struck.items() if n != gone}
        else:
            # A late hand may be put in ahead of others.
            for place in after.get("numbers") or [after["number"]]:
                struck = {n + (n >= place): old for n, old in struck.items()}
    return struck
