"""Score sheets to print: blank, or one for each match that a round's tables may play."""

from dataclasses import dataclass

from scoring.models import Match
from scoring.presenters.wording import rules_in_force
from scoring.rules import Rules
from tournaments.selectors import RoundView, Table

HANDS_A_SHEET = 20


@dataclass(frozen=True)
class ScoreSheet:
    rules: Rules
    table: Table | None = None
    number: int = 1
    """Which match of its series."""

    @property
    def rules_in_force(self) -> str:
        return rules_in_force(self.rules)

    @property
    def hands(self) -> range:
        return range(1, min(self.rules.max_hands or HANDS_A_SHEET, HANDS_A_SHEET) + 1)

    @property
    def slip(self) -> list[tuple[int, int] | None]:
        """For the desk, a series' totals: those that count so far, then blanks."""
        if self.table is None or not self.table.is_series:
            return []
        played = self.table.matches[: self.table.series.counted]
        blanks = _last_match(self.table) - len(played)
        return [*((match.total_a, match.total_b) for match in played), *[None] * blanks]


def sheets_for(view: RoundView) -> list[ScoreSheet]:
    """Each has its own match's house rules, which a playoff or a final may have changed."""
    matches = Match.objects.filter(pairing__round=view.round)
    rules = {match.pk: match.game_rules for match in matches}
    return [
        ScoreSheet(rules[table.match.pk], table, number)
        for table in view.tables
        if table.match and table.match.pk in rules
        for number in range(table.series.present, _last_match(table) + 1)
    ]


def _last_match(table: Table) -> int:
    """A drawn match is played again."""
    series = table.series
    if series.result:
        return series.counted
    return table.pairing.best_of + series.counted - sum(series.wins)
