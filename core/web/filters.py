"""Names and numbers that read correctly in either direction. Every template has these."""

import re

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from core.errors import Refusal
from core.text.bidi import isolate, keep_aliases

register = template.Library()
register.filter(isolate)

_FORMAT_NAME = re.compile(r"\b(CSV UTF-8|CSV|Excel|JSON|ods|xlsx?)\b", re.ASCII)


@register.filter
def bdi(name: object) -> SafeString:
    """Someone's own text, kept from reordering the words around it."""
    return format_html("<bdi>{}</bdi>", keep_aliases(str(name)))


@register.filter
def format_names(sentence: str) -> SafeString:
    """A sentence whose names of file formats a browser's translator will leave alone."""
    marked = _FORMAT_NAME.sub(r'<span translate="no">\1</span>', conditional_escape(sentence))
    return SafeString(marked)


@register.filter
def in_words(refusal: Refusal) -> str:
    """A minus sign stays on the left of its number in Arabic too."""
    values = {
        name: f"\u2066−{-value}\u2069" if isinstance(value, int) and value < 0 else value
        for name, value in refusal.values.items()
    }
    return Refusal(refusal.message, **values).sentence(gettext)


@register.filter
def cells(text: str) -> SafeString:
    """A row of a spreadsheet, whose cells keep their order whatever their scripts."""
    return format_html_join(", ", "{}", ([bdi(cell)] for cell in text.split(", ")))


@register.filter(is_safe=True)
def one_line(text: str) -> str:
    """For a template's output that goes into an attribute, where line breaks would be kept."""
    return " ".join(text.split())


@register.filter
def number(value: object) -> SafeString:
    """A number with a real minus sign, which stays on its left in Arabic too."""
    return _left_to_right(f"{value:g}" if isinstance(value, float) else str(value))


@register.filter
def signed(value: float) -> SafeString:
    return _left_to_right(f"{value:+g}" if value else "0")


def _left_to_right(text: str) -> SafeString:
    return format_html('<bdi dir="ltr">{}</bdi>', text.replace("-", "−"))
