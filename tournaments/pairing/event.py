"""A whole tournament as plain data, and what can be read from it."""

from dataclasses import dataclass, replace

from tournaments.tiebreaks import ByeKind, Pairing, Result, Round, Row, TieRuling, rank_entries

from .knockout import Bracket, Repair, build_bracket, check_knockout_result
from .playoff import Qualifiers, qualify
from .round_robin import Groups, evened_out, owed_matches, snake_groups, with_late_entries
from .settings import Format, Settings, league_rounds


@dataclass(frozen=True, slots=True)
class Entry:
    """`away` leaves the entry out of the next round, as `ABSENT` or with a `HALF_BYE`.

    `penalty` is the match points taken off. `name` is used only in error messages. One that
    `never_came` (it did not check in) or is `disqualified` is also `withdrawn`. `group` is the
    one that the organiser chose for it, from 1.
    """

    id: int
    name: str = ""
    withdrawn: bool = False
    away: ByeKind | None = None
    penalty: float = 0
    never_came: bool = False
    group: int | None = None
    disqualified: bool = False
    voided: bool = False


@dataclass(frozen=True, slots=True)
class Event:
    """`entries` are in seed order; `rounds` are the published ones, with confirmed results."""

    settings: Settings
    entries: tuple[Entry, ...]
    rounds: tuple[Round, ...] = ()
    rulings: tuple[TieRuling, ...] = ()

    @property
    def league(self) -> list[Round]:
        return [round_ for round_ in self.rounds if not round_.in_bracket]

    @property
    def bracket_rounds(self) -> list[Round]:
        return [round_ for round_ in self.rounds if round_.in_bracket]

    @property
    def active(self) -> list[int]:
        return [entry.id for entry in self.entries if not entry.withdrawn]

    @property
    def withdrawn(self) -> set[int]:
        return {entry.id for entry in self.entries if entry.withdrawn}

    @property
    def has_divisions(self) -> bool:
        """Groups chosen by hand, with no playoff to join them, rank one above another."""
        chosen = any(entry.group for entry in self.entries)
        return chosen and self.settings.groups > 1 and not self.settings.playoff

    @property
    def league_rulings(self) -> list[TieRuling]:
        return [ruling for ruling in self.rulings if not ruling.in_bracket]

    @property
    def waiting_for(self) -> list[Pairing]:
        """The matches without a confirmed result."""
        return [p for round_ in self.rounds for p in round_.pairings if p.result is None]


def groups(event: Event) -> Groups:
    """A round robin's groups as drawn, or as they would be drawn now."""
    drawn = next((round_.line_up for round_ in reversed(event.league) if round_.line_up), None)
    chosen = {entry.id: entry.group for entry in event.entries if entry.group}
    if drawn is None and not chosen:
        return snake_groups(event.active, event.settings.groups)
    placed = {entry for group in drawn or () for entry in group}
    new = [entry for entry in event.active if entry not in placed]
    by_hand = tuple(
        (*group, *(entry for entry in new if chosen.get(entry) == number))
        for number, group in enumerate(drawn or [()] * event.settings.groups, 1)
    )
    rest = [entry for entry in new if entry not in chosen]
    return with_late_entries(by_hand, rest) if drawn else evened_out(by_hand, rest)


def planned_rounds(event: Event) -> int:
    """The league's length. Round 1 fixes a default one, except that a round robin can grow."""
    settings, field = event.settings, set(event.active)
    if settings.format == Format.ROUND_ROBIN:
        if any(entry.group for entry in event.entries):
            return league_rounds(settings, max(map(len, groups(event))) * settings.groups)
        field |= {entry for round_ in event.league for p in round_.pairings for entry in p.entries}
    elif event.league:
        first, swiss = event.league[0], settings.format == Format.SWISS
        field = {entry for pairing in first.pairings for entry in pairing.entries}
        field |= {bye.entry for bye in first.byes if swiss or bye.kind == ByeKind.BYE}
    return league_rounds(settings, len(field))


