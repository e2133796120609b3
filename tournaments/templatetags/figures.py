from django import template

from core.web.filters import number

register = template.Library()


@register.filter
def figure(value: float) -> str:
    """Points or a tie-break, to two decimals at most. Only a minus sign needs any markup."""
    rounded = round(value, 2) + 0  # which turns -0.0 into 0.0
    return number(rounded) if rounded < 0 else f"{rounded:.10g}"
