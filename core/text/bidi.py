"""Plain text that reads correctly in either direction."""

import re

from django.utils.translation import get_language_bidi

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_LATER_ALIAS = re.compile(r"(?<=[^\u200e])#(?=\d)")


def keep_aliases(text: str) -> str:
    """After Arabic letters `#34` would show as `34#`, unless a left-to-right mark comes first."""
    return (
        _LATER_ALIAS.sub("\u200e#", text) if "#" in text and _RIGHT_TO_LEFT.search(text) else text
    )


def isolate(text: object) -> str:
    """What <bdi> does, for a title or a link's preview, which may be laid out either way."""
    return f"\u2068{keep_aliases(str(text))}\u2069"


def set_apart(text: str) -> str:
    """For a sentence in the reader's language: only text in the other direction is set apart."""
    foreign = bool(_RIGHT_TO_LEFT.search(text)) != get_language_bidi()
    return isolate(text) if foreign else keep_aliases(text)
