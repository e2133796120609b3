"""A tournament as JSON, for the API and the event stream."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext

from clubs.models import Visibility
from tournaments.computed import COLUMNS
from tournaments.models import Announcement, Entry, Round, Tournament
from tournaments.pairing import Slot
from tournaments.selectors import Card, Listed, RoundView, Standing, Standings, Table
from tournaments.selectors.standings import plain_number
from tournaments.tiebreaks import Row

Json = dict[str, Any]

_AS_STORED = (
    *("name", "game", "format", "status", "starts_at", "venue", "rules", "legs", "groups"),
    *("playoff", "third_place", "confirmation", "tables", "round_minutes", "auto_advance"),
    *("registration", "capacity", "waiting_list", "approval", "check_in", "current_round"),
)


def describe_tournament(tournament: Tournament, *, insider: bool, origin: str = "") -> Json:
    club, plan = tournament.club, tournament.settings
    return {
        "id": tournament.public_id,
        "url": (origin or settings.PUBLIC_URL) + tournament.get_absolute_url(),
        "club": club.slug if insider or club.visibility == Visibility.PUBLIC else None,
        "time_zone": club.time_zone,
        **{name: getattr(tournament, name) for name in _AS_STORED},
        "rounds": plan.rounds,
        "points": {name: plain_number(value) for name, value in asdict(plan.points).items()},
        "tiebreaks": list(plan.tiebreak_order),
    }


def describe_entry(entry: Entry, *, insider: bool, with_key: bool, origin: str = "") -> Json:
    described = {
        "id": entry.pk,
        "name": entry.name_for(insider=insider),
        "players": [player.name_for(insider=insider) for player in entry.players],
        "seed": entry.seed,
        "status": entry.status,
        "checked_in": entry.checked_in,
        "fixed_table": entry.fixed_table,
        "called": entry.called_at is not None,
        "skips": [{"round": skip.number, "kind": skip.kind} for skip in entry.skips.all()],
        "penalties": [
            {
                "id": each.pk,
                "points": plain_number(each.points),
                "reason": each.reason if insider else None,
            }
            for each in entry.penalties.all()
        ],
    }
    if with_key:
        described |= {"key": entry.key, "card_url": origin + entry.card_url}
    return described


def describe_clock(round_: Round | None) -> Json:
    left = round_.time_left if round_ else None
    return {
        "state": round_.clock_state if round_ else "off",
        "seconds_left": None if left is None else round(left.total_seconds()),
        "ends_at": round_.clock_ends_at if round_ else None,
        "now": timezone.now(),
    }


def describe_round(view: RoundView) -> Json:
    again = {table.pairing.pk for table in view.rematches}
    return {
        "number": view.number,
        "draft": view.round.is_draft,
        "clock": describe_clock(view.round),
        "pairings": [describe_table(t) | {"rematch": t.pairing.pk in again} for t in view.tables],
        "byes": [{"entry": bye.entry.id, "kind": bye.kind} for bye in view.byes],
    }


def describe_table(table: Table) -> Json:
    match = table.match
    return {
        "table": table.number,
        "a": _ids(table.a),
        "b": _ids(table.b),
        "names": {"a": table.name_a, "b": table.name_b},
        "slot": table.pairing.slot or None,
        "state": table.state.value,
        "called": bool(table.callers),
        "match": match.public_id if match else None,
        "revision": match.revision if match else None,
        "totals": match.totals._asdict() if match else None,
        "winner": (match.winner or None) if match else None,
        "walkover": (match.walkover or None) if match else None,
    }


def _ids(side: tuple[Listed, ...]) -> int | list[int]:
    return side[0].id if len(side) == 1 else [entry.id for entry in side]


def describe_standings(standings: Standings) -> Json:
    return {"current": standings.current, "rows": [describe_row(row) for row in standings.rows]}


def describe_row(row: Standing) -> Json:
    entry = row.entry
    own = {name: getattr(row, name) for name in (*COLUMNS[:12], "tiebreaks")}
    return own | {"entry": entry.id, "name": entry.name, "withdrawn": entry.withdrawn}


def describe_crosstable(standings: Standings) -> Json:
    rows = [
        {
            "rank": row.rank,
            "group": row.group,
            "entry": row.entry,
            "name": standings.entries[row.entry].name,
            "points": plain_number(row.points),
            "rounds": [asdict(cell) for cell in row.cells],
        }
        for row in standings.league
    ]
    return {"current": standings.current, "rows": rows}


def describe_workings(standings: Standings, row: Row | None) -> Json:
    explained = row.tiebreaks.items() if row else ()
    rows = [{"tiebreak": name, **asdict(explanation)} for name, explanation in explained]
    return {"current": standings.current, "rows": rows}


def describe_bracket(standings: Standings) -> Json:
    drawn, cut = standings.bracket, standings.qualifiers
    return {
        "current": standings.current,
        "rows": [_describe_slot(slot) for slot in drawn.slots] if drawn else [],
        "seeded": drawn.seeded if drawn else cut.seeded if cut else (),
        "level_at_cut": cut.level_at_cut if cut else (),
        "champion": drawn.champion if drawn else None,
    }


def _describe_slot(slot: Slot) -> Json:
    position, result = slot.position, slot.result
    return {
        "slot": position.key,
        "name": gettext(position.name) % {"number": position.column},
        "section": position.section,
        "column": position.column,
        "row": position.row,
        "feeders": [asdict(feeder) for feeder in position.feeders],
        "state": slot.state,
        "a": slot.a,
        "b": slot.b,
        "winner": slot.winner,
        "totals": dict(zip("ab", result.totals, strict=True)) if result else None,
    }


def describe_card(card: Card) -> Json:
    return {
        "round": card.round.number if card.round else None,
        "clock": describe_clock(card.round),
        "pairing": describe_table(card.table) if card.table else None,
        "side": card.side,
        "bye": card.bye.kind if card.bye else None,
        "may_change": card.may_change,
        "should_confirm": card.should_confirm,
        "standing": describe_row(card.standing) if card.standing else None,
    }


def describe_announcement(announcement: Announcement) -> Json:
    return {"id": announcement.pk, "text": announcement.text, "at": announcement.at}
