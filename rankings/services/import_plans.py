"""What importing a file of results would do, and all that is wrong or odd in it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.selectors.roster import player_ids
from clubs.services.imports import likely_slips
from clubs.spreadsheets import MAX_PLAYERS, Choices, Game, Reading, ResultRow, Table, results_in
from clubs.spreadsheets.names import player_key
from core.errors import Invalid
from core.web.refusals import sentence
from rankings.selectors.duplicates import Correction, played_another_day, sort_rows
from scoring.rules import GAMES, Result, Rules, Score, Side, rules_for
from scoring.services.endings import check_result, out_of_reach
from scoring.services.matches import EARLIEST

MOST_REPLACED = 100
"""Each takes as long as a result typed by hand, and all are in the import's last step."""

_GRACE = timedelta(days=1)
_FURTHEST_AHEAD = timedelta(days=366)
# A name seen once, beside a near twin seen this often, is more likely a slip than a visitor.
_REGULAR = 5


@dataclass(frozen=True)
class ImportPlan:
    """What importing these rows does, or did."""

    rows: list[ResultRow]
    fingerprints: list[str]
    already_here: int
    new_players: list[str]
    warnings: Sequence[Invalid] = ()
    corrections: Sequence[Correction] = ()
    """Every row that could replace a stored score. Those that do not are among `rows`."""
    replaced: Sequence[Correction] = ()
    upload_id: str | None = field(default=None, compare=False)

    @property
    def added(self) -> int:
        return len(self.rows)


def game_to_read(game: str) -> Game:
    rules = GAMES[game]
    others = tuple(name for other in GAMES if other != game for name in _names_of(other))
    return Game(_names_of(game), others, rules.totals_decide, rules.needs_winner, rules.by_seat)


def _names_of(game: str) -> tuple[str, ...]:
    names = [game, *GAMES[game].also_called]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.append(_(GAMES[game].label))
    return tuple(names)


def read_history(club: Club, game: str, table: Table, choices: Choices) -> Reading[ResultRow]:
    named = club.teams.exclude(name="").order_by("-archived")
    rows = named.values_list("name", "first__name", "second__name")
    teams = {player_key(name): (first, second) for name, first, second in rows}
    return results_in(table, choices, game_to_read(game), teams)


def plan_import(*, club: Club, game: str, rows: Sequence[ResultRow], by: Actor) -> ImportPlan:
    return plan_reading(club=club, game=game, reading=Reading(list(rows), []), by=by)


def plan_reading(
    *,
    club: Club,
    game: str,
    reading: Reading[ResultRow],
    by: Actor,
    replace_rows: Container[int] = (),
) -> ImportPlan:
    """Check every row, and write nothing. `replace_rows` may replace a score."""
    require_role(by, club, Role.ORGANISER)
    rules, reading = rules_for(game, club.default_rules.get(game, {})), reading.copy()
    rows = [row for row in reading.rows if reading.attempt(_checked, row, rules, club)]
    players = player_ids(club)

    def player_id(name: str) -> int | None:
        return players.get(player_key(name))

    new, corrections = sort_rows(club, game, rows, player_id)
    replaced = [each for each in corrections if each.row.row in replace_rows]
    gone = {id(each.row) for each in replaced}
    added = [(row, mark) for row, mark in new if id(row) not in gone]
    strangers = _strangers([row for row, _mark in new], players, reading.problems)
    reading.check()
    if len(strangers) > MAX_PLAYERS:
        raise Invalid(_("An import adds at most %(most)s players."), most=MAX_PLAYERS)
    if len(replaced) > MOST_REPLACED:
        raise Invalid(
            _("An import replaces at most %(most)s scores. Undo the earlier import instead."),
            most=MOST_REPLACED,
        )
    reading.warnings.extend(_oddities([row for row, _mark in new], rules, club))
    reading.warnings.extend(_slips(club, rows, strangers))
    reading.warnings.extend(_beside(each) for each in corrections if id(each.row) not in gone)
    for row, day in played_another_day(club, game, [row for row, _mark in added], player_id):
        message = _("Row %(row)s has no date, and the players and scores of a match on %(date)s.")
        reading.warnings.append(Invalid(message, row=row.row, date=day))
    return ImportPlan(
        rows=[row for row, _mark in added],
        fingerprints=[mark for _row, mark in added],
        already_here=len(rows) - len(new),
        new_players=list(strangers),
        warnings=reading.in_order().warnings,
        corrections=corrections,
        replaced=replaced,
    )


