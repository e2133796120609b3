"""A club's history, made through the services, and the ratings that it ought to have."""

from datetime import UTC, datetime, timedelta
from random import Random

from clubs.access import Actor
from clubs.spreadsheets import read_results
from rankings.ratings import Ratings, Result
from rankings.services.imports import import_results
from scoring import services
from scoring.protocols import Write
from scoring.rules import HandFacts, Score

DESK = Actor(site_admin=True)
FOUR = ["Rami", "Lina", "Omar", "Dana"]
NAMES = [*FOUR, "Sami", "Nour", "Hala", "Ziad"]
HEADER = "date,a1,a2,b1,b2,score_a,score_b"
ROW = "2024-10-25,Rami,Omar,Lina,Dana,43,-8"
FIRST_NIGHT = datetime(2024, 3, 1, 19, tzinfo=UTC)


def start(club, players=FOUR, *, game="tarneeb", hours=None, **details):
    """`hours` is after the first night began. Without it, the match is played now."""
    when = None if hours is None else FIRST_NIGHT + timedelta(hours=hours)
    details = services.Details(players=players, dealer=0, played_at=when, **details)
    return services.start_match(game=game, details=details, by=DESK, club=club).match


def report(match, totals, winner=None):
    match.refresh_from_db()
    write = Write(DESK, revision=match.revision)
    written = services.report_result(
        match_id=match.public_id, totals=Score(*totals), winner=winner, write=write
    )
    return written.sheet.match


def play(club, players=FOUR, totals=(41, 20), **details):
    return report(start(club, players, **details), totals)


def deal(match, *hands):
    for hand in hands:
        services.record_hand(match_id=match.public_id, hand=HandFacts(*hand), write=Write(DESK))
    return match


def edit(match, **details):
    details = services.Details(**details)
    services.edit_match(match_id=match.public_id, details=details, write=Write(DESK))


def file_of(*rows, header=HEADER):
    return "\n".join([header, *rows])


def random_file(count, seed=1, names=NAMES):
    """Ten matches a day, in which those earlier in `names` tend to win."""
    random, lines = Random(seed), [HEADER]
    for number in range(count):
        four = random.sample(range(len(names)), 4)
        scores = [random.randint(41, 50), random.randint(-20, 40)]
        if random.gauss(sum(four[2:]) - sum(four[:2]), 4) < 0:
            scores.reverse()
        day = (FIRST_NIGHT + timedelta(days=number // 10 - 400)).date()
        lines.append(",".join(map(str, [day, *(names[index] for index in four), *scores])))
    return "\n".join(lines)


def bring_in(club, text, game="tarneeb"):
    return import_results(club=club, game=game, rows=read_results(text).rows, by=DESK)


def expected_ratings(club, game="tarneeb", **filters):
    """Straight from the matches and the engine, with none of the stored ratings' code."""
    ratings = Ratings()
    for match in club.matches.filter(game=game, **filters).order_by("played_at", "pk"):
        a1, b1, a2, b2 = ids = match.player_ids
        unrated = match.deleted_at or match.friendly or match.walkover or match.confirmed is False
        if match.status == "finished" and all(ids) and not unrated:
            totals = tuple(match.totals) if game == "tarneeb" else None
            ratings.apply(Result((a1, a2), (b1, b2), match.winner or None, totals))
    return {player: state.rating for player, state in ratings.players.items()}
