"""An organiser's order for entries that every tie-break leaves level."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TieRuling:
    """`order` is best first. Any others of those who were `level` follow it, still level."""

    order: tuple[int, ...]
    level: tuple[int, ...]
    in_bracket: bool = False
    """It parts entries that went out of a bracket together."""

    def settles(self, tie: Collection[int]) -> bool:
        """It lapses when those it names stop being level, or another entry joins them."""
        return set(self.order) <= set(tie) <= set(self.level)


def settle(tie: Sequence[int], rulings: Iterable[TieRuling]) -> list[list[int]]:
    """The tie as places, best first: one shared place, unless a ruling parts it."""
    for ruling in rulings:
        if ruling.settles(tie):
            rest = [entry for entry in tie if entry not in ruling.order]
            return [[entry] for entry in ruling.order] + [rest] * bool(rest)
    return [list(tie)]
