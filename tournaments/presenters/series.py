"""How a table's series stands, in words."""

from django.utils.translation import gettext as _

from tournaments.pairing import Series


def series_in_words(series: Series, best_of: int, side: str | None = "a") -> str:
    """Such as "1-1, third match", with `side`'s wins first. Empty for one match or a walkover."""
    if best_of == 1 or (series.result and series.result.walkover):
        return ""
    own, other = series.wins[::-1] if side == "b" else series.wins
    wins = _("%(own)s-%(other)s") % {"own": own, "other": other}
    if series.result is None:
        state = wins if series.counted else best_of_in_words(best_of)
        return _("%(state)s, %(match)s") % {"state": state, "match": _nth(series.present)}
    if own == other and series.result.winner:
        return _("%(wins)s in matches, decided by the points") % {"wins": wins}
    return _("%(wins)s in matches") % {"wins": wins}


def best_of_in_words(count: int) -> str:
    return _("Best of %(count)s") % {"count": count} if count > 1 else _("One match")


def _nth(number: int) -> str:
    """Drawn matches are played again, so a series can run past seven."""
    names = (
        *(_("first match"), _("second match"), _("third match"), _("fourth match")),
        *(_("fifth match"), _("sixth match"), _("seventh match")),
    )
    return names[number - 1] if number <= len(names) else _("match %(number)s") % {"number": number}
