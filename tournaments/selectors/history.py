"""Who did what, in words. It tells of drafts, so it is for organisers."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import partnership
from core.text.bidi import set_apart
from tournaments.models import BYE_LABELS, HistoryLine, Tournament
from tournaments.selectors.standings import plain_number


def history_of(tournament: Tournament) -> QuerySet[HistoryLine]:
    """Newest first."""
    return tournament.history.select_related("account").order_by("-pk")


class Chronicle:
    """Names are looked up now, so a player who has been anonymised is so here too."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def describe(self, line: HistoryLine) -> dict[str, Any]:
        title, details = str(line.get_deed_display()), " · ".join(self._words(line.facts))
        return {
            "id": line.pk,
            "at": line.at,
            "action": line.deed,
            "by": self.who(line),
            "capacity": line.party,
            "title": title,
            "details": details,
            "summary": f"{title}: {details}" if details else title,
            "facts": line.facts,
        }

    def who(self, line: HistoryLine) -> str:
        if line.account:
            return line.account.username
        return self._side(line.facts.get("card", ())) or str(line.get_party_display())

    def _words(self, facts: dict[str, Any]) -> Iterator[str]:
        if "round" in facts:
            yield _("Round %(number)s") % {"number": facts["round"]}
        if "table" in facts:
            yield _("Table %(number)s") % {"number": facts["table"]}
        if "in_series" in facts:
            yield _("Match %(number)s") % {"number": facts["in_series"]}
        if facts.get("starts_at"):
            moved_to = datetime.fromisoformat(facts["starts_at"])
            yield date_format(moved_to.astimezone(self.tournament.club.zone), "j F Y, H:i")
        yield from filter(None, self._people(facts))
        results = [self._result(facts, facts[key]) for key in ("before", "after") if facts.get(key)]
        if facts.get("before") and not facts.get("after"):
            results.append(_("no result"))
        if len(results) == 2:
            yield _("was %(before)s, now %(after)s") % {"before": results[0], "after": results[1]}
        else:
            yield from results
        if facts.get("hands"):
            hands = ", ".join(_score(hand["points"]) for hand in facts["hands"])
            yield _("hands: %(hands)s") % {"hands": hands}
        yield from _figures(facts)

    def _people(self, facts: dict[str, Any]) -> Iterator[str]:
        entries = facts.get("entries", ())
        if "table" in facts:
            half = len(entries) // 2
            sides = {"a": self._side(entries[:half]), "b": self._side(entries[half:])}
            yield _("%(a)s against %(b)s") % {s: set_apart(name) for s, name in sides.items()}
        else:
            yield ", ".join(set_apart(self._side([pk])) for pk in entries)
        if "players" in facts:
            yield self._named(facts["players"])
        if "came" in facts:
            names = {key: self._named(facts[key]) for key in ("came", "left")}
            yield _("%(came)s in place of %(left)s") % names

    def _result(self, facts: dict[str, Any], result: dict[str, Any]) -> str:
        if not result["walkover"]:
            return _score(result["totals"])
        if not result["winner"]:
            return _("Neither side turned up")
        half = len(facts["entries"]) // 2
        side = facts["entries"][:half] if result["winner"] == "a" else facts["entries"][half:]
        return _("Walkover to %(side)s") % {"side": set_apart(self._side(side))}

    def _side(self, entries: list[int]) -> str:
        return partnership([self._entries.get(pk) or _("A removed entry") for pk in entries])

    def _named(self, players: list[int]) -> str:
        return set_apart(partnership([self._players.get(pk, "–") for pk in players]))

    @cached_property
    def _entries(self) -> dict[int, str]:
        entries = self.tournament.entries.select_related("first", "second")
        return {entry.pk: entry.name_for(insider=True) for entry in entries}

    @cached_property
    def _players(self) -> dict[int, str]:
        return dict(self.tournament.club.players.values_list("pk", "name"))


def _score(totals: list[int]) -> str:
    return _("%(a)s to %(b)s") % {
        "a": set_apart(str(totals[0])),
        "b": set_apart(str(totals[1])),
    }


def _figures(facts: dict[str, Any]) -> Iterator[str]:
    if "late" in facts:
        yield _("through hands that arrived late")
    if "kind" in facts:
        yield str(BYE_LABELS[facts["kind"]])
    if "count" in facts:
        yield _("%(count)s in all") % {"count": facts["count"]}
    if minutes := facts.get("minutes"):
        yield ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes}
    if "points" in facts:
        yield _("points off: %(points)s") % {"points": plain_number(facts["points"])}
    if "changed" in facts:
        fields = [f for f in Tournament._meta.concrete_fields if f.name in facts["changed"]]
        yield ", ".join(str(field.verbose_name) for field in fields)
    if "text" in facts:
        yield set_apart(facts["text"])
