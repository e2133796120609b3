"""The parts of a card, and of its team's score sheet, that change by themselves."""

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from core.db.prepared import Prepared
from core.live.bus import Event
from scoring.models import Match
from scoring.presenters.board import Board
from scoring.selectors.sheets import load_sheet
from tournaments.access import pairing_of
from tournaments.models import Entry
from tournaments.presenters.cards.situation import Situation
from tournaments.selectors.room import Room, room_of


class _Board(Board):
    """A card leaves the match's story to the match's own page."""

    @property
    def under_sheet(self) -> SafeString:
        return SafeString()


class LiveCard:
    """Given `scoring`, it is that match's scoring page. It draws a sheet once for each revision."""

    def __init__(
        self, entry: Entry, scoring: Match | None = None, number: int | None = None
    ) -> None:
        self._entry, self._scoring, self._number = entry, scoring, number
        self._begun = False
        self._drawn: tuple[int, int] | None = None
        self._sheet = SafeString()
        self._told: tuple[object, ...] = ()
        self._html = ""

    def event(self) -> Event:
        """Equal events are not sent again, so the id moves only with the team's own match."""
        room = room_of(self._entry.tournament)
        if self._entry.pk not in room.entries:
            return Event(0, "")
        context, now = self.context(room), Situation(room, self._entry, self._number)
        told = (context["sheet"], now.at_the_table, None if self._scoring else now.in_the_field)
        if told != self._told:
            page = "sheet.html#live" if self._scoring else "card.html#live"
            self._told, self._html = told, render_to_string(f"tournaments/cards/{page}", context)
        return Event(self._drawn[1] if self._drawn else 0, self._html)

    def context(self, room: Room) -> dict[str, object]:
        now = Situation(room, self._entry, self._number)
        match = self._scoring or now.match
        return {
            "now": now,
            "sheet": self._sheet_of(match.pk) if match else "",
            "begun": self._begun,
            **(now.on_sheet_of(self._scoring) if self._scoring else {}),
        }

    def _sheet_of(self, pk: int) -> SafeString:
        drawn = _revision.first(pk)
        if drawn != self._drawn:
            match = _kept_match.first(pk)
            self._drawn, self._sheet = drawn, self._draw(match) if match else SafeString()
            self._begun = bool(match and match.hand_count)
        return self._sheet

    def _draw(self, match: Match) -> SafeString:
        """A correction in a bracket can give the team's seats to another."""
        pairing = pairing_of(match)
        if pairing is None or self._entry.pk not in pairing.entry_ids:
            return SafeString()
        board = _Board(load_sheet(match), insider=True, scoring=self._scoring is not None)
        return render_to_string("scoring/live.html", {"board": board})


@Prepared
def _revision(pk: int) -> QuerySet[Match, tuple[int, int]]:
    return Match.objects.filter(pk=pk).values_list("pk", "revision")


@Prepared
def _kept_match(pk: int) -> QuerySet[Match]:
    return Match.objects.kept().with_players().select_related("club").filter(pk=pk)
