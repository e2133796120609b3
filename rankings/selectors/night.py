"""A night's table, with names as this reader may see them."""

from typing import Any

from clubs.models import Club, Player
from rankings.computed.night import NIGHT, span_of, table_of
from rankings.selectors.nights import Night


def latest_table(club: Club, night: Night | None, *, insider: bool) -> dict[str, Any]:
    """The table of the latest night, which every phone follows, is stored by a worker."""
    snapshot = NIGHT.read(club.pk)
    # Time alone can change which night is the latest.
    stored = snapshot.data.get("span") == span_of(night) or not snapshot.current
    table = snapshot.data if stored else table_of(night)
    return _named(table, insider=insider) | {"current": snapshot.current}


def night_table(night: Night, *, insider: bool) -> dict[str, Any]:
    return _named(table_of(night), insider=insider) | {"current": True}


def _named(table: dict[str, Any], *, insider: bool) -> dict[str, Any]:
    stored = table.get("rows", [])
    players = Player.objects.in_bulk([row["player"] for row in stored])
    rows = [
        {"differences": {}, **row, "name": players[row["player"]].name_for(insider=insider)}
        for row in stored
        if row["player"] in players
    ]
    return {"games": table.get("games", []), "rows": rows}
