"""How names and numbers that people type are tidied and compared."""

import re
import unicodedata

from clubs.errors import Invalid
from clubs.errors import gettext_noop as _

MAX_NAME_LENGTH = 80

# Joiners stay in a name, where they shape letters and emoji, but never tell two names apart.
_JOINERS = "\u200c\u200d"
_ARABIC_MARKS = re.compile("[\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06ed]")
_LOOKALIKES = str.maketrans("ٱىةیک", "ايهيك")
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
