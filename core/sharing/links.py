"""A link, as a message for a chat."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from django.utils.translation import gettext as _

from core.text.bidi import isolate

_GAP = r"[ ()-]{0,2}"
_INTERNATIONAL = re.compile(rf"(?:\+|(?<!\d)(?<!\d[ )-])00)(\d(?:{_GAP}\d){{7,14}})(?!{_GAP}\d)")


def link_message(url: str, title: str, about: Iterable[object], *, private: bool) -> str:
    warning = [_("This link is private: do not pass it on.")] if private else []
    return "\n".join([*map(isolate, about), str(title), *warning, url])


def whatsapp_url(text: str, contact: str = "") -> str:
    """It opens the chat of the contact's number, if that has its country's code. A local number
    could be a stranger's in another country, so the sender then picks the chat."""
    found = _INTERNATIONAL.search(contact or "")
    number = "".join(str(int(each)) for each in found[1] if each.isdigit()) if found else ""
    return f"https://wa.me/{number}?text={quote(text, safe='')}"
