"""The standings and a round's pairings, for a chat."""

from django.urls import reverse
from django.utils import formats
from django.utils.translation import gettext as _

from core.sharing.posters import Line, Poster, figure
from core.text.bidi import isolate
from tournaments.models import Tournament
from tournaments.presenters.public.pairings import LiveTable, live_tables
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.standings import group_name, lay_out_standings
from tournaments.presenters.series import best_of_in_words
from tournaments.selectors import Standing

_WHEN = "D j M Y · H:i"


def standings_poster(tournament: Tournament) -> Poster:
    """Before round 1, it tells who has entered and when they play."""
    showing = Showing(tournament)
    if not showing.started:
        lines = [Line(entry.name) for entry in showing.field]
        return _poster(tournament, _("Entries"), lines, _invitation(tournament))
    layout = lay_out_standings(showing)
    by_group = tournament.groups > 1 and not layout.in_bracket
    rows = sorted(showing.standings.rows, key=lambda row: (row.rank, row.group))
    if (event := showing.standings.event) and event.has_divisions:
        rows.sort(key=lambda row: row.group)
    champions = [row for row in showing.podium if row.rank == 1]
    lines = [
        Line(
            f"{isolate(row.entry.name)} · {group_name(row.group)}" if by_group else row.entry.name,
            _standing(showing, row, in_bracket=layout.in_bracket or not showing.has_league),
            "" if row.still_in else str(row.rank),
            won=row in champions,
        )
        for row in rows
    ]
    subject = _("Final places") if showing.finished else _("Standings")
    notes = [str(showing.round_in_play)] if showing.round_in_play else []
    return _poster(tournament, subject, lines, notes + [_("Catching up")] * (not layout.current))


def _standing(showing: Showing, row: Standing, *, in_bracket: bool) -> str:
    if row.disqualified:
        return _("Disqualified")
    if in_bracket:
        return _("Still in") if row.still_in else ""
    return figure(row.scored if showing.tournament.ranks_by_scored else row.ranking_points)


def _invitation(tournament: Tournament) -> list[str]:
    start = tournament.starts_at and tournament.starts_at.astimezone(tournament.club.zone)
    facts = [
        start and formats.date_format(start, _WHEN),
        tournament.where and isolate(tournament.where),
        tournament.takes_registrations and _("Registration is open"),
    ]
    return [str(fact) for fact in facts if fact] or [str(tournament.get_status_display())]


def round_poster(tournament: Tournament, number: int | None) -> Poster:
    """Without a number, the round that the page of pairings shows."""
    view = Showing(tournament).round_view(number)
    if view is None:
        return standings_poster(tournament)
    lines = [_table(each) for each in live_tables(view)]
    notes = [f"{bye.label}: {isolate(bye.entry.name)}" for bye in view.byes[:3]]
    if lengths := {table.pairing.best_of for table in view.tables if table.is_series}:
        notes.insert(0, best_of_in_words(max(lengths)))
    if start := view.round.starts_at:
        notes.insert(0, formats.date_format(start.astimezone(tournament.club.zone), _WHEN))
    path = reverse("tournament-round", args=[tournament.public_id, view.number])
    subtitle = f"{view.round} · {_('Pairings')}"
    return Poster(path, isolate(tournament.name), subtitle, lines, notes)


def _table(live: LiveTable) -> Line:
    table = live.table
    a, b = map(figure, live.totals) if live.totals else ("", "")
    if table.is_series and not (table.result and table.result.walkover):
        a, b = map(figure, table.series.wins)
    return Line(table.name_a, a, table.label, rival=Line(table.name_b, b))


def _poster(tournament: Tournament, subject: str, lines: list[Line], notes: list[str]) -> Poster:
    subtitle = f"{tournament.get_game_display()} · {subject}"
    return Poster(tournament.get_absolute_url(), isolate(tournament.name), subtitle, lines, notes)
