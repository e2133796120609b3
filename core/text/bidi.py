"""Plain text that reads correctly in either direction."""

import re

_ARABIC = re.compile("[\u0600-\u08ff]")
_LATER_ALIAS = re.compile(r"(?<=[^\u200e])#(?=\d)")


def keep_aliases(text: str) -> str:
    """After Arabic letters `#34` would show as `34#`, unless a left-to-right mark comes first."""
    return _LATER_ALIAS.sub("\u200e#", text) if "#" in text and _ARABIC.search(text) else text


def isolate(text: object) -> str:
    """What <bdi> does, for a title or a link's preview, which may be laid out either way."""
    return f"\u2068{keep_aliases(str(text))}\u2069"
