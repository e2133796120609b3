"""A tournament's fixtures as an iCalendar feed."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from core.text.bidi import set_apart
from tournaments.models import Entry, Tournament
from tournaments.selectors import Table, listed_entries, round_views

_A_MATCH = timedelta(minutes=90)
_REFRESH = timedelta(hours=1)


def calendar_of(tournament: Tournament, entry: Entry | None, origin: str) -> bytes:
    """It is kept on other people's servers, so hidden players are under their aliases.

    Times are in UTC, which no change of the clocks can move. A tournament that has a start and no
    dated fixtures is one event.
    """
    entries = listed_entries(tournament, insider=False)
    own = entries.get(entry.pk) if entry else None
    name = f"{own.name} · {tournament.name}" if own else tournament.name
    calendar = Calendar(version="2.0", prodid="-//Kaboot//Fixtures//EN")
    calendar.add("name", name)
    calendar.add("x-wr-calname", name)
    calendar.add("refresh-interval", _REFRESH, {"VALUE": "DURATION"})
    dated = [
        (table, start)
        for view in round_views(tournament, insider=False, entries=entries)
        for table in view.tables
        if (start := table.pairing.when)
    ]
    for table, start in dated:
        if entry is None or entry.pk in table.pairing.entry_ids:
            calendar.add_component(_fixture(tournament, table, start, origin))
    if tournament.starts_at and not (dated or tournament.has_fixtures):
        whole = _event(tournament.public_id, tournament.starts_at, 2 * _A_MATCH, tournament.where)
        whole.add("summary", tournament.name)
        whole.add("sequence", tournament.revision)
        whole.add("url", origin + tournament.get_absolute_url())
        calendar.add_component(whole)
    return bytes(calendar.to_ical())


def _fixture(tournament: Tournament, table: Table, start: datetime, origin: str) -> Event:
    """Its id names neither the host nor the date, so a fixture that moves is the same event."""
    pairing, minutes = table.pairing, tournament.round_minutes
    length = timedelta(minutes=minutes) if minutes else _A_MATCH * (pairing.best_of // 2 + 1)
    event = _event(f"{tournament.public_id}-{pairing.pk}", start, length, pairing.where)
    sides = {"a": set_apart(table.name_a), "b": set_apart(table.name_b)}
    place = {"number": pairing.round.number, "table": table.number}
    details = [tournament.name, _("Round %(number)s, table %(table)s") % place]
    unplayed = all(match.walkover for match in table.matches)
    event.add("summary", _("%(a)s against %(b)s") % sides)
    event.add("description", "\n".join(details))
    event.add("sequence", pairing.moves)
    event.add("status", "CANCELLED" if unplayed else "CONFIRMED")
    event.add("url", origin + tournament.get_absolute_url())
    return event


def _event(uid: str, start: datetime, length: timedelta, venue: str) -> Event:
    event = Event(uid=f"{uid}@kaboot")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", start.astimezone(UTC))
    event.add("dtend", start.astimezone(UTC) + length)
    if venue:
        event.add("location", venue)
    return event
