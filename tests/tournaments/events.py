"""Tournaments of any format, played to any point through the services.

night = make_night(club, "swiss", 13, rounds=4, playoff=4).play(2).pair()
night.tournament, night.entry(1), night.tables, night.finish(night.tables[0]), night.play()
"""

from clubs.access import Actor
from core.jobs import snapshots
from scoring import services as scoring
from scoring.protocols import Write
from scoring.rules import HandFacts, Score
from tournaments import selectors, services
from tournaments.models import Stage, Tournament

DESK = Actor(site_admin=True)


def make_night(club, format="swiss", size=8, *, by=DESK, **options):  # noqa: A002
    """Teams are "Team 1" (players "North 1" and "South 1") and so on; a mixer has "Player 1"."""
    options = {"name": "Thursday Cup", "game": "tarneeb", **options}
    tournament = services.create_tournament(club=club, by=by, format=format, **options)
    numbers = range(1, size + 1)
    if format == "mixer":
        lines = ["name", *(f"Player {n}" for n in numbers)]
    else:
        lines = ["team,player 1,player 2", *(f"Team {n},North {n},South {n}" for n in numbers)]
    if size:
        services.import_entries(tournament=tournament, source="\n".join(lines), by=by)
    return Night(tournament, by)


def holder(entry):
    """Someone with nothing but this entry's card."""
    return Actor(keys=frozenset({entry.key}))


class Night:
    """Every property reads the database afresh."""

    def __init__(self, tournament, by=DESK):
        self.id, self.by = tournament.public_id, by

    @property
    def tournament(self):
        return Tournament.objects.select_related("club").get(public_id=self.id)

    def entry(self, seed):
        return self.tournament.entries.get(seed=seed)

    @property
    def round(self):
        return selectors.current_round(self.tournament, insider=True)

    @property
    def tables(self):
        return self.round.tables

    def table_of(self, seed):
        return next((t for t in self.tables if seed in [e.seed for e in t.a + t.b]), None)

    def pair(self, **options):
        services.pair_round(tournament=self.tournament, by=self.by, **options)
        return self

    def finish(self, table, totals=None, **conditions):
        """Enter or correct a result at the desk. By default the better seed wins 41 to 20."""
        totals = totals or ((41, 20) if table.a[0].seed < table.b[0].seed else (20, 41))
        table.match.refresh_from_db(fields=["revision"])
        write = Write(self.by, revision=table.match.revision, **conditions)
        return services.enter_result(
            tournament=self.tournament,
            match_id=table.match.public_id,
            totals=Score(*totals),
            write=write,
        )

    def hand(self, table, side="a", bid=7, tricks=8, by=None):
        hand = HandFacts(side=side, bid=bid, tricks=tricks)
        write = Write(by or self.by)
        return scoring.record_hand(match_id=table.match.public_id, hand=hand, write=write)

    def finish_round(self):
        view = self.round
        while view.waiting_for:
            for table in view.waiting_for:
                self.finish(table)
            view = selectors.round_view(view.round, insider=True)
        return self

    def play(self, rounds=10_000):
        """Finish this many rounds, pairing as needed: by default, all of them."""
        for _ in range(rounds):
            if self.tournament.status == Stage.FINISHED:
                break
            if not (self.round and self.round.waiting_for):
                self.pair()
            self.finish_round()
        return self.catch_up()

    def catch_up(self):
        for pk in snapshots.stale_snapshots().filter(kind="standings").values_list("pk", flat=True):
            snapshots.refresh(pk)
        return self

    @property
    def standings(self):
        return selectors.standings_of(self.catch_up().tournament, insider=True)

    def row(self, seed):
        return next(row for row in self.standings.rows if row.entry.seed == seed)
