"""Telling apart the names, and what is no name, in one cell."""

import re

from clubs.spreadsheets.names import without_asides
from core.text.names import search_key

_LONGEST_LINE = 400
_CONTACT = re.compile(r"[-+\d\s()./:]+|[^\s@]+@[^\s@]+\.\w+")
# The surest first, so that “Abdul-Rahman & Omar” and “Rami - Omar” both split where they should.
_SEPARATORS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"[&＆+\\|]|/(?<!\bn/)|\s(?:and|with|et|و|مع|(?-i:w/?|x)|×)\s",
        r"[,،;؛\n]",
        r"\s[-–—ـ]+\s",
    )
]
# Names whose first letter is the same as the word for “and”.
_WAW_NAMES_TEXT = (
    "وليد وائل وسام وسيم وفاء وفا وداد وديع وجيه وحيد ورد وردة ورود وعد ولاء وئام وهيب وهبة وهبي "
    "وهاب وجدي وجدان وصال وصفي وضاح وفيق وافي واصف واثق وسن وسيلة وجد وهج وديعة وجيهة وحيدة وسيمة "
    "وزير وزان ونوس واكيم واكد وهدان وردي والي ولد وادي وتد وطفة وهب وسيمه وجدة ونيس وديان وسمية"
)
_WAW_NAMES = {search_key(name) for name in _WAW_NAMES_TEXT.split()}


def is_contact(cell: str) -> bool:
    """A number, date, phone or email address, which stands beside a name without being one."""
    return len(cell) < _LONGEST_LINE and bool(_CONTACT.fullmatch(cell))


def split_names(text: str) -> list[str]:
    text = without_asides(text[:_LONGEST_LINE])
    if text.startswith("*") and text.endswith("*"):  # bold, in a chat
        text = text.strip("*")
    for position, separator in enumerate(_SEPARATORS):
        names = [name.strip() for name in separator.split(text) if name.strip()]
        if len(names) > 1:
            if position == 0:
                # “Rami, Lina and Omar” is three people.
                return [part.strip() for name in names for part in re.split("[,،]", name) if part]
            return names
    return _split_at_waw(text.split())


def _split_at_waw(words: list[str]) -> list[str]:
    """Split “رامي وعمر” but not “رامي وليد”."""
    names: list[list[str]] = []
    for word in words:
        if not names:
            names.append([word])
        elif len(word) > 2 and word[0] == "و" and search_key(word) not in _WAW_NAMES:
            names.append([word[1:]])
        else:
            names[-1].append(word)
    return [" ".join(name) for name in names]
