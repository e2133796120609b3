"""A tournament's standings and results as files for a spreadsheet."""

from collections.abc import Iterator
from datetime import tzinfo

from django.http import HttpResponse
from django.utils.translation import gettext as _

from core.errors import NotFound
from core.spreadsheets.writing import Value
from core.web.downloads import download
from tournaments import pairing as formats
from tournaments.models import TIEBREAK_LABELS, Tournament
from tournaments.presenters.series import series_in_words
from tournaments.selectors import Table, entries_of, listed_entries
from tournaments.selectors.events import load_event
from tournaments.selectors.rulings import Ruled, rulings_of
from tournaments.selectors.standings import plain_number
from tournaments.selectors.summaries import RoundSummary, round_summaries
from tournaments.tiebreaks import Row

Sheet = tuple[list[str], list[list[Value]]]


def export(tournament: Tournament, *, table: str, kind: str, insider: bool) -> HttpResponse:
    """`table` is standings, results or (check for an organiser) entries. `kind` is csv or xlsx."""
    tables = {
        "standings": (_("Standings"), _standings),
        "results": (_("Results"), _results),
        "entries": (_("Entries"), _entries),
    }
    if table not in tables:
        raise NotFound(_("A tournament's standings or its results can be saved."))
    title, build = tables[table]
    header, rows = build(tournament, insider)
    return download(kind=kind, name=f"{title} - {tournament.name}", header=header, rows=rows)


def _standings(tournament: Tournament, insider: bool) -> Sheet:
    """Worked out afresh, because a file cannot say that it is catching up."""
    entries = listed_entries(tournament, insider=insider)
    grouped, mixer = tournament.groups > 1, tournament.is_mixer
    event = load_event(tournament)
    after_playoff = bool(event.league and event.bracket_rounds)
    league_ranks = {row.entry: row.rank for row in formats.league_table(event)}
    table = formats.standings(event)
    rulings = rulings_of(tournament, lambda: event, entries, insider=insider)
    notes = _notes(event, table, rulings)
    header = [
        _("Rank"),
        *([_("Player")] if mixer else [_("Team"), _("Player 1"), _("Player 2")]),
        *([_("Group")] if grouped else []),
        *(_("Played"), _("Won"), _("Drawn"), _("Lost"), _("Byes"), _("Penalty"), _("Points")),
        *([_("Scaled points")] if mixer else []),
        *([_("Total scored")] if tournament.ranks_by_scored else []),
        *(str(TIEBREAK_LABELS[name]) for name in tournament.settings.tiebreak_order),
        *([_("Rank before the playoff")] if after_playoff else []),
        *([_("Why this place")] if notes else []),
    ]
    rows = []
    for row in table:
        if entry := entries.get(row.entry):
            values = [
                *(None if row.still_in else row.rank, entry.name),
                *(() if mixer else entry.players),
                *([row.group] if grouped else []),
                *(row.played, row.won, row.drawn, row.lost, row.byes, row.penalty, row.points),
                *([row.ranking_points] if mixer else []),
                *([row.scored] if tournament.ranks_by_scored else []),
                *(tiebreak.value for tiebreak in row.tiebreaks.values()),
                *([league_ranks[row.entry]] if after_playoff else []),
                *([notes.get(row.entry)] if notes else []),
            ]
            rows.append([plain_number(value) for value in values])
    return header, rows


def _notes(event: formats.Event, table: list[Row], rulings: list[Ruled]) -> dict[int, str]:
    """For each entry whose place does not follow from its figures, what it does follow from."""
    drawn = formats.bracket(event) if event.bracket_rounds else None
    notes = {}
    for row in table:
        if row.still_in:
            notes[row.entry] = _("Still in")
        elif drawn and event.league and row.entry in drawn.seeded:
            notes[row.entry] = _("The place reached in the playoff, whatever the points")
    for ruling in rulings:
        for entry in ruling.entries if ruling.in_force else ():
            said = f"{ruling.kind.label}: {ruling.reason}"
            notes[entry.id] = " · ".join(filter(None, [notes.get(entry.id), said]))
    return notes


def _entries(tournament: Tournament, insider: bool) -> Sheet:
    header = [
        *(_("Team"), _("Player 1"), _("Player 2"), _("Seed"), _("Status")),
        *(_("Checked in"), _("Contact"), _("Paid"), _("Amount paid")),
    ]
    words = {True: _("Yes"), False: _("No")}
    return header, [
        [
            *(entry.name, entry.first.name, entry.second.name if entry.second else None),
            *(entry.seed, str(entry.get_status_display()), words[entry.checked_in], entry.contact),
            *(words[entry.paid], plain_number(tournament.share * entry.shares_paid)),
        ]
        for entry in entries_of(tournament).prefetch_related(None)
    ]


def _results(tournament: Tournament, insider: bool) -> Sheet:
    """A row for each match. Series and dates add columns only to a tournament that has them."""
    rounds = round_summaries(tournament, insider=insider)
    tables = [table for view in rounds for table in view.tables]
    columns = {
        "round": _("Round"),
        "table": _("Table"),
        "a": _("Side A"),
        "b": _("Side B"),
        "score_a": _("Score A"),
        "score_b": _("Score B"),
        "winner": _("Winner"),
        "status": _("Status"),
    }
    if any(table.best_of > 1 for table in tables):
        columns |= {"match": _("Match"), "series": _("Series")}
    if tournament.has_fixtures or any(table.starts_at for table in tables):
        columns |= {"when": _("Date and time"), "where": _("Venue")}
    rows = (row for view in rounds for row in _round_rows(view, tournament.club.zone))
    return list(columns.values()), [list(map(row.get, columns)) for row in rows]


def _round_rows(view: RoundSummary, zone: tzinfo) -> Iterator[dict[str, Value]]:
    finished, walkover = _("Finished"), _("A walkover")
    for table in view.tables:
        row: dict[str, Value] = {
            "round": table.round,
            "table": table.table,
            "a": table.names.a,
            "b": table.names.b,
            "match": 1,
            "when": table.starts_at and table.starts_at.astimezone(zone).replace(tzinfo=None),
            "where": table.venue,
        }
        if table.whole:
            yield from _match_rows(table.whole, row)
            continue
        if table.totals is not None and not table.walkover:
            row["score_a"], row["score_b"] = table.totals
        row["winner"] = table.winner and row[table.winner]
        row["status"] = walkover if table.walkover else finished
        yield row
    for bye in view.byes:
        yield {"round": view.round.number, "a": bye.entry.name, "status": bye.label}


def _match_rows(table: Table, shared: dict[str, Value]) -> Iterator[dict[str, Value]]:
    pairing, series = table.pairing, table.series
    shared |= {"table": pairing.table_given, "series": series_in_words(series, pairing.best_of)}
    for number, match in enumerate(table.matches, 1):
        row, counts = shared | {"match": number}, number <= series.counted
        result = None if match.deleted_at else match.result
        if result and not result.walkover:
            row["score_a"], row["score_b"] = result.totals
        if result and counts:
            row["winner"] = result.winner and shared[result.winner]
            row["status"] = _("A walkover") if result.walkover else _("Finished")
        else:
            row["status"] = str(table.state.label) if match == table.match else _("Not counted")
        yield row
