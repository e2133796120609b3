"""A night's summary, for a chat."""

from collections import Counter

from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.models import Club
from core.sharing.posters import Line, Poster
from core.text.bidi import isolate
from rankings.selectors.highlights import Highlights, highlights_of
from rankings.selectors.night import night_table
from rankings.selectors.nights import Night

_MOST_FEATS = 3


def night_poster(club: Club, night: Night | None, *, live: bool) -> Poster:
    """With `live`, it leads to the page that follows whichever night is the latest."""
    title = isolate(club)
    path = reverse("night", args=[club.slug]) if live or not night else night.get_absolute_url()
    if night is None:
        return Poster(path, title, notes=[_("No table is playing just now.")])
    won = _("%(count)s of %(total)s")
    lines = [
        Line(
            row["name"],
            won % {"count": row["won"], "total": row["played"]},
            str(row["rank"]),
            won=row["rank"] == 1 and row["won"] > 0,
        )
        for row in night_table(night, insider=False)["rows"]
    ]
    notes = _remarks(highlights_of(night, insider=False))
    day = formats.date_format(night.date, "l j M Y")
    if not lines:
        return Poster(path, title, day, notes=notes or [_("Nobody is on the night's table yet.")])
    return Poster(path, title, f"{day} · {_('Matches won')}", lines, notes)


def _remarks(highlights: Highlights) -> list[str]:
    feats = Counter((feat.label, feat.name) for feat in highlights.feats).most_common(_MOST_FEATS)
    remarks = [
        f"{label}{f' ({count})' * (count > 1)}: {isolate(name)}" for (label, name), count in feats
    ]
    if rest := len(highlights.feats) - sum(count for _feat, count in feats):
        remarks.append(pgettext("Kaboots", "Others: %(count)s") % {"count": rest})
    if comeback := highlights.comeback:
        facts = {"side": isolate(comeback.name), "gap": comeback.behind}
        remarks.append(_("Best comeback: %(side)s, from %(gap)s behind") % facts)
    return remarks
