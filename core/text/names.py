"""How names and numbers that people type are tidied and compared."""

import re
import unicodedata

from core.errors import Invalid
from core.errors import gettext_noop as _

MAX_NAME_LENGTH = 80

# Joiners stay in a name, where they shape letters and emoji, but never tell two names apart.
_JOINERS = "\u200c\u200d"
_ARABIC_MARKS = re.compile("[\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]")
_LOOKALIKES = str.maketrans("ٱىةیک", "ايهيك")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u200c\u200d])+")
_MOST_WORDS = 12
_WHOLE_NUMBER = re.compile(r"[-+]?\d{1,15}")


def tidy(text: str) -> str:
    """Compose the text, drop control and direction marks, and leave single spaces."""
    visible = (
        char
        for char in text
        if char.isspace()
        or char in _JOINERS
        or unicodedata.category(char) not in {"Cc", "Cf", "Cs"}
    )
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def clean_name(text: str) -> str:
    """The name as it is stored; empty if nothing visible was typed."""
    name = tidy(text)
    if len(name) > MAX_NAME_LENGTH:
        raise Invalid(
            _("A name has at most %(limit)s characters; “%(start)s…” is longer."),
            limit=MAX_NAME_LENGTH,
            start=name[:20],
        )
    return name if name_key(name) else ""


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or Arabic diacritics."""
    folded = _ARABIC_MARKS.sub("", unicodedata.normalize("NFKC", tidy(name)).casefold())
    return "".join(char for char in folded if not char.isspace() and char not in _JOINERS)


def search_key(text: str) -> str:
    """Looser than `name_key`: it also ignores accents and the forms of alef, yeh and teh."""
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_LOOKALIKES)


def without_name(text: str, name: str, alias: str) -> str:
    """The text with the alias for the name, however spelt; failing that, for any word of it."""
    words = list(_WORD.finditer(text))
    keys = [search_key(word[0]) for word in words]
    parts = [key for word in _WORD.findall(name) if (key := search_key(word))]
    spans = _spans(keys, {"".join(parts)}) or _spans(keys, {p for p in parts if len(p) > 1})
    cleaned = text if parts else text.replace(name, alias)
    for first, last in reversed(spans):
        cleaned = cleaned[: words[first].start()] + alias + cleaned[words[last].end() :]
    return cleaned[: max(len(text), MAX_NAME_LENGTH)]


def _spans(words: list[str], wanted: set[str]) -> list[tuple[int, int]]:
    """The runs of words that spell something wanted, perhaps joined to the Arabic for “and”."""
    wanted = {spelling for each in wanted if each for spelling in (each, "و" + each)}
    spans: list[tuple[int, int]] = []
    for first in range(len(words)):
        if spans and first <= spans[-1][1]:
            continue
        for last in range(first, min(first + _MOST_WORDS, len(words))):
            if "".join(words[first : last + 1]) in wanted:
                spans.append((first, last))
                break
    return spans


def whole_number(value: object) -> int | None:
    """Read an integer in any script's digits, with either minus sign; None if it is not one."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    text = tidy(str(value)).replace("−", "-").replace("–", "-")
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None
