"""What a match's page tells beyond its sheet: the odds, the race, and a summary for a chat."""

from functools import cached_property

from django.conf import settings
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Visibility
from core.text.bidi import keep_aliases, set_apart
from rankings.models import RatedMatch
from rankings.presenters.charts import Plot
from rankings.ratings import chance
from rankings.selectors.careers import outcome_for
from rankings.selectors.forecasts import ratings_at
from rankings.selectors.highlights import furthest_behind
from rankings.selectors.leaderboards import Leaderboard, Row, describe_parts, person
from scoring.presenters.wording import Narrator, number_text
from scoring.rules import SIDES, Score, other, side_of
from scoring.selectors.sheets import Sheet

_WORTH_TELLING = 10  # points behind, for a comeback


class Story:
    """The same for every viewer, so it shows hidden players by their aliases."""

    def __init__(self, sheet: Sheet, *, origin: str = "") -> None:
        self.match, self.rules, self.replay = sheet.match, sheet.rules, sheet.replay
        self.origin = origin or settings.PUBLIC_URL
        self.sides = {side: keep_aliases(self.match.side_name(side)) for side in SIDES}
        self.lines = [
            line
            for line in self.replay.lines
            if line.counted and (line.hand.was_played or line.hand.adjust)
        ]
        self._sheet = sheet
        self._board = Leaderboard(self.match.club, self.match.game)

    @cached_property
    def chance_a(self) -> float | None:
        """Before the first hand. A finished match keeps the forecast that it was rated with."""
        if self.replay.finished:
            return self._rated.forecast_a if self._rated and self._rated.number > 1 else None
        ratings = ratings_at(self.match)
        if ratings is None:
            return None
        a1, b1, a2, b2 = ratings
        return chance((a1, a2), (b1, b2))

    @property
    def percents(self) -> Score | None:
        return None if self.chance_a is None else percents(self.chance_a)

    @property
    def moves(self) -> list[Row]:
        """What it did to each rating. Only a public club's ratings and pages go with it."""
        if (rated := self._rated) is None:
            return []
        public = self.match.club.visibility == Visibility.PUBLIC
        moves = []
        for seat in (0, 2, 1, 3):
            if player := self.match.players[seat]:
                _player, before, after, *parts = rated.moves[seat]
                side = side_of(seat)
                moves.append(
                    person(player, insider=False)
                    | ({"rating": after} if public else {"id": None, "rating": None})
                    | {
                        "side": side,
                        "outcome": outcome_for(seat, rated.winner),
                        "chance": rated.forecast_a if side == "a" else 1 - rated.forecast_a,
                        "change": after - before,
                        "parts": describe_parts(parts[0] if parts else None),
                    }
                )
        return moves

    @cached_property
    def _rated(self) -> RatedMatch | None:
        """None also while the ratings have yet to catch up with a new winner or new players."""
        match = self.match
        if not self.replay.finished or not all(match.player_ids):
            return None
        rated = self._board.ledger.rated.filter(match=match).defer("undo").first()
        same = rated and [move[0] for move in rated.moves] == match.player_ids
        return rated if rated and same and rated.winner == match.winner else None

    @property
    def race(self) -> Row | None:
        if len(self.lines) < 2:
            return None
        columns, names = self.rules.columns, Narrator(self.match, insider=False)
        totals = [(0,) * len(columns), *(line.column_totals for line in self.lines)]
        target = self.rules.target
        plot = Plot.around([target or 0, *(n for both in totals for n in both)], len(self.lines))
        return {
            "plot": plot,
            "mark": plot.y(target) if target else None,
            "traces": [
                (
                    f"{side_of(column)} partner" if column >= len(SIDES) else side_of(column),
                    keep_aliases(names.column_name(column)),
                    plot.points(enumerate(one[column] for one in totals)),
                )
                for column in columns
            ],
        }

    @property
    def summary(self) -> str:
        """Plain text. Each total is on its own side's line, so no chat can reorder them."""
        match, winner = self.match, self.replay.winner
        day = formats.date_format(match.played_at.astimezone(match.club.zone), "j M Y")
        lines = [f"{match.get_game_display()} · {day}"]
        for side in (winner, other(winner)) if winner else SIDES:
            totals = (self.replay.seat_totals or self.replay.totals)[SIDES.index(side) :: 2]
            total = " · ".join(set_apart(number_text(each)) for each in totals)
            line = set_apart(self.sides[side]) + ("" if match.walkover else f": {total}")
            lines.append(f"🏆 {line}" if side == winner else line)
        lines += self._remarks()
        return "\n".join(
            [*lines, *([self.origin + match.get_absolute_url()] if self.origin else [])]
        )

    def _remarks(self) -> list[str]:
        winner, hands = self.replay.winner, self.replay.hands_played
        if self.match.walkover:
            return [_("A walkover")]
        remarks = [] if winner or not self.replay.finished else [_("A draw")]
        if hands:
            remarks.append(ngettext("%(count)s hand", "%(count)s hands", hands) % {"count": hands})
        for line in self.lines:
            if line.outcome in self.rules.celebrated and line.hand.side:
                facts = {
                    "feat": _(self.rules.outcomes[line.outcome]),
                    "side": set_apart(self.sides[line.hand.side]),
                    "number": line.number,
                }
                remarks.append(_("%(feat)s: %(side)s, in hand %(number)s") % facts)
        if (behind := furthest_behind(self._sheet)) >= _WORTH_TELLING:
            remarks.append(_("The winners came back from %(gap)s behind") % {"gap": behind})
        return remarks


def percents(chance_a: float) -> Score:
    """Whole numbers that add up to 100, and never claim certainty."""
    a = min(max(round(100 * chance_a), 1), 99)
    return Score(a, 100 - a)
