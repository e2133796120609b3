"""Keeps text in a CSV file from running as a formula, in a way that can be undone."""

import re

# Text that already starts with apostrophes gets one more, so that removing one is always right.
_FORMULA = re.compile(r"['\s]*[-=+@＝＋－＠]|'*[\t\r]")


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
