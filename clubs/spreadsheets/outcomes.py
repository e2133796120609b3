"""The scores and the winner of one row of a history."""

import re
from functools import lru_cache
from typing import NamedTuple

from clubs.spreadsheets.contents import casts_doubt, is_cancelled, is_placeholder
from clubs.spreadsheets.headings import (
    OUTCOME_WORDS,
    RESULTS,
    WINNER_WORDS,
    Winner,
    column_for,
    heading_key,
)
from clubs.spreadsheets.names import player_key
from clubs.spreadsheets.pairs import split_names
from clubs.spreadsheets.result_roles import (
    SCORES,
    TEAM_NAMES,
    WINNERS_FIRST,
    WINNERS_SCORES,
    Game,
    sides_in,
)
from clubs.spreadsheets.scores import as_score, as_scores
from clubs.spreadsheets.table import Roles, Table
from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.rows import Row, excerpt

_NOT_PLAYED = "postponed,cancelled,canceled,not played,upcoming,vs,مؤجلة,تأجلت,ملغاة,ألغيت,لم تلعب"
_NOT_PLAYED_KEYS = set(map(heading_key, _NOT_PLAYED.split(",")))


class Outcome(NamedTuple):
    score_a: int
    score_b: int
    winner: Winner


def empty_cell(table: Table, role: str, row: Row) -> Invalid:
    return Invalid(
        _("Row %(row)s has nothing in the column “%(column)s”."),
        row=row.number,
        column=table.heading(role) if role in table.roles else role,
    )


class OutcomeReader:
    def __init__(self, table: Table, roles: Roles, game: Game, rows: list[Row]) -> None:
        self.table, self.roles, self.game = table, roles, game
        self.a_won = sides_in(roles) is WINNERS_FIRST
        pairs = (SCORES, WINNERS_SCORES, ("score",))
        self.score_roles = next((each for each in pairs if each[0] in roles), ())
        self.places = [roles[role] for role in self.score_roles]
        self.winner_place = roles.get("winner", roles.get("loser"))
        heading = table.heading("winner") if "winner" in table.roles else ""
        self.yes_or_no = column_for(heading, RESULTS) == "won"
        self.winners: dict[str, Winner] = {}
        self.winners_first = self.score_roles == WINNERS_SCORES
        if self.score_roles == ("score",) and self.winner_place is not None:
            # “41-20” whichever side won, if that is how the whole file has it.
            scores = filter(None, (as_scores(row.cell(roles["score"])) for row in rows))
            self.winners_first = all(first >= second for first, second in scores)

    def is_unplayed(self, row: Row) -> bool:
        """A fixture has no winner, and for scores nothing, zeros or only words."""
        texts = self._texts(row)
        if len(texts) == 2 and as_score(texts[0]) and as_score(texts[1]) is not None:
            return False  # the usual case, answered early for speed
        if any(map(is_cancelled, texts)):
            return True
        if self.a_won:
            return any(_is_called_off(text) or casts_doubt(text) for text in texts)
        if self._named(row):
            return False
        return self.has_no_scores(row) or all(
            as_score(text) == 0 or as_scores(text) == (0, 0) or _says_nothing(text)
            for text in texts
        )

    def read(self, row: Row, players: tuple[str, ...]) -> Outcome:
        """A result without scores has 0 for both."""
        named = self._named(row)
        decided = self.a_won or bool(named)
        first, second = (0, 0) if decided and self.has_no_scores(row) else self._scores(row)
        winner: Winner = None if first == second else "a" if first > second else "b"
        if self.a_won:
            winner = "a"
            if self.score_roles == ("score",) and self.game.totals_decide:
                first, second = max(first, second), min(first, second)
        elif decided:
            winner = self._winner(named, players, row)
            if winner and "loser" in self.roles:
                winner = "b" if winner == "a" else "a"
        elif self.score_roles == WINNERS_SCORES or (self.game.needs_winner and winner):
            raise Invalid(
                _("Row %(row)s does not say who won, and the scores alone do not show it."),
                row=row.number,
            )
        if self.winners_first and decided and winner == "b":
            first, second = second, first
        return Outcome(first, second, winner)

    def _named(self, row: Row) -> str:
        """What the row says of who won or lost, apart from its scores."""
        text = row.cell(self.winner_place)
        if self.yes_or_no:
            text = OUTCOME_WORDS.get(heading_key(text), text)
        return "" if _says_nothing(text) else text

    def _texts(self, row: Row) -> list[str]:
        return [row.cell(index) for index in self.places]

    def has_no_scores(self, row: Row) -> bool:
        """Nothing, or only words. A formula's error is a score that was lost, and counts."""
        return not re.search(r"[\d#]", "".join(self._texts(row)))

    def words_for_scores(self, row: Row) -> str:
        """Such as “we forgot”, beside a winner."""
        words = [text for text in self._texts(row) if not _says_nothing(text)]
        return ", ".join(words) if self.has_no_scores(row) else ""

    def _scores(self, row: Row) -> tuple[int, int]:
        if self.score_roles != ("score",):
            first, second = (self._score(row, role) for role in self.score_roles)
            return first, second
        if scores := as_scores(text := row.cell(self.places[0])):
            return scores
        raise Invalid(
            _("Row %(row)s: write both scores like 41-20, not “%(text)s”."),
            row=row.number,
            text=excerpt(text),
        )

    def _score(self, row: Row, role: str) -> int:
        if not (text := row.cell(self.roles[role])):
            raise empty_cell(self.table, role, row)
        if (score := as_score(text)) is None:
            raise Invalid(
                _("Row %(row)s: a score is a whole number such as 41 or -8, not “%(text)s”."),
                row=row.number,
                text=excerpt(text),
            )
        return score

    def _winner(self, text: str, players: tuple[str, ...], row: Row) -> Winner:
        if text not in self.winners and (key := heading_key(text)) in WINNER_WORDS:
            self.winners[text] = WINNER_WORDS[key]
        if text in self.winners:
            return self.winners[text]
        keys = [player_key(name) for name in players]
        for names in ([text[:200]], split_names(text)):
            named = {player_key(name) for name in names}
            if named and named <= set(keys[:2]):
                return "a"
            if named and named <= set(keys[2:]):
                return "b"
        match [self._is_called(text, side, row) for side in sides_in(self.roles)]:
            case [True, False]:
                return "a"
            case [False, True]:
                return "b"
        raise Invalid(
            _("Row %(row)s: the winner is “a”, “b”, “draw” or a player's name, not “%(text)s”."),
            row=row.number,
            text=excerpt(text),
        )

    def _is_called(self, text: str, side: tuple[str, ...], row: Row) -> bool:
        """By its team's name, or by its heading: “Home” won, under “Home 1” and “Home 2”."""
        key, roles = heading_key(text), (*side, TEAM_NAMES.get(side[-1], ""))
        own = [role for role in roles if role in self.table.roles]
        return len(key) > 1 and any(
            heading_key(self.table.heading(role)).startswith(key)
            or heading_key(row.cell(self.roles[role])) == key
            for role in own
        )


@lru_cache(maxsize=4096)
def _says_nothing(text: str) -> bool:
    blank = not text or is_placeholder(text) or _is_called_off(text)
    return blank and heading_key(text) not in WINNER_WORDS


@lru_cache(maxsize=4096)
def _is_called_off(text: str) -> bool:
    return heading_key(text) in _NOT_PLAYED_KEYS
