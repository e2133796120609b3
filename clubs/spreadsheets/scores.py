"""Scores as people write them."""

import re
from functools import lru_cache

from core.text.names import tidy

_MINUS = "(?:[-−–—‐‑‒﹣－ـ]|minus|سالب|ناقص)"
# Three zeros after the mark could as well be thousands.
_DIGITS = r"(\d{1,6})(?:[.,٫](?:0{1,2}|0{4,}))?"
_POSITIVE = re.compile(rf"\+?{_DIGITS}")
_NEGATIVE = re.compile(rf"{_MINUS}{_DIGITS}|{_DIGITS}{_MINUS}|\(-?{_DIGITS}\)", re.IGNORECASE)
_CHEERS = re.compile("[!\u2600-\u27bf\u2b50\ufe0f\U0001f300-\U0001faff]")
_EXPONENT = re.compile(r"[-+]?\d(\.\d+)?[eE][-+]?\d\d?")
_ONE = rf"({_MINUS}?\d{{1,4}}|\({_MINUS}?\d{{1,4}}\))"
_BOTH = re.compile(rf"{_ONE}(?:[-−–—‐‑‒ـ:/x×]|to|vs?\.?|مقابل){_ONE}", re.IGNORECASE)


def _plain(text: str) -> str:
    bare = _CHEERS.sub("", tidy(text[:100]).removeprefix("'"))
    return re.sub(r"(?<!\d) | (?!\d)", "", bare)


@lru_cache(maxsize=4096)
def as_score(text: str) -> int | None:
    plain = _plain(text)
    if _EXPONENT.fullmatch(plain):
        plain = f"{float(plain):.15g}"
    if match := _POSITIVE.fullmatch(plain):
        return int(match[1])
    if match := _NEGATIVE.fullmatch(plain):
        return -int(match[1] or match[2] or match[3])
    return None


@lru_cache(maxsize=4096)
def as_scores(text: str) -> tuple[int, int] | None:
    """Both sides' from one cell: “41-20”, “41 : -8”."""
    if match := _BOTH.fullmatch(_plain(text)):
        first, second = as_score(match[1]), as_score(match[2])
        if first is not None and second is not None:
            return first, second
    return None
