"""Proposing roles for a history's columns from their cells. A proposal is always asked about."""

from itertools import combinations, pairwise
from operator import eq

from clubs.spreadsheets.contents import Content, mostly
from clubs.spreadsheets.headings import (
    PEOPLE,
    RESULTS,
    WINNER_WORDS,
    column_for,
    heading_key,
)
from clubs.spreadsheets.result_roles import (
    SCORES,
    WINNERS_FIRST,
    WINNERS_SCORES,
    digits_in,
    sides_in,
)
from clubs.spreadsheets.roles_by_heading import roles_by_player
from clubs.spreadsheets.scores import as_score, as_scores
from clubs.spreadsheets.table import Roles, Table
from core.spreadsheets.rows import Row

_PARTNERS = ("player", "player_1", "player_2")


def likely_role(table: Table, index: int) -> str | None:
    """Other scores, other dates, a winner, games or single hands: all change what a row means."""
    roles, values = table.roles, table.values(index)
    word, content = column_for(table.headings[index], RESULTS), mostly(values)
    if content == "scores" and len(values) > len(table.sample) / 3:
        differs = any(_other_scores(row.cell(index), row, roles) for row in table.sample)
        return ("another score" if "score" in roles else "score") if differs else None
    if content == "date" and "date" in roles:
        return "date" if column_for(table.heading("date"), RESULTS) == "timestamp" else None
    if word == "hand" and content == "number":
        return word
    if word == "game" and content == "name" and "game" not in roles:
        return word if len(set(values)) > 1 and not digits_in("".join(values)) else None
    decided = roles.keys() & {"winner", "loser", "player"} or sides_in(roles) is WINNERS_FIRST
    sides = content != "number" and all(heading_key(text) in WINNER_WORDS for text in values)
    return "winner" if sides and not decided and _against_scores(table, index) else None


def _scores_in(row: Row, roles: Roles) -> tuple[int | None, ...]:
    if "score" in roles:
        return as_scores(row.cell(roles["score"])) or ()
    return tuple(
        as_score(row.cell(roles[role])) for role in (*SCORES, *WINNERS_SCORES) if role in roles
    )


def _other_scores(text: str, row: Row, roles: Roles) -> bool:
    return bool(both := as_scores(text)) and set(both or ()) != set(_scores_in(row, roles))


def _against_scores(table: Table, index: int) -> bool:
    """Whether a column of sides names another than the scores do, and yet may name the winners.

    It may if it mostly agrees with them, or if the higher score is always written first.
    """
    named, ahead = [], []
    for row in table.sample:
        match _scores_in(row, table.roles):
            case int(a), int(b) if text := row.cell(index):
                named.append(WINNER_WORDS.get(heading_key(text)))
                ahead.append("a" if a > b else "b")
    agreeing = sum(map(eq, named, ahead))
    return agreeing < len(named) and (agreeing >= len(named) * 2 / 3 or "b" not in ahead)


def roles_by_side(table: Table, roles: Roles) -> Roles:
    """A proposal for a file in which each side of a match has a row, with its one score."""
    found = {column_for(text, RESULTS) or "": at for at, text in enumerate(table.headings)}
    shared = {role: at for role, at in roles.items() if role in ("date", "time", "game")}
    pairs = columns_holding(table, shared, "pair")
    names = [at for at in columns_holding(table, shared, "name") if at not in found.values()]
    outcome = roles_by_player(table, found, None if "game" in shared else found.get("game"))
    if not outcome.keys() & {"points", "won"} or "score" in roles:
        return {}
    if len(pairs) == 1:
        return (
            {r: at for r, at in outcome.items() if at != pairs[0]} | shared | {"player": pairs[0]}
        )
    people = [at for at, text in enumerate(table.headings) if column_for(text, PEOPLE) in _PARTNERS]
    if len(people) == 2 and not pairs and len(names) < 4:
        return outcome | shared | {"player": people[0], "partner": people[1]}
    return {}


def columns_holding(table: Table, roles: Roles, content: Content) -> list[int]:
    """A column of players fills most rows, as one of remarks does not."""
    full = sum(len(row.filled) > 3 for row in table.sample) if content in ("name", "pair") else 0
    columns = ((at, table.values(at)) for at in table.unused(roles))
    return [at for at, values in columns if 3 * len(values) > full and mostly(values) == content]


def likely_players(table: Table, roles: Roles, count: int) -> list[int]:
    """Players change seats, so their columns share names, as a column of places does not."""
    names = {at: set(table.values(at)) for at in columns_holding(table, roles, "name")[:20]}

    def shared(index: int) -> int:
        return sum(len(names[index] & others) for at, others in names.items() if at != index)

    return sorted(sorted(names, key=shared, reverse=True)[:count])


def likely_scores(table: Table, roles: Roles) -> list[int]:
    """A column with both scores, or else those of numbers that do more than count the rows."""
    if both := columns_holding(table, roles, "scores"):
        return both[:1]
    numbers = columns_holding(table, roles, "number")
    if len(numbers) > 2:
        numbers = [at for at in numbers if not _counts(table.values(at))]
    if roles.keys() & {*SCORES, *WINNERS_SCORES}:
        return numbers
    pairs = (list(two) for two in combinations(numbers[:10], 2))
    return next((two for two in pairs if _could_be_scores(table, roles, two)), [])


def _could_be_scores(table: Table, roles: Roles, places: list[int]) -> bool:
    """Not if they often have the named winners behind, as a count of hands and a bill would."""
    a_won, agrees = sides_in(roles) is WINNERS_FIRST, []
    for row in table.sample:
        winner = "a" if a_won else WINNER_WORDS.get(heading_key(row.cell(roles.get("winner"))))
        a, b = (as_score(row.cell(at)) for at in places)
        if winner and a is not None and b is not None:
            agrees.append((a >= b) == (winner == "a"))
    return sum(agrees) >= len(agrees) * 3 / 4


def _counts(values: list[str]) -> bool:
    numbers = [number for text in values[:20] if (number := as_score(text)) is not None]
    return all(b - a in (0, 1) or b == 1 for a, b in pairwise(numbers))
