"""The columns of a club's history, in each of the shapes that it is kept in."""

from clubs.spreadsheets.columns import Found, Subject
from clubs.spreadsheets.contents import mostly
from clubs.spreadsheets.headings import (
    RESULTS,
)
from clubs.spreadsheets.result_roles import (
    SCORES,
    SIDES,
    WINNERS_FIRST,
    WINNERS_SCORES,
    Game,
    is_this_game,
    sides_in,
)
from clubs.spreadsheets.roles_by_contents import (
    columns_holding,
    likely_players,
    likely_role,
    likely_scores,
    roles_by_side,
)
from clubs.spreadsheets.roles_by_heading import place_scores, place_sides, roles_by_player
from clubs.spreadsheets.table import Roles, Table
from core.errors import gettext_noop as _
from core.spreadsheets.dates import is_date


class Results(Subject):
    name = "results"
    labels = {
        "date": _("Date"),
        "time": _("Time"),
        "game": _("Game"),
        "a1": _("Side A: player 1"),
        "a2": _("Side A: player 2"),
        "side_a": _("Side A: both players"),
        "b1": _("Side B: player 1"),
        "b2": _("Side B: player 2"),
        "side_b": _("Side B: both players"),
        "team_a": _("Side A: team name"),
        "team_b": _("Side B: team name"),
        "score_a": _("Side A: score"),
        "score_b": _("Side B: score"),
        "score": _("Both scores, as 41-20"),
        "winner": _("Which side won"),
        "loser": _("Which side lost"),
        "winner1": _("Winners: player 1"),
        "winner2": _("Winners: player 2"),
        "winners": _("Winners: both players"),
        "loser1": _("Losers: player 1"),
        "loser2": _("Losers: player 2"),
        "losers": _("Losers: both players"),
        "winner_score": _("Winners: score"),
        "loser_score": _("Losers: score"),
        "player": _("A row for each player: name"),
        "partner": _("A row for each player: partner"),
        "match": _("A row for each player: match"),
        "side": _("A row for each player: side"),
        "points": _("A row for each player: score"),
        "won": _("A row for each player: won or lost"),
    }
    vocabulary = RESULTS
    alternatives = (
        (("score",), SCORES, WINNERS_SCORES, ("points",)),
        (("winner",), ("loser",)),
        (sum(SIDES, ()), sum(WINNERS_FIRST, ()), ("player", "partner")),
        *((side[:2], side[2:]) for side in (*SIDES, *WINNERS_FIRST)),
    )

    def __init__(self, game: Game) -> None:
        self.game = game

    def by_headings(self, table: Table, found: Found) -> Roles:
        roles = {word: places[0] for word, places in found.items()}
        for role in roles.keys() & set(SCORES):  # a league's points are fewer than a game's
            roles[role] = max(found[role], key=lambda at: len("".join(table.values(at))))
        if "date" not in roles and (stamp := {"timestamp", "time"} & roles.keys()):
            roles["date"] = roles.pop(max(stamp, key=len))
        elif "date" in roles and not any(map(is_date, table.values(roles["date"]))):
            # A “Day” may be a weekday, beside a column that has the date.
            roles["date"] = next(iter(columns_holding(table, roles, "date")), roles["date"])
        games = self._game_column(table, roles)
        numbered = roles.pop("game", None)
        seats = {role for side in (*SIDES, *WINNERS_FIRST) for role in side}
        if "player" in roles and not roles.keys() & {"player_partner", *seats}:
            return games | roles_by_player(table, roles, None if games else numbered)
        place_sides(table, roles)
        place_scores(table, roles, found.get("score", []))
        by_player = ("player", "match", "side", "points", "won")
        return games | {r: at for r, at in roles.items() if r in self.labels and r not in by_player}

    def _game_column(self, table: Table, roles: Roles) -> Roles:
        """Under any heading, since a column of games is known by the games."""
        for index in [roles["game"]] if "game" in roles else table.unused(roles):
            values = set(table.values(index))
            named = {text for text in values if is_this_game(text, self.game) is not None}
            # One game is called by a number, which a column that counts matches also reaches.
            if index != roles.get("game"):
                share = sum(text in named for text in table.values(index)) / (
                    len(table.sample) or 1
                )
                often = len(named) > len(values) / 3 or share > 1 / 4
                if often and not all(map(str.isdigit, named)):
                    return {"game": index}
            elif named and (named == values or not all(map(str.isdigit, values))):
                return {"game": index}
        return {}

    def missing(self, table: Table, *, chosen: bool) -> str | None:
        roles = table.roles
        if "player" in roles:
            return None if roles.keys() & {"points", "won"} else "points"
        sides = sides_in(roles)
        for first, second, both in sides:
            if both not in roles and not (first in roles and second in roles):
                return second if first in roles else first
        for one, other in (SCORES, WINNERS_SCORES):
            if (one in roles) != (other in roles):
                return other if one in roles else one
        if not roles.keys() & {"score", "score_a", "winner_score"}:
            decided = roles.keys() & {"winner", "loser"} or sides is WINNERS_FIRST
            if not decided or (not chosen and likely_scores(table, roles)):
                return "score_a"
        if "date" not in roles and not chosen and columns_holding(table, roles, "date"):
            return "date"
        return None

    def overlooked(self, table: Table) -> tuple[int, Roles] | None:
        for index in table.unused(table.roles)[:50]:
            if role := likely_role(table, index):
                gone = (*SCORES, *WINNERS_SCORES) if role == "score" else ()
                kept = {r: at for r, at in table.roles.items() if r not in gone}
                return index, kept | ({role: index} if role in self.labels else {})
        return None

    def by_contents(self, table: Table) -> Roles:
        roles = dict(table.roles)
        if "date" not in roles:
            roles |= zip(["date"], columns_holding(table, roles, "date"), strict=False)
        sides = sides_in(roles)
        seats = [role for *two, both in sides for role in two if not roles.keys() & {role, both}]
        pairs = columns_holding(table, roles, "pair")
        if len(seats) == 4 and (by_side := roles_by_side(table, roles)):
            return by_side
        if (
            pairs
            and len(pairs) >= len(open_sides := [s for s in sides if {*s[:2]} <= {*seats}]) > 0
        ):
            roles |= zip([both for *_two, both in open_sides], pairs, strict=False)
        else:
            roles |= zip(seats, likely_players(table, roles, len(seats)), strict=False)
        scores = likely_scores(table, roles)
        if len(scores) == 1 and mostly(table.values(scores[0])) == "scores":
            roles.setdefault("score", scores[0])
        elif "score" not in roles:
            wanted = SCORES if sides is SIDES else WINNERS_SCORES
            roles |= zip([role for role in wanted if role not in roles], scores, strict=False)
        return roles