def _checked(row: ResultRow, rules: Rules, club: Club) -> ResultRow:
    if not EARLIEST <= row.played_at(club.zone) <= timezone.now() + _FURTHEST_AHEAD:
        raise Invalid(
            _("Row %(row)s: %(date)s is in the future, or before 1900."), row=row.row, date=row.day
        )
    try:
        check_result(rules, Result(Score(row.score_a, row.score_b), row.winner))
    except Invalid as refusal:
        raise Invalid(_("Row %(row)s: %(cause)s"), row=row.row, cause=sentence(refusal)) from None
    return row


def _strangers(
    rows: Sequence[ResultRow], players: dict[str, int], problems: list[Invalid]
) -> dict[str, int]:
    """The names that the club does not know, each with its first row."""
    found: dict[str, tuple[str, int]] = {}
    for row in rows:
        names = (*row.side_a, *row.side_b)
        if len({players.get(key, key) for key in map(player_key, names)}) < len(names):
            message = _("Row %(row)s names one player twice, once by an alias or a former name.")
            problems.append(Invalid(message, row=row.row))
        for name in names:
            if player_key(name) not in players:
                found.setdefault(player_key(name), (name, row.row))
    return dict(found.values())


def _oddities(rows: Sequence[ResultRow], rules: Rules, club: Club) -> Iterator[Invalid]:
    latest = (timezone.now() + _GRACE).astimezone(club.zone).date()
    for above, row in zip([None, *rows], rows, strict=False):
        totals = Score(row.score_a, row.score_b)
        if row.day > latest:
            yield Invalid(_("Row %(row)s: %(date)s is in the future."), row=row.row, date=row.day)
        if row.has_scores and (
            out_of_reach(rules, totals) or _far_short(rules, totals, row.winner)
        ):
            yield Invalid(
                _("Row %(row)s: %(a)s to %(b)s is an odd score for a match to %(target)s."),
                row=row.row,
                a=row.score_a,
                b=row.score_b,
                target=rules.target,
            )
        if above and row.has_scores and rules.scores_points and _facts(above) == _facts(row):
            message = _("Row %(row)s is the same as the one above, and counts as a second match.")
            yield Invalid(message, row=row.row)


def _far_short(rules: Rules, totals: Score, winner: Side | None) -> bool:
    """A club may once have played to a lower target, or ended a match early."""
    best = totals.of(winner) if winner else max(totals)
    return not rules.could_end(Score(2 * best, 2 * min(best, *totals)))


def _facts(row: ResultRow) -> tuple[object, ...]:
    return (row.day, row.clock, row.side_a, row.side_b, row.score_a, row.score_b)


def _slips(club: Club, rows: Sequence[ResultRow], strangers: dict[str, int]) -> Iterator[Invalid]:
    seen = Counter(name for row in rows for name in (*row.side_a, *row.side_b))
    once = {name: row for name, row in strangers.items() if seen[name] == 1}
    yield from likely_slips(club, once, (name for name in strangers if seen[name] >= _REGULAR))
    yield from likely_slips(club, {name: row for name, row in strangers.items() if seen[name] > 1})


def _beside(correction: Correction) -> Invalid:
    return Invalid(
        _(
            "Row %(row)s has the date and players of a match that ended %(a)s to %(b)s. "
            "Unless it replaces that score, it is added as another match."
        ),
        row=correction.row.row,
        a=correction.stored.a,
        b=correction.stored.b,
    )
