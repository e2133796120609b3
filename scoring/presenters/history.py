"""A match's history, as its readers see it."""

from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import formats
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Player
from core.text.bidi import set_apart
from core.text.names import without_name
from scoring.access import may_score
from scoring.models import Action, Change, Match
from scoring.presenters.wording import hand_in_words, rule_in_words, seat_name
from scoring.rules import HandFacts, rules_for
from scoring.rules.hands import TRUMPS


def changes_of(match: Match) -> QuerySet[Change]:
    return match.changes.exclude(action=Action.REPEATED).select_related("account").order_by("pk")


class Historian:
    """Words for one reader. Players are looked up now, so a hidden one is hidden here too."""

    def __init__(self, match: Match, reader: Actor) -> None:
        self.match = match
        self.insider = may_score(reader, match)
        self.member = reader.has_role(match.club)

    def describe(self, change: Change) -> dict[str, Any]:
        words = " → ".join(filter(None, self.before_and_after(change)))
        return {
            "revision": change.revision,
            "action": change.action,
            "at": change.at,
            "by": change.account.username if change.account and self.member else None,
            "capacity": change.capacity,
            "before": self._shown(change.before) or None,
            "after": self._shown(change.after) or None,
            "summary": f"{self.title(change)}: {words}" if words else self.title(change),
        }

    def title(self, change: Change) -> str:
        number = (change.after or change.before).get("number")
        titles = {
            Action.HAND_ADDED.value: _("Hand %(number)s entered"),
            Action.HAND_CORRECTED.value: _("Hand %(number)s corrected"),
            Action.HAND_REMOVED.value: _("Hand %(number)s removed"),
        }
        if change.action in titles:
            return titles[change.action] % {"number": number}
        return str(change.get_action_display())

    def who(self, change: Change) -> str:
        if change.account and self.member:
            return change.account.username
        return str(change.get_capacity_display())

    def before_and_after(self, change: Change) -> tuple[str, str]:
        if change.action == Action.CREATED:
            return "", ""
        before, after = self._shown(change.before), self._shown(change.after)
        return " · ".join(self._words(before, after)), " · ".join(self._words(after, before))

    def _shown(self, state: dict[str, Any]) -> dict[str, Any]:
        """A side's name or a note may hold that of a hidden player."""
        if "note" in state:
            return state | {"note": self.match.shown_text(state["note"], insider=self.insider)}
        if self.insider or "sides" not in state:
            return state
        sides = state["sides"]
        for player in (each for each in self._players if each.hidden):
            sides = {s: without_name(name, player.name, player.alias) for s, name in sides.items()}
        return state | {"sides": sides}

    def _words(self, state: dict[str, Any], against: dict[str, Any]) -> Iterator[str]:
        if "number" in state:
            yield from self._hand(HandFacts.from_dict(state))
        elif "totals" in state:
            yield self._result(state)
        else:
            yield from self._details(state, against)

    def _hand(self, hand: HandFacts) -> Iterator[str]:
        yield hand_in_words(self.match, hand, insider=self.insider)
        if hand.trump:
            yield _(TRUMPS[hand.trump])
        if hand.bidder is not None:
            yield _("bidder: %(name)s") % {"name": self._seat(hand.bidder)}
        if hand.dealer is not None:
            yield _("dealer: %(name)s") % {"name": self._seat(hand.dealer)}

    def _result(self, state: dict[str, Any]) -> str:
        if not state["walkover"]:
            return _("%(a)s to %(b)s") % {s: set_apart(str(n)) for s, n in state["totals"].items()}
        if not state["winner"]:
            return _("Neither side turned up")
        side = self.match.side_name(state["winner"], insider=self.insider)
        return _("Walkover to %(side)s") % {"side": set_apart(side)}

    def _details(self, state: dict[str, Any], against: dict[str, Any]) -> Iterator[str]:
        if "players" in state:
            yield ", ".join(set_apart(self._names.get(pk, "–")) for pk in state["players"])
        if "sides" in state:
            yield " / ".join(set_apart(name or "–") for name in state["sides"].values())
        if "dealer" in state:
            yield _("dealer: %(name)s") % {"name": self._seat(state["dealer"])}
        for rule in self.match.game_rules.house_rules if "rules" in state else ():
            # A match may be older than a rule, and was then played by its default.
            default = getattr(rules_for(self.match.game), rule.name)
            value, other = (each["rules"].get(rule.name, default) for each in (state, against))
            if value != other:
                yield f"{_(rule.label)}: {rule_in_words(rule, value)}"
        if "played_at" in state:
            when = datetime.fromisoformat(state["played_at"]).astimezone(self.match.club.zone)
            yield formats.date_format(when, "j M Y · H:i")
        if "friendly" in state:
            yield _("Friendly") if state["friendly"] else _("Counts for rankings")

    def _seat(self, seat: int) -> str:
        return set_apart(seat_name(self.match, seat, insider=self.insider))

    @cached_property
    def _names(self) -> dict[int, str]:
        return {player.pk: player.name_for(insider=self.insider) for player in self._players}

    @cached_property
    def _players(self) -> list[Player]:
        """Everyone who sits in the match, or ever has."""
        edits = self.match.changes.filter(action=Action.EDITED).values_list("before", "after")
        ids = {pk for edit in edits for state in edit for pk in state.get("players", ()) if pk}
        return list(Player.objects.filter(pk__in=ids.union(filter(None, self.match.player_ids))))
