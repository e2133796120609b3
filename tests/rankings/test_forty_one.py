"""41 in a club's ratings, statistics and spreadsheets."""

import csv
import io

from clubs.models import Club
from scoring import services
from scoring.protocols import Write
from scoring.rules import HandFacts
from tests.rankings.history import DESK, report, start

HANDS = [
    HandFacts(adjust=(10, 0, 0, -4), note="From paper"),
    HandFacts(bids=(2, 2, 2, 2), thrown_in=True),
    HandFacts(bids=(7, 2, 2, 2), made=(True, True, False, True)),
    HandFacts(bids=(8, 1, 2, 1), made=(False, True, True, True)),
    HandFacts(bids=(9, 1, 1, 1), made=(False, True, True, True)),
]


def played(club):
    match = start(club, game="forty_one", hours=0)
    for hand in HANDS:
        services.record_hand(match_id=match.public_id, hand=hand, write=Write(DESK))
    services.end_match(match_id=match.public_id, write=Write(DESK))


def ratings(api, club):
    rows = api.get(f"clubs/{club.slug}/rankings/?game=forty_one").json()["rows"]
    return {row["name"]: row["rating"] for row in rows}


def test_ratings_go_by_the_winner_alone(api, club, catch_up):
    other = Club.objects.create(slug="pine-club", name="Pine Club")
    report(start(club, game="forty_one"), (42, 70), "a")
    report(start(other, game="forty_one"), (80, -20), "a")
    catch_up()
    assert ratings(api, club) == ratings(api, other)
    assert ratings(api, club)["Rami"] > ratings(api, club)["Lina"]


def test_an_export_is_imported_with_its_winners(api, club, member, catch_up):
    report(start(club, game="forty_one", hours=0), (42, 70), "a")
    report(start(club, game="forty_one", hours=1), (50, 30), "a")
    other = Club.objects.create(slug="pine-club", name="Pine Club")
    exported = api.get(f"clubs/{club.slug}/results.csv?game=forty_one").content
    path = f"/api/v1/clubs/{other.slug}/results/import/?game=forty_one"
    client = api.using(member(other, "organiser").token).client
    assert client.post(path, exported, content_type="text/csv").json()["added"] == 2
    catch_up()
    assert list(other.matches.values_list("winner", flat=True)) == ["a", "a"]
    assert ratings(api, other) == ratings(api, club)


def test_each_player_has_the_figures_of_their_own_played_bids(club, read, player_id):
    played(club)
    hands = read(f"rankings/players/{player_id('Rami')}/?game=forty_one")["summary"]["hands"]
    assert hands["bids_made"] == {"count": 1, "hands": 3}
    assert hands["average_bid"] == {"average": 8.0, "hands": 3}
    assert (hands["best_bid_made"], hands["overtricks"]) == (7, None)


def test_hands_are_exported_by_player(api, club):
    played(club)
    text = api.get(f"clubs/{club.slug}/hands.csv?game=forty_one").content.decode("utf-8-sig")
    columns = ("outcome", "note", "bid_a2", "points_a2", "total_a1", "total_b2")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(text))][:3] == [
        ["adjusted", "From paper", "", "0", "10", "-4"],
        ["thrown_in", "", "2", "0", "10", "-4"],
        ["played", "", "2", "-2", "24", "-2"],
    ]
