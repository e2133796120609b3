"""Which table each match is played at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.errors import Invalid
from core.errors import gettext_noop as _
from tournaments.tiebreaks import Pairing


@dataclass(frozen=True, slots=True)
class Seating:
    """`ahead` is the number of matches that play at this table first."""

    table: int
    ahead: int = 0


def assign_tables(
    pairings: Sequence[Pairing],
    *,
    fixed: Mapping[int, int] | None = None,
    tables: int | None = None,
) -> list[Seating]:
    """A seating for each pairing, in order. `fixed` maps entries to the tables they keep.

    Two entries with fixed tables meet at the lower-numbered one. A match that already has its
    result is numbered last and holds nobody up.
    """
    fixed = fixed or {}
    _check(fixed, tables)
    kept = {
        index: min(own)
        for index, pairing in enumerate(pairings)
        if (own := [fixed[entry] for entry in pairing.entries if entry in fixed])
    }
    room = range(1, (tables or len(pairings)) + 1)
    load: Counter[int] = Counter()
    seatings = {}
    order = sorted(
        range(len(pairings)), key=lambda i: (pairings[i].result is not None, i not in kept)
    )
    for index in order:
        if pairings[index].result is None:
            table = kept.get(index) or min(room, key=load.__getitem__)
            seatings[index] = Seating(table, load[table])
        else:
            table = min(room, key=load.__getitem__)
            seatings[index] = Seating(table)
        load[table] += 1
    return [seatings[index] for index in range(len(pairings))]


def _check(fixed: Mapping[int, int], tables: int | None) -> None:
    if tables is not None and tables < 1:
        raise Invalid(_("The room needs at least one table."))
    for table in fixed.values():
        if table < 1 or (tables is not None and table > tables):
            raise Invalid(
                _("There is no table %(table)s. Change that fixed table, or add tables."),
                table=table,
            )
