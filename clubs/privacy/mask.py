"""Putting aliases in place of some players' names, and leaving everyone else's alone.

A whole name, present or earlier, is replaced wherever it stands. One word of it is replaced only in
the name of a team that the player has been in. Nothing is replaced inside another player's name.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from core.text.names import MAX_NAME_LENGTH, name_key, search_key

# An alias is one word. So is each mark that parts two names, lest "Sami, Aziz" read as one.
_WORD = re.compile(
    r"#\d+|[,،;؛:&/!?؟]|(?:[^\W_]|[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u200c\u200d])+"
)
_MOST_WORDS = 12
# Arabic joins "and" and "to" to the next word. Each maps to what is written before an alias.
_PREFIXES = {"": "", "و": "", "ل": "لـ", "ول": "ولـ"}
# These tell nobody apart.
_PARTICLES = frozenset(
    map(search_key, ("abu", "abd", "al", "bin", "el", "ibn", "umm", "أبو", "أم", "بن", "عبد"))
)
# A search takes these for the names علي and آلي.
_PREPOSITIONS = frozenset({"على", "وعلى", "إلى", "الى"})


@dataclass(frozen=True)
class Masked:
    """A player whose name is to be kept out."""

    id: int
    alias: str
    names: tuple[str, ...]
    """The present one, and any earlier."""
    teams: tuple[str, ...] = ()
    """The names of teams that they are known to have been in."""

    @cached_property
    def parts(self) -> set[str]:
        words = {word for name in self.names for word in _words(name)} - _PARTICLES
        return {word for word in words if len(word) > 1 and not word.lstrip("#").isdigit()}


class _Name(NamedTuple):
    """What a run of words may be, and what to do with it. Of two, the higher `rank` is meant."""

    rank: int
    spelling: str
    replace: Callable[[str], str] | None = None


_STRANGER, _PART, _WHOLE, _TEAMMATE, _TEAM = range(5)


class NameMask:
    def __init__(
        self, masked: Iterable[Masked], others: Callable[[], Mapping[int, str]] = dict
    ) -> None:
        """`others` gives the players' names by id. It is asked only if a text needs it."""
        self._masked, self._load_others = list(masked), others

    def __bool__(self) -> bool:
        return bool(self._masked)

    def text(self, text: str, teams: Iterable[tuple[str, Collection[int | None]]] = ()) -> str:
        """Free text. It may speak of `teams`, each a name and its players' ids."""
        if not self._may_hold_a_name(text):
            return text
        earlier = ((name, [each.id]) for each in self._masked for name in each.teams)
        quoted = [
            _Name(_TEAM, name, lambda found, ids=ids: self.team_name(found, ids))  # type: ignore[misc]
            for name, ids in (*teams, *earlier)
            if self.team_name(name, ids) != name
        ]
        return self._replace(text, quoted)

    def team_name(self, name: str, players: Collection[int | None]) -> str:
        if not self._may_hold_a_name(name):
            return name
        mates = [_Name(_TEAMMATE, self._others[pk]) for pk in players if pk and pk in self._others]
        parts = [
            _Name(_PART, part, _giving(each.alias))
            for each in self._masked
            if each.id in players or _words(name) in map(_words, each.teams)
            # Beside their whole name, a word of it is somebody else's: "Rami Haddad & Lina Haddad".
            if not any(_spelt(own) in _spelt(name) for own in each.names if len(_words(own)) > 1)
            for part in each.parts
        ]
        return self._replace(name, mates + parts)

    def _may_hold_a_name(self, text: str) -> bool:
        """A quick test, which nearly every text fails."""
        if not (text and self._masked):
            return False
        letters = _spelt(text)
        return any(
            any(part in letters for part in each.parts)
            or any(_spelt(name) in letters if _words(name) else name in text for name in each.names)
            for each in self._masked
        )

    def _replace(self, text: str, extra: Iterable[_Name]) -> str:
        names = _by_spelling(extra)
        pieces, end = [], 0
        for start, stop, prefix, name in _find(text, names, self._players):
            if name.replace:
                pieces += [text[end:start], _PREFIXES[prefix]]
                pieces.append(name.replace(text[start + len(prefix) : stop]))
                end = stop
        text = "".join(pieces) + text[end:]
        for each in self._masked:
            for emblem in (name for name in each.names if not _words(name)):
                text = text.replace(emblem, each.alias)
        return text

    @cached_property
    def _others(self) -> dict[int, str]:
        masked = {each.id for each in self._masked}
        return {pk: name for pk, name in self._load_others().items() if pk not in masked}

    @cached_property
    def _players(self) -> dict[str, list[_Name]]:
        """An earlier name that somebody else bears now is theirs."""
        borne = set(map(name_key, self._others.values()))
        wholes = (
            _Name(_WHOLE, name, _giving(each.alias))
            for each in self._masked
            for name in each.names
            if name == each.names[0] or name_key(name) not in borne
        )
        return _by_spelling([*wholes, *(_Name(_STRANGER, name) for name in self._others.values())])


def _find(text: str, *indexes: dict[str, list[_Name]]) -> Iterator[tuple[int, int, str, _Name]]:
    """From the start of the text, each longest run of words that spells a name."""
    words = list(_WORD.finditer(text))
    keys = [search_key(word[0]) for word in words]
    first = 0
    while first < len(words):
        runs = (
            (last, prefix, names)
            for last in reversed(range(first, min(first + _MOST_WORDS, len(words))))
            for prefix in _PREFIXES
            if (run := "".join(keys[first : last + 1])).startswith(prefix)
            and (names := [n for index in indexes for n in index.get(run[len(prefix) :], ())])
        )
        last, prefix, names = next(runs, (first, "", []))
        start, stop = words[first].start(), words[last].end()
        typed = name_key(text[start:stop])[len(prefix) :]
        exact = [name for name in names if name.rank == _PART or name_key(name.spelling) == typed]
        if names and (typed not in _PREPOSITIONS or any(n.spelling == typed for n in names)):
            yield start, stop, prefix, max(exact or names, key=lambda name: name.rank)
        first = last + 1


def _by_spelling(names: Iterable[_Name]) -> dict[str, list[_Name]]:
    index: dict[str, list[_Name]] = {}
    for name in names:
        if key := _spelt(name.spelling):
            index.setdefault(key, []).append(name)
    return index


@lru_cache(8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(key for word in _WORD.findall(text) if (key := search_key(word)))


def _spelt(text: str) -> str:
    return "".join(_words(text))


def _giving(alias: str) -> Callable[[str], str]:
    return lambda _found: alias


def without_name(text: str, name: str, alias: str) -> str:
    """The name of a team, with the alias for its player's name, or else for any word of it."""
    cleaned = NameMask([Masked(1, alias, (name,))]).team_name(text, [1])
    return cleaned[: max(len(text), MAX_NAME_LENGTH)]
