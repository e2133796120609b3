"""The roles that a history's columns can play, and the game that it is of."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from clubs.spreadsheets.headings import (
    heading_key,
)
from clubs.spreadsheets.table import Roles

# A side is two columns, or one with both names in it.
SIDES = (("a1", "a2", "side_a"), ("b1", "b2", "side_b"))
WINNERS_FIRST = (("winner1", "winner2", "winners"), ("loser1", "loser2", "losers"))
TEAM_NAMES = {"side_a": "team_a", "side_b": "team_b"}
SCORES = ("score_a", "score_b")
WINNERS_SCORES = ("winner_score", "loser_score")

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
    alike = [each for each in keys if digits_in(each) == digits_in(key)]
    closest = get_close_matches(key, alike, n=1, cutoff=0.75)
    if not closest and len(words := text.split()) <= 3:  # a game with a word or its target
        closest = [key for key in map(heading_key, words) if key in keys and key.isalpha()]
    return keys[closest[0]] if closest and game.names else None


def digits_in(text: str) -> list[str]:
    return [char for char in text if char.isdigit()]


def sides_in(roles: Roles) -> Sequence[tuple[str, str, str]]:
    named = {role for side in SIDES for role in side}
    by_outcome = {role for side in WINNERS_FIRST for role in side}
    return WINNERS_FIRST if roles.keys() & by_outcome and not roles.keys() & named else SIDES
