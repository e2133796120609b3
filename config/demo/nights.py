"""Two years of weekly card nights, and tonight's."""

from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta
from itertools import cycle, islice

from clubs.models import Club
from clubs.spreadsheets import ResultRow
from config.demo.cards import Deck
from config.demo.people import TEAMS
from config.demo.sheets import KABOOT, score
from rankings.services.imports import import_results
from scoring.rules import GAMES, SEATS, Terms, rules_for
from scoring.services import Details, start_match

WEEKS = 104
WEEKS_HAND_BY_HAND = 26
"""Before these, the club kept only final scores, in a spreadsheet."""
GAMES_AT_TABLES = tuple(islice(cycle(GAMES), 3))
MATCH_LENGTH = timedelta(minutes=50)

Sitting = tuple[datetime, str, list[str]]


def play_past_nights(club: Club, deck: Deck, now: datetime) -> None:
    kept_on_paper: dict[str, list[ResultRow]] = {game: [] for game in GAMES_AT_TABLES}
    for weeks_ago in range(WEEKS, WEEKS_HAND_BY_HAND, -1):
        for sitting in _night(deck, now, weeks_ago):
            rows = kept_on_paper[sitting[1]]
            rows.append(_final_score(deck, sitting, row=len(rows) + 1))
    for game, rows in kept_on_paper.items():
        import_results(club=club, game=game, rows=rows, by=KABOOT)
    for weeks_ago in range(WEEKS_HAND_BY_HAND, 0, -1):
        for sitting in _night(deck, now, weeks_ago):
            _play(club, deck, sitting)


def play_tonight(club: Club, deck: Deck, now: datetime, teams: Sequence[str]) -> None:
    """Each table has finished two matches, and is in the middle of a third."""
    for table, game in enumerate(GAMES_AT_TABLES[::2]):
        seated = _seats(*teams[2 * table : 2 * table + 2])
        for to_go in (2, 1, 0):
            began = now - (to_go + 0.5) * MATCH_LENGTH
            _play(club, deck, (began, game, seated), finish=bool(to_go))
            seated = _swap_partners(seated)


def _night(deck: Deck, now: datetime, weeks_ago: int) -> Iterator[Sitting]:
    evening = datetime.combine((now - timedelta(weeks=weeks_ago)).date(), time(20), now.tzinfo)
    present = deck.sample(list(TEAMS), 2 * len(GAMES_AT_TABLES))
    for table, game in enumerate(GAMES_AT_TABLES):
        seated = _seats(*present[2 * table : 2 * table + 2])
        yield evening, game, seated
        yield evening + MATCH_LENGTH, game, _swap_partners(seated)


def _seats(team_a: str, team_b: str) -> list[str]:
    return [name for pair in zip(TEAMS[team_a], TEAMS[team_b], strict=True) for name in pair]


def _swap_partners(seated: list[str]) -> list[str]:
    return [seated[0], seated[3], seated[1], seated[2]]


def _final_score(deck: Deck, sitting: Sitting, *, row: int) -> ResultRow:
    when, game, (a1, b1, a2, b2) = sitting
    played = deck.play(rules_for(game), Terms(first_dealer=0), sitting[2])
    return ResultRow(
        row, when.date(), when.time(), (a1, a2), (b1, b2), *played.totals, played.winner
    )


def _play(club: Club, deck: Deck, sitting: Sitting, *, finish: bool = True) -> None:
    when, game, seated = sitting
    details = Details(players=seated, dealer=deck.choice(SEATS), played_at=when)
    score(start_match(game=game, details=details, by=KABOOT, club=club).match, deck, finish=finish)
