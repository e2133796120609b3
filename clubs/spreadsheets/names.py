"""The checks on a name in a file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from core.errors import Invalid
from core.errors import gettext_noop as _
from core.spreadsheets.rows import excerpt
from core.text.names import MAX_NAME_LENGTH, clean_name, name_key, search_key

_FORMULA_ERROR = re.compile(r"#(N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")
# Question marks, or the accents and signs that Arabic turns into: no name is spelt with those.
_LOST_LETTERS = re.compile(r"^\?\?[? ]+$|\ufffd|[\xc0-\xff]{4}|[ÃØÙطظ][\xa1-\xaa\xac-\xba„…†]")
_CONTACT = r"\(?\+?\(?\d(?:[-\s()./]{0,2}\d){6,}\)?|<?[^\s@<(]+@[^\s@]+\.\w+>?"
_LABEL = r"(?:\b(?:tel|phone|mob|mobile|whatsapp|هاتف|تلفون|جوال)\b[.: ]*)?"
_PAID = r"(?:un|not )?paid|confirmed|دفع|دفعوا|مدفوع|مؤكد"
_REMARK = (
    rf"\((?:{_PAID}|late|captain|(?-i:c)|sub|sub for [^()]+|بديل[^()]*)\)|\s(?:{_PAID})\W*$"
    r"|[✅✔☑👍]\ufe0f?"
)
_ALONE = r"\((?:[^()]{0,20}(?:partner|شريك)[^()]{0,8}|solo|single|alone)\)"
_ASIDES = re.compile(rf"\(?{_LABEL}(?:{_CONTACT})\)?|{_REMARK}|{_ALONE}", re.IGNORECASE)
_ODD = re.compile(r"^(\w|[Mm]e|أنا|انا)$| - |^[\d\W]+$|[/&+,،:=?؟!()]|\w\*|(\S+\s+){6}")
# “Bringing a friend”, but not “Omar al Rashid”.
_SENTENCE = re.compile(r"[A-Z]\S* (.* )?[a-z]{3,}$")
_SHORTEST_COMPARED = 3

# A history repeats the same few names many thousands of times.
player_key = lru_cache(maxsize=8192)(name_key)


def without_asides(text: str) -> str:
    """The text less the phone numbers, addresses and ticks that people write beside a name."""
    if len(text) > 400 or (plain := _ASIDES.sub(" ", text)) == text:
        return text
    return plain.strip(" -–—:,،/|") or text


def read_name(text: str, row: int) -> str:
    try:
        return clean_name(text)
    except Invalid:
        raise Invalid(
            _("Row %(row)s: a name has at most %(limit)s characters; “%(text)s” is longer."),
            row=row,
            limit=MAX_NAME_LENGTH,
            text=excerpt(text),
        ) from None


def read_player(text: str, row: int) -> str:
    name = read_name(without_asides(text), row)
    if _FORMULA_ERROR.fullmatch(name):
        raise Invalid(
            _("Row %(row)s: “%(text)s” is a formula's error, not a name."), row=row, text=name
        )
    if _LOST_LETTERS.search(name):
        raise Invalid(
            _(
                "Row %(row)s: the letters of “%(text)s” were lost or are garbled. "
                "Choose another encoding, or save the original as xlsx or as CSV UTF-8."
            ),
            row=row,
            text=name,
        )
    return name


def check_different(players: Sequence[str], row: int) -> None:
    keys = [player_key(player) for player in players]
    if len(set(keys)) < len(keys):
        twice = next(name for name, key in zip(players, keys, strict=True) if keys.count(key) > 1)
        raise Invalid(
            _("Row %(row)s: %(name)s is named twice. If they are two people, add a family name."),
            row=row,
            name=twice,
        )


def odd_names(newcomers: Mapping[str, int]) -> Iterator[Invalid]:
    """A warning for each new name, given with its row, that looks like a note or two people."""
    for name, row in newcomers.items():
        if (_ODD.search(name) or _SENTENCE.match(name)) and not name.startswith(
            "#"
        ):  # an export's alias
            message = _("Row %(row)s: “%(name)s” will be a new player. Is that one person's name?")
            yield Invalid(message, row=row, name=name)


def near_misses(newcomers: Mapping[str, int], known: Iterable[str]) -> Iterator[Invalid]:
    """A warning for each new name, given with its row, that is one letter from a known one."""
    if not newcomers:
        return
    by_shape = defaultdict(list)
    for name in known:
        for shape in _shapes(name):
            by_shape[shape].append(name)
    for name, row in newcomers.items():
        alike = (other for shape in _shapes(name) for other in by_shape.get(shape, ()))
        if other := next((each for each in alike if player_key(each) != player_key(name)), None):
            yield Invalid(
                _("Row %(row)s: %(name)s is new, and one letter from %(other)s. Is it a slip?"),
                row=row,
                name=name,
                other=other,
            )


def _shapes(name: str) -> Iterator[str]:
    """Two names share a shape if a letter was changed, added, dropped or swapped with the next."""
    key = search_key(name)
    if len(key) < _SHORTEST_COMPARED:
        return
    for at in range(len(key) + 1):
        yield f"{key[:at]}\0{key[at:]}"
        # Whoever numbers two namesakes means to tell them apart.
        if key[at : at + 1].isalpha():
            yield f"{key[:at]}\0{key[at + 1 :]}"
        if len(pair := key[at : at + 2]) == 2 and pair.isalpha():
            yield f"{key[:at]}\1{''.join(sorted(pair))}{key[at + 2 :]}"
