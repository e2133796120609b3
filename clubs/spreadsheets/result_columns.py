"""The columns of a club's history, in each of the shapes that it is kept in."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from itertools import combinations, pairwise
from operator import eq

from clubs.spreadsheets.columns import Found, Subject
from clubs.spreadsheets.contents import Content, mostly
from clubs.spreadsheets.headings import (
    OUTCOME_WORDS,
    PEOPLE,
    RESULTS,
    WINNER_WORDS,
    column_for,
    heading_key,
)
from clubs.spreadsheets.scores import as_score, as_scores
from clubs.spreadsheets.table import Roles, Table
from core.errors import gettext_noop as _
from core.spreadsheets.dates import is_date
from core.spreadsheets.rows import Row

# A side is two columns, or one with both names in it.
SIDES = (("a1", "a2", "side_a"), ("b1", "b2", "side_b"))
WINNERS_FIRST = (("winner1", "winner2", "winners"), ("loser1", "loser2", "losers"))
TEAM_NAMES = {"side_a": "team_a", "side_b": "team_b"}
SCORES = ("score_a", "score_b")
WINNERS_SCORES = ("winner_score", "loser_score")
_PARTNERS = ("player", "player_1", "player_2")

# Kaboot does not score these, but a club that plays them keeps them in the same file.
_OTHER_GAMES = (
    "trix,trex,trix complex,baloot,belote,basra,leekha,estimation,konkan,banakil,"
    "backgammon,chess,dominoes,poker,شطرنج,دومينو,"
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
    by_seat: bool = False


@lru_cache(maxsize=1024)
def is_this_game(text: str, game: Game) -> bool | None:
    """None if the text is not the name of a game, as far as can be told."""
    others = (*game.other_names, *_OTHER_GAMES.split(","))
    keys = {heading_key(name): name in game.names for name in (*others, *game.names)}
    key = heading_key(text)
    # Spellings vary, but a number makes it another game.
    alike = [each for each in keys if _digits(each) == _digits(key)]
    closest = get_close_matches(key, alike, n=1, cutoff=0.75)
    if not closest and len(words := text.split()) <= 3:  # a game with a word or its target
        closest = [key for key in map(heading_key, words) if key in keys and key.isalpha()]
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
            if not decided or (not chosen and _likely_scores(table, roles)):
                return "score_a"
        if "date" not in roles and not chosen and _holding(table, roles, "date"):
            return "date"
        return None

    def overlooked(self, table: Table) -> tuple[int, Roles] | None:
        for index in table.unused(table.roles)[:50]:
            if role := _likely_role(table, index):
                gone = (*SCORES, *WINNERS_SCORES) if role == "score" else ()
                kept = {r: at for r, at in table.roles.items() if r not in gone}
                return index, kept | ({role: index} if role in self.labels else {})
        return None

    def by_contents(self, table: Table) -> Roles:
        roles = dict(table.roles)
        if "date" not in roles:
            roles |= zip(["date"], _holding(table, roles, "date"), strict=False)
        sides = sides_in(roles)
        seats = [role for *two, both in sides for role in two if not roles.keys() & {role, both}]
        pairs = _holding(table, roles, "pair")
        if len(seats) == 4 and (by_side := _by_side(table, roles)):
            return by_side
        if (
            pairs
            and len(pairs) >= len(open_sides := [s for s in sides if {*s[:2]} <= {*seats}]) > 0
        ):
            roles |= zip([both for *_two, both in open_sides], pairs, strict=False)
        else:
            roles |= zip(seats, _likely_players(table, roles, len(seats)), strict=False)
        scores = _likely_scores(table, roles)
        if len(scores) == 1 and mostly(table.values(scores[0])) == "scores":
            roles.setdefault("score", scores[0])
        elif "score" not in roles:
            wanted = SCORES if sides is SIDES else WINNERS_SCORES
            roles |= zip([role for role in wanted if role not in roles], scores, strict=False)
        return roles


def _likely_role(table: Table, index: int) -> str | None:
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
        return word if len(set(values)) > 1 and not _digits("".join(values)) else None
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


def _by_side(table: Table, roles: Roles) -> Roles:
    """A proposal for a file in which each side of a match has a row, with its one score."""
    found = {column_for(text, RESULTS) or "": at for at, text in enumerate(table.headings)}
    shared = {role: at for role, at in roles.items() if role in ("date", "time", "game")}
    pairs = _holding(table, shared, "pair")
    names = [at for at in _holding(table, shared, "name") if at not in found.values()]
    outcome = _by_player(table, found, None if "game" in shared else found.get("game"))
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


def _holding(table: Table, roles: Roles, content: Content) -> list[int]:
    """A column of players fills most rows, as one of remarks does not."""
    full = sum(len(row.filled) > 3 for row in table.sample) if content in ("name", "pair") else 0
    columns = ((at, table.values(at)) for at in table.unused(roles))
    return [at for at, values in columns if 3 * len(values) > full and mostly(values) == content]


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


def _place_sides(table: Table, roles: Roles) -> None:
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
