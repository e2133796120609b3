from django import template

from tournaments.presenters.series import series_in_words
from tournaments.selectors import Table

register = template.Library()


@register.filter
def series(table: Table | None, side: str | None = "a") -> str:
    return series_in_words(table.series, table.pairing.best_of, side) if table else ""
