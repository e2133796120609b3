"""No query count grows with the field."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Club
from core.jobs import snapshots
from scoring import services as scoring
from scoring.models import Match
from scoring.protocols import Write
from scoring.rules import HandFacts
from tests.api import Api
from tests.tournaments.events import DESK, holder, make_night
from tournaments import selectors, services
from tournaments.computed import STANDINGS


def count(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def counts_for(size):
    club = Club.objects.create(slug=f"club-{size}", host_key=f"host{size}")
    night = make_night(club, "swiss", 0, rounds=3, playoff=2)
    run = {"tournament": night.tournament, "by": DESK}
    source = "\n".join(f"North {n} & South {n}" for n in range(size))
    found = {
        "import": count(lambda: services.import_entries(source=source, **run)),
        "pair": count(lambda: services.pair_round(**run)),
        "take back": count(lambda: services.take_back_round(number=1, **run)),
        "draft": count(lambda: services.pair_round(draft=True, **run)),
        "publish": count(lambda: services.publish_round(number=1, **run)),
    }
    first, *_others = night.tables
    matches = Match.objects.kept().filter(event=night.id).exclude(pk=first.match.pk)
    matches.update(status="finished", winner="a", total_a=41, confirmed=True)
    found["last result"] = count(lambda: night.finish(first))
    found["pair again"] = count(lambda: services.pair_round(**run))
    snapshot = STANDINGS.read(night.tournament.pk)
    found["recompute"] = count(lambda: snapshots.refresh(snapshot.pk))
    found["version"] = count(lambda: selectors.version_of(run["tournament"], live=True))
    entry, api = night.entry(1).pk, Api(club.host_key)
    for path in ("", "entries/", "rounds/", "rounds/2/", "standings/", "crosstable/", "history/"):
        found[f"GET {path}"] = count(lambda path=path: api.get(f"tournaments/{night.id}/{path}"))
    found["standings again"] = count(lambda: api.get(f"tournaments/{night.id}/standings/"))
    found["card"] = count(lambda: api.get(f"tournaments/{night.id}/entries/{entry}/card/"))
    return found


def test_a_field_of_257_takes_the_queries_of_a_field_of_5(db):
    small = counts_for(5)
    # Django deletes rows that others refer to a hundred at a time, and there are 128 tables.
    assert counts_for(257) == small | {"take back": small["take back"] + 1}
    # Three for the standings. The page cache reads the cards, and the version before and after.
    assert (small["version"], small["recompute"], small["GET standings/"]) == (1, 12, 6)
    assert small["standings again"] == 1


def test_a_hand_in_play_costs_one_query_more_than_outside_a_tournament(club):
    night = make_night(club, "swiss", 4, round_minutes=30).pair()
    details = scoring.Details(players=["A", "B", "C", "D"])
    friendly = scoring.start_match(game="tarneeb", details=details, by=DESK, club=club).match
    hand = HandFacts(side="a", bid=7, tricks=8)

    def cost(match, by):
        return count(
            lambda: scoring.record_hand(match_id=match.public_id, hand=hand, write=Write(by))
        )

    table, card = night.table_of(1), holder(night.entry(1))
    revision = night.tournament.revision
    assert cost(table.match, card) == cost(friendly, holder(friendly)) + 1
    assert night.tournament.revision == revision
