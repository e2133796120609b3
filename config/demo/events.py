"""Finished tournaments of every format, three under way, and one to come."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from decimal import Decimal

from clubs.access import Actor
from clubs.models import Club
from config.demo.cards import Deck
from config.demo.nights import GAMES_AT_TABLES, MATCH_LENGTH
from config.demo.people import PLAYERS, TEAMS
from config.demo.sheets import KABOOT, score
from scoring.models import Match, Status
from tournaments import services
from tournaments.models import Pairing, Stage, Tournament
from tournaments.services import Options

# Days ago, the number of entries, and the settings. None falls on the weekly card night.
PAST: list[tuple[int, int, Options]] = [
    (520, 8, {"name": "Founders' Cup", "format": "knockout", "third_place": True}),
    (380, 5, {"name": "دوري الشتاء", "format": "round_robin", "game": GAMES_AT_TABLES[1]}),
    (250, 8, {"name": "Groups Trophy", "format": "round_robin", "groups": 2, "playoff": 4}),
    (
        170,
        6,
        {"name": "كأس الفرصة الثانية", "format": "double_knockout", "game": GAMES_AT_TABLES[2]},
    ),
    (95, 8, {"name": "Change Partners", "format": "mixer", "rounds": 5}),
    (18, 13, {"name": "Club Championship", "format": "swiss", "rounds": 4, "playoff": 4}),
]


def play_past_tournaments(club: Club, deck: Deck, now: datetime) -> None:
    for days_ago, size, options in PAST:
        when = _at_four(now - timedelta(days=days_ago))
        field = deck.sample(PLAYERS if options["format"] == "mixer" else list(TEAMS), size)
        tournament = _open(club, field, {**options, "starts_at": when})
        while tournament.status != Stage.FINISHED:
            for match in _pair(tournament, when):
                score(match, deck)
            when += MATCH_LENGTH
            tournament.refresh_from_db()
        opened = when - timedelta(days=1)
        Tournament.objects.filter(pk=tournament.pk).update(created_at=opened, finished_at=when)
        tournament.history.update(at=when)


def start_tonights(club: Club, deck: Deck, now: datetime, teams: Sequence[str]) -> Tournament:
    """In its third round, with results confirmed, awaited and still being played for."""
    began = now - 2.5 * MATCH_LENGTH
    options: Options = {
        "name": "Tonight's Open",
        "format": "swiss",
        "rounds": 4,
        "playoff": 4,
        "starts_at": began,
        "confirmation": "opponent",
    }
    tournament = _open(club, teams, options)
    for number in range(2):
        for match in _pair(tournament, began + number * MATCH_LENGTH):
            score(match, deck)
    confirmed, awaited, *playing = _pair(tournament, began + 2 * MATCH_LENGTH)
    score(confirmed, deck)
    reporter = tournament.entries.get(name=awaited.name_a)
    score(awaited, deck, by=Actor(keys=frozenset({reporter.key})))
    for match in playing:
        score(match, deck, finish=False)
    services.start_clock(tournament=tournament, minutes=45, by=KABOOT)
    text = "This is a sample: every name and result is made up."
    services.announce(tournament=tournament, text=text, by=KABOOT)
    return tournament


def start_league(club: Club, deck: Deck, now: datetime, teams: Sequence[str]) -> None:
    """Two divisions in their fourth week, with fixtures postponed, overdue and unconfirmed."""
    options: Options = {
        "name": "Winter League",
        "format": "round_robin",
        "schedule": "fixtures",
        "groups": 2,
        "legs": 2,
        "starts_at": _at_four(now - timedelta(days=16)),
        "confirmation": "opponent",
    }
    league = _open(club, teams, options)
    for index, entry in enumerate(league.entries.order_by("seed")):
        services.edit_entry(entry=entry, group=1 + 2 * index // len(teams), by=KABOOT)
    services.pair_round(tournament=league, by=KABOOT)
    past = Pairing.objects.filter(round__tournament=league, round__starts_at__lt=now)
    *played, awaited, _overdue, postponed = past.order_by("round__number", "table")
    for pairing in (*played, awaited):
        matches = Match.objects.filter(pairing=pairing)
        matches.update(played_at=pairing.when)
        reporter = Actor(keys=frozenset({pairing.a.key})) if pairing == awaited else KABOOT
        score(matches.with_players().get(), deck, by=reporter)
    services.schedule_table(
        tournament=league,
        pairing_id=postponed.pk,
        starts_at=_at_four(now + timedelta(days=2)),
        venue="The Imaginary Annex",
        by=KABOOT,
    )


def start_series(club: Club, deck: Deck, now: datetime, teams: Sequence[str]) -> None:
    """Semi-finals of three, each in its second match."""
    began = now - 1.5 * MATCH_LENGTH
    options: Options = {"name": "Masters", "format": "knockout", "best_of": 3, "starts_at": began}
    tournament = _open(club, teams, options)
    for match in _pair(tournament, began):
        score(match, deck)
    second = Match.objects.filter(event=tournament.public_id, status=Status.PLAYING)
    for match in second.with_players().order_by("pk"):
        score(match, deck, finish=False)


def announce_next(club: Club, now: datetime) -> None:
    options: Options = {
        "name": "بطولة النادي المفتوحة",
        "format": "swiss",
        "starts_at": _at_four(now + timedelta(days=16)),
        "registration": True,
        "about": "كأس للفائزين، وشاي للجميع.\nA cup for the winners, and tea for everyone.",
        "fee": Decimal(10),
        "currency": "JD",
        "capacity": 16,
        "check_in": True,
    }
    _open(club, list(TEAMS)[:7], options)


def _at_four(day: datetime) -> datetime:
    return datetime.combine(day.date(), time(16), day.tzinfo)


def _open(club: Club, field: Sequence[str], options: Options) -> Tournament:
    """`field` names teams, or for a mixer, players."""
    settings: Options = {"game": GAMES_AT_TABLES[0], "venue": "The Imaginary Café", **options}
    tournament = services.create_tournament(club=club, by=KABOOT, **settings)
    for name in field:
        team, players = (name, TEAMS[name]) if name in TEAMS else ("", [name])
        services.add_entry(tournament=tournament, name=team, players=players, by=KABOOT)
    return tournament


def _pair(tournament: Tournament, when: datetime) -> list[Match]:
    """Publish the next round as if it were then."""
    paired = services.pair_round(tournament=tournament, by=KABOOT)
    tournament.rounds.filter(pk=paired.pk).update(published_at=when)
    matches = Match.objects.filter(event=tournament.public_id, status=Status.PLAYING)
    matches.update(played_at=when)
    return list(matches.with_players().order_by("pk"))
