"""The standings as tables: one, or one for each group, with the playoff's cut."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from tournaments.models import TIEBREAK_LABELS
from tournaments.presenters.public.showing import Showing
from tournaments.selectors import Standing


@dataclass(frozen=True, slots=True)
class Line:
    row: Standing
    through: bool = False
    by_seed: bool = False
    """It is level at the cut, so only its seed put it in or left it out."""
    last_through: bool = False


@dataclass(frozen=True)
class Ladder:
    key: str
    title: str
    lines: list[Line]


@dataclass(frozen=True)
class StandingsLayout:
    current: bool
    ladders: list[Ladder]
    tiebreaks: list[str]
    in_bracket: bool

    @property
    def rows(self) -> list[Standing]:
        return [line.row for ladder in self.ladders for line in ladder.lines]

    @property
    def has_results(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def has_draws(self) -> bool:
        return any(row.drawn for row in self.rows)

    @property
    def is_scaled(self) -> bool:
        """Whether some in a mixer have played fewer matches, and are ranked as if they had not."""
        return any(row.ranking_points != row.points for row in self.rows)

    @property
    def seed_decides(self) -> bool:
        return any(line.by_seed for ladder in self.ladders for line in ladder.lines)


def group_name(number: int) -> str:
    return _("Group %(number)s") % {"number": number}


def lay_out_standings(showing: Showing) -> StandingsLayout:
    """Once a bracket has begun, the places reached in it come first, and any groups after."""
    standings, tournament = showing.standings, showing.tournament
    event = standings.event if showing.has_bracket else None
    in_bracket = bool(event and event.bracket_rounds)
    ladders = []
    if in_bracket or tournament.groups == 1:
        ladders.append(Ladder("all", "", _lines(showing, standings.rows, in_bracket)))
    if tournament.groups > 1:
        groups: dict[int, list[Standing]] = defaultdict(list)
        for row in _league_rows(showing) if in_bracket else standings.rows:
            groups[row.group].append(row)
        ladders += [
            Ladder(f"group{number}", group_name(number), _lines(showing, rows, in_bracket))
            for number, rows in sorted(groups.items())
        ]
    labels = [str(TIEBREAK_LABELS[name]) for name in standings.tiebreaks]
    return StandingsLayout(standings.current, [x for x in ladders if x.lines], labels, in_bracket)


def _league_rows(showing: Showing) -> list[Standing]:
    placed = {row.entry.id: row for row in showing.standings.rows}
    league = showing.standings.league
    return [
        replace(placed[row.entry], rank=row.rank, still_in=False, by_ruling=row.by_ruling)
        for row in league
        if row.entry in placed
    ]


def _lines(showing: Showing, rows: list[Standing], in_bracket: bool) -> list[Line]:
    """Before the first result everyone is level, and a cut would say nothing."""
    standings = showing.standings
    has_cut = showing.tournament.playoff and any(row.played for row in standings.rows)
    qualifiers = standings.qualifiers if has_cut else None
    if qualifiers is None:
        return [Line(row) for row in rows]
    # A later correction to the league does not redraw a bracket that has begun.
    through = set((standings.bracket if in_bracket and standings.bracket else qualifiers).seeded)
    level = set(qualifiers.level_at_cut)
    last = next((row for row in reversed(rows) if row.entry.id in through), None)
    return [Line(row, row.entry.id in through, row.entry.id in level, row is last) for row in rows]
