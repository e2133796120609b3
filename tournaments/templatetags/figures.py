from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join

from core.web.filters import bdi, number
from tournaments.models import Tournament

register = template.Library()


@register.filter
def figure(value: float) -> str:
    """Points or a tie-break, to two decimals at most. Only a minus sign needs any markup."""
    rounded = round(value, 2) + 0  # which turns -0.0 into 0.0
    return number(rounded) if rounded < 0 else f"{rounded:.10g}"


@register.filter
def money(amount: Decimal, tournament: Tournament) -> str:
    """10, 7.50 or 1.125, with the tournament's currency."""
    whole, fraction = f"{amount:,.3f}".split(".")
    digits = f"{whole}.{fraction.removesuffix('0')}" if int(fraction) else whole
    return format_html("<bdi>{}</bdi>", f"{digits}\u00a0{tournament.currency}".strip())


@register.filter
def names(named: Iterable[Any]) -> str:
    """Entries or players, in a line."""
    return format_html_join(" · ", "{}", ([bdi(each.name)] for each in named))
