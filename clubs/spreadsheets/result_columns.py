"""The columns of a club's history, in each of the shapes that it is kept in."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import pairwise

from clubs.spreadsheets.columns import Found, Subject
from clubs.spreadsheets.contents import Content, mostly
from clubs.spreadsheets.headings import RESULTS, heading_key
from clubs.spreadsheets.scores import as_score
from clubs.spreadsheets.table import Roles, Table
from core.errors import gettext_noop as _
from core.spreadsheets.dates import is_date

# A side is two columns, or one with both names in it.
SIDES = (("a1", "a2", "side_a"), ("b1", "b2", "side_b"))
WINNERS_FIRST = (("winner1", "winner2", "winners"), ("loser1", "loser2", "losers"))
TEAM_NAMES = {"side_a": "team_a", "side_b": "team_b"}
SCORES = ("score_a", "score_b")
WINNERS_SCORES = ("winner_score", "loser_score")

# Kaboot does not score these, but a club that plays them keeps them in the same file.
_OTHER_GAMES = (
    "trix,trex,trix complex,baloot,belote,basra,leekha,estimation,konkan,banakil,"
    "تركس,تريكس,بلوت,باصرة,ليخة,هاند,كونكان,بناكل"
)


def result_header(*, arabic: bool = False) -> list[str]:
    if arabic:
        return ["التاريخ", "أ1", "أ2", "ب1", "ب2", "نقاط أ", "نقاط ب", "الفائز"]
    return ["date", "a1", "a2", "b1", "b2", "score_a", "score_b", "winner"]


@dataclass(frozen=True)
class Game:
    """What the reader must know of the game being imported. With no `names`, any will do."""

    names: tuple[str, ...] = ()
    other_names: tuple[str, ...] = ()
    totals_decide: bool = False
    needs_winner: bool = False


@lru_cache(maxsize=1024)
def is_this_game(text: str, game: Game) -> bool | None:
    """None if the text is not the name of a game, as far as can be told."""
    others = (*game.other_names, *_OTHER_GAMES.split(","))
    keys = {heading_key(name): name in game.names for name in (*others, *game.names)}
    key = heading_key(text)
    # Spellings vary, but a number makes it another game.
    alike = [each for each in keys if _digits(each) == _digits(key)]
    closest = get_close_matches(key, alike, n=1, cutoff=0.75)
    return keys[closest[0]] if closest and game.names else None


def _digits(text: str) -> list[str]:
    return [char for char in text if char.isdigit()]


def sides_in(roles: Roles) -> Sequence[tuple[str, str, str]]:
    named = {role for side in SIDES for role in side}
    by_outcome = {role for side in WINNERS_FIRST for role in side}
    return WINNERS_FIRST if roles.keys() & by_outcome and not roles.keys() & named else SIDES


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
        "winner1": _("Winners: player 1"),
        "winner2": _("Winners: player 2"),
        "winners": _("Winners: both players"),
        "loser1": _("Losers: player 1"),
        "loser2": _("Losers: player 2"),
        "losers": _("Losers: both players"),
        "winner_score": _("Winners: score"),
        "loser_score": _("Losers: score"),
        "player": _("A row for each player: name"),
        "match": _("A row for each player: match"),
        "side": _("A row for each player: side"),
        "points": _("A row for each player: score"),
        "won": _("A row for each player: won or lost"),
    }
    vocabulary = RESULTS

    def __init__(self, game: Game) -> None:
        self.game = game

    def by_headings(self, table: Table, found: Found) -> Roles:
        roles = {word: places[0] for word, places in found.items()}
        if "date" not in roles and (stamp := {"timestamp", "time"} & roles.keys()):
            roles["date"] = roles.pop(max(stamp, key=len))
        elif "date" in roles and not any(map(is_date, table.values(roles["date"]))):
            # A “Day” may be a weekday, beside a column that has the date.
            roles["date"] = next(iter(_holding(table, roles, "date")), roles["date"])
        games = self._game_column(table, roles)
        numbered = roles.pop("game", None)
        seats = {role for side in (*SIDES, *WINNERS_FIRST) for role in side}
        if "player" in roles and not roles.keys() & {"player_partner", *seats}:
            return games | _by_player(table, roles, None if games else numbered)
        _place_sides(table, roles)
        _place_scores(table, roles, found.get("score", []))
        by_player = ("player", "match", "side", "points", "won")
        return games | {r: at for r, at in roles.items() if r in self.labels and r not in by_player}

    def _game_column(self, table: Table, roles: Roles) -> Roles:
        """Under any heading, since a column of games is known by the games."""
        for index in [roles["game"]] if "game" in roles else table.unused(roles):
            values = set(table.values(index))
            named = {text for text in values if is_this_game(text, self.game) is not None}
            # One game is called by a number, which a column that counts matches also reaches.
            if index != roles.get("game"):
                if not all(map(str.isdigit, named)) and len(named) > len(values) / 3:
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
            decided = "winner" in roles or sides is WINNERS_FIRST
            if not decided or (not chosen and _likely_scores(table, roles)):
                return "score_a"
        if "date" not in roles and not chosen and _holding(table, roles, "date"):
            return "date"
        return None

    def by_contents(self, table: Table) -> Roles:
        roles = dict(table.roles)
        if "date" not in roles:
            roles |= zip(["date"], _holding(table, roles, "date"), strict=False)
        sides = sides_in(roles)
        seats = [role for *two, both in sides for role in two if not roles.keys() & {role, both}]
        pairs = _holding(table, roles, "pair")
        if len(seats) == 4 and len(pairs) > 1:
            roles |= {sides[0][2]: pairs[0], sides[1][2]: pairs[1]}
        else:
            roles |= zip(seats, _likely_players(table, roles, len(seats)), strict=False)
        scores = _likely_scores(table, roles)
        if len(scores) == 1 and mostly(table.values(scores[0])) == "scores":
            roles.setdefault("score", scores[0])
        elif "score" not in roles:
            wanted = SCORES if sides is SIDES else WINNERS_SCORES
            roles |= zip([role for role in wanted if role not in roles], scores, strict=False)
        return roles


def _holding(table: Table, roles: Roles, content: Content) -> list[int]:
    return [at for at in table.unused(roles) if mostly(table.values(at)) == content]


def _likely_players(table: Table, roles: Roles, count: int) -> list[int]:
    """Players change seats, so their columns share names, as a column of places does not."""
    names = {at: set(table.values(at)) for at in _holding(table, roles, "name")[:20]}

    def shared(index: int) -> int:
        return sum(len(names[index] & others) for at, others in names.items() if at != index)

    return sorted(sorted(names, key=shared, reverse=True)[:count])


def _likely_scores(table: Table, roles: Roles) -> list[int]:
    """A column with both scores, or else those of numbers that do more than count the rows."""
    if both := _holding(table, roles, "scores"):
        return both[:1]
    numbers = _holding(table, roles, "number")
    if len(numbers) > 2:
        numbers = [at for at in numbers if not _counts(table.values(at))]
    return numbers if len(numbers) + len(roles.keys() & {*SCORES, *WINNERS_SCORES}) > 1 else []


def _counts(values: list[str]) -> bool:
    numbers = [number for text in values[:20] if (number := as_score(text)) is not None]
    return all(b - a in (0, 1) or b == 1 for a, b in pairwise(numbers))


def _place_sides(table: Table, roles: Roles) -> None:
    if "player_partner" in roles and "player" in roles:
        roles.setdefault("a1", roles.pop("player"))
        roles.setdefault("a2", roles.pop("player_partner"))
    named = {role for side in SIDES for role in side}
    if roles.keys() & named:
        for side in WINNERS_FIRST:
            for role in side:
                roles.pop(role, None)
    elif "winner" in roles and roles.keys() & set(WINNERS_FIRST[1]):
        roles["winners"] = roles.pop("winner")
    _place_whole_sides(table, roles)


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
    """Whether the next column has names too, and no heading of its own."""
    own, following = (table.header.cell(at) if table.header else "" for at in (index, index + 1))
    return following in ("", own) and mostly(table.values(index + 1)) == "name"


def _place_scores(table: Table, roles: Roles, scores: list[int]) -> None:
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


def _by_player(table: Table, found: Roles, numbered: int | None) -> Roles:
    roles = {r: at for r, at in found.items() if r in ("date", "time", "player", "match", "side")}
    if numbered is not None:
        roles.setdefault("match", numbered)
    for word in ("score", "won", "result", "winner"):
        if word in found:
            numbers = word in ("score", "result") and mostly(table.values(found[word])) == "number"
            roles.setdefault("points" if numbers else "won", found[word])
    return roles