def league_is_over(event: Event) -> bool:
    """Whether every league round has been paired."""
    settings, played = event.settings, event.league
    if event.bracket_rounds or not settings.has_league:
        return True
    if not played:
        return False
    if settings.format != Format.ROUND_ROBIN:
        too_few = len(event.active) < settings.table_size
        return too_few or len(played) >= planned_rounds(event)
    if settings.rounds is not None and len(played) >= settings.rounds:
        return True
    return not owed_matches(groups(event), settings.legs, played)


def owes_fixtures(event: Event) -> bool:
    """Whether there are fixtures to publish, which wait for no result."""
    return event.settings.fixtures and not league_is_over(event)


def league_table(event: Event) -> list[Row]:
    """The table before any playoff, group by group, with ranks counted within each group."""
    settings = event.settings
    ids = [entry.id for entry in event.entries if not (entry.never_came and event.rounds)]
    tables = [ids]
    if settings.format == Format.ROUND_ROBIN and settings.groups > 1:
        group_of = {entry: index for index, group in enumerate(groups(event)) for entry in group}
        tables = [[e for e in ids if group_of.get(e) == index] for index in range(settings.groups)]
    return rank_entries(
        tables,
        event.league if settings.has_league else event.rounds,
        system=settings.system,
        points=settings.points,
        tiebreaks=settings.tiebreak_order,
        penalties={entry.id: entry.penalty for entry in event.entries},
        rank_by=settings.rank_by,
        rulings=event.league_rulings,
        disqualified={entry.id for entry in event.entries if entry.disqualified},
        voided={entry.id for entry in event.entries if entry.voided},
    )


def qualifiers(event: Event) -> Qualifiers:
    """Who would make the playoff on the league's results as they stand."""
    seeds = {entry.id: seed for seed, entry in enumerate(event.entries)}
    in_playoff = {entry for round_ in event.bracket_rounds for entry in round_.line_up[0]}
    gone = event.withdrawn - in_playoff
    return qualify(
        league_table(event),
        event.settings.playoff,
        seeds=seeds,
        withdrawn=gone,
        rank_by=event.settings.rank_by,
        rulings=event.league_rulings,
    )


def bracket(event: Event) -> Bracket | None:
    """The bracket as drawn, or as it is about to be; None while a league is still being played."""
    settings, rounds = event.settings, event.bracket_rounds
    if rounds:
        seeded = rounds[0].line_up[0]
    elif not settings.has_league:
        seeded = tuple(entry.id for entry in event.entries if not (entry.withdrawn or entry.away))
    elif settings.playoff and league_is_over(event) and not event.waiting_for:
        seeded = qualifiers(event).seeded
    else:
        return None
    if len(seeded) < 2:
        return None
    pairings = [pairing for round_ in rounds for pairing in round_.pairings]
    last_seen = {entry: index for index, p in enumerate(pairings) for entry in p.entries}
    return build_bracket(
        seeded,
        pairings,
        sorted(event.withdrawn, key=lambda entry: (last_seen.get(entry, -1), entry)),
        double=settings.format == Format.DOUBLE_KNOCKOUT,
        third_place=settings.third_place,
    )


def is_finished(event: Event) -> bool:
    if not event.rounds or event.waiting_for or not league_is_over(event):
        return False
    drawn = bracket(event)
    return drawn is None or not drawn.playable


def repairs_after(event: Event, slot: str, result: Result | None) -> tuple[Repair, ...]:
    """The later matches that would no longer fit if the match in `slot` had this result."""
    if result is not None:
        check_knockout_result(result)
    rounds = tuple(
        replace(
            round_,
            pairings=tuple(
                replace(p, result=result) if p.slot == slot else p for p in round_.pairings
            ),
        )
        for round_ in event.rounds
    )
    drawn = bracket(replace(event, rounds=rounds))
    return drawn.repairs if drawn else ()


def rematches(event: Event, round_: Round) -> list[Pairing]:
    """The pairings to warn about in a Swiss round that is not yet among `event.rounds`."""
    if event.settings.format != Format.SWISS or round_.in_bracket:
        return []
    met = {frozenset(pairing.entries) for past in event.league for pairing in past.pairings}
    return [pairing for pairing in round_.pairings if frozenset(pairing.entries) in met]
