"""The parts of a card, and of its team's score sheet, that change by themselves."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from core.live.bus import Event
from core.live.freshness import SharedLoad
from scoring.models import Match
from scoring.presenters.live import Drawings, live_match
from tournaments.access import pairing_of
from tournaments.models import Entry
from tournaments.presenters.cards.situation import Situation
from tournaments.selectors.room import Room, room_of

# Where the sheet goes, so that a hand does not redraw the card. No one's own text can contain it.
_SHEET = SafeString("<!--sheet-->")


class LiveCard:
    """Given `scoring`, it is that match's scoring page. It draws a sheet once for each revision."""

    def __init__(
        self, entry: Entry, scoring: Match | None = None, number: int | None = None
    ) -> None:
        self._entry, self._scoring, self._number = entry, scoring, number
        self._begun = False
        self._drawn: tuple[int, int] | None = None
        self._sheet = SafeString()
        self._match: SharedLoad[Drawings | None] | None = None
        self._told: tuple[object, ...] = ()
        self._html = ""

    def event(self) -> Event:
        """Equal events are not sent again, so the id moves only with the team's own match."""
        room = room_of(self._entry.tournament)
        if self._entry.pk not in room.entries:
            return Event(0, "")
        now = Situation(room, self._entry, self._number)
        sheet = self._sheet_of(now)
        field = None if self._scoring else now.in_the_field
        if (told := (bool(sheet), self._begun, now.at_the_table, field)) != self._told:
            page = "sheet.html#live" if self._scoring else "card.html#live"
            context = self._context(now, sheet and _SHEET)
            self._told, self._html = told, render_to_string(f"tournaments/cards/{page}", context)
        return Event(self._drawn[1] if self._drawn else 0, self._html.replace(_SHEET, sheet))

    def context(self, room: Room) -> dict[str, object]:
        now = Situation(room, self._entry, self._number)
        return self._context(now, self._sheet_of(now))

    def _context(self, now: Situation, sheet: str) -> dict[str, object]:
        scoring = now.on_sheet_of(self._scoring) if self._scoring else {}
        return {"now": now, "sheet": sheet, "begun": self._begun, **scoring}

    def _sheet_of(self, now: Situation) -> SafeString:
        if (known := self._scoring or now.match) is None:
            return SafeString()
        if Match.objects.filter(pk=known.pk).values_list("pk", "revision").first() != self._drawn:
            self._match = live_match(known.pk)
            self._draw(self._match.get())
        return self._sheet

    def _draw(self, drawings: Drawings | None) -> None:
        self._drawn, self._sheet, self._begun = None, SafeString(), False
        if drawings is None:
            return
        match = drawings.sheet.match
        self._drawn = match.pk, match.revision
        pairing = None if match.deleted_at else pairing_of(match)
        # A correction in a bracket can give the team's seats to another.
        if pairing and self._entry.pk in pairing.entry_ids:
            self._begun = bool(match.hand_count)
            self._sheet = drawings.html(insider=True, scoring=bool(self._scoring), story=False)
