"""Settling the roles of a history's columns whose headings can mean several things."""

from clubs.spreadsheets.contents import mostly
from clubs.spreadsheets.headings import (
    OUTCOME_WORDS,
    RESULTS,
    column_for,
    heading_key,
)
from clubs.spreadsheets.result_roles import (
    SCORES,
    SIDES,
    TEAM_NAMES,
    WINNERS_FIRST,
    WINNERS_SCORES,
    sides_in,
)
from clubs.spreadsheets.table import Roles, Table


def place_sides(table: Table, roles: Roles) -> None:
    if "side" in roles and "side_b" in roles and "side_a" not in roles:
        roles["side_a"] = roles.pop("side")  # “Team”, and its “Opponent”
    if "player_partner" in roles and "player" in roles and roles.keys() & set(SIDES[1]):
        roles.setdefault("a1", roles.pop("player"))
        roles.setdefault("a2", roles.pop("player_partner"))
    named = {role for side in SIDES for role in side}
    if roles.keys() & named:
        _place_outcome(table, roles)
        for side in WINNERS_FIRST:
            for role in side:
                roles.pop(role, None)
    elif "winner" in roles and roles.keys() & set(WINNERS_FIRST[1]):
        roles["winners"] = roles.pop("winner")
    _place_whole_sides(table, roles)


def _place_outcome(table: Table, roles: Roles) -> None:
    """Beside two sides, “Won?” is about the first, and “Loser” names either."""
    won = {heading_key(text) for text in table.values(roles["won"])} if "won" in roles else set()
    if won & OUTCOME_WORDS.keys() and not any(key.isdigit() for key in won - {"0", "1"}):
        roles.setdefault("winner", roles.pop("won"))
    if "losers" in roles and not roles.keys() & {"winner", "result"}:
        roles["loser"] = roles.pop("losers")


def _place_whole_sides(table: Table, roles: Roles) -> None:
    """“Team A” may stand over a pair, a player, a team's name or a score."""
    for (first, second, both), score in zip(
        (*SIDES, *WINNERS_FIRST), (*SCORES, *WINNERS_SCORES), strict=True
    ):
        if (index := roles.pop(both, None)) is None:
            continue
        content = mostly(table.values(index))
        if content == "number":
            roles.setdefault(score, index)  # “Us” and “Them”, over the scores
        elif content == "name" and _is_under_one_heading(table, index) and first not in roles:
            roles |= {first: index, second: index + 1}
        elif first not in roles and second in roles:
            roles[first] = index
        elif first not in roles:
            roles[both] = index
        elif both in TEAM_NAMES:
            roles[TEAM_NAMES[both]] = index


def _is_under_one_heading(table: Table, index: int) -> bool:
    """Whether the next column has names too, and no heading of its own but “Partner”."""
    own, following = (table.header.cell(at) if table.header else "" for at in (index, index + 1))
    partner = column_for(following, RESULTS) == "player_partner"
    return (partner or following in ("", own)) and mostly(table.values(index + 1)) == "name"


def place_scores(table: Table, roles: Roles, scores: list[int]) -> None:
    """“Score” may be one side's or both, and “Result” either the scores or who won."""
    sides = sides_in(roles)
    if (result := roles.pop("result", None)) is not None:
        content = mostly(table.values(result))
        if content in ("scores", "date"):  # Excel takes 3-1 for a date
            roles.setdefault("score", result)
        elif content != "empty" and sides is SIDES:
            roles.setdefault("winner", result)
    if len(scores) == 2 and all(mostly(table.values(at)) == "number" for at in scores):
        starts = [min((roles[role] for role in side if role in roles), default=0) for side in sides]
        wanted = SCORES if sides is SIDES else WINNERS_SCORES
        del roles["score"]
        roles |= zip(wanted, scores if starts[0] <= starts[1] else scores[::-1], strict=True)
    elif ("score" in roles and roles.keys() & {*SCORES, *WINNERS_SCORES}) or (
        "score" in roles and mostly(table.values(roles["score"])) == "number"
    ):
        del roles["score"]


def roles_by_player(table: Table, found: Roles, numbered: int | None) -> Roles:
    roles = {r: at for r, at in found.items() if r in ("date", "time", "player", "match", "side")}
    if numbered is not None:
        roles.setdefault("match", numbered)
    for word in ("score", "won", "result", "winner"):
        if word in found:
            numbers = word in ("score", "result") and mostly(table.values(found[word])) == "number"
            roles.setdefault("points" if numbers else "won", found[word])
    return roles
