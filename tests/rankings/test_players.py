import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.rankings.history import bring_in, deal, play, random_file, start


@pytest.fixture
def summary(read, player_id):
    return lambda name: read(f"rankings/players/{player_id(name)}/")["summary"]


def test_bids_are_credited_only_where_the_bidder_was_recorded(club, summary):
    deal(
        start(club),
        ("a", 7, 9, None, 0),
        ("a", 8, 6, None, 0),
        ("a", 7, 13, None, 0),
        ("b", 9, 5, None, 1),
        ("b", 7, 7),
        ("a", 10, 13),
    )
    assert summary("Rami")["hands"] == {
        "hands": 6,
        "bids_made": {"count": 2, "hands": 3},
        "bids_by_level": [{"bid": 7, "count": 2, "hands": 2}, {"bid": 8, "count": 0, "hands": 1}],
        "average_bid": {"average": 7.3, "hands": 3},
        "best_bid_made": 7,
        "overtricks": {"average": 4.0, "hands": 2},
        "kaboots": {"count": 1, "hands": 3},
        "side_contracts_made": {"count": 3, "hands": 4},
        "side_kaboots": {"count": 2, "hands": 4},
        "contracts_defeated": {"count": 1, "hands": 2},
        **dict.fromkeys(["hands_won", "average_tricks", "runs_kept", "runs_broken"]),
    }
    partner = summary("Omar")["hands"]
    assert (partner["bids_made"], partner["kaboots"], partner["bids_by_level"]) == (None, None, [])


def test_a_count_of_one_is_a_number(club, summary):
    deal(start(club, rules={"target": 11}), ("a", 7, 12))
    assert repr(summary("Rami")["hands"]["side_contracts_made"]["count"]) == "1"


def test_arbaa_turub_runs(club, summary):
    counts = [22, 15, 20, 19, 25]
    deal(start(club, game="arbaa_turub"), *(("a", None, tricks) for tricks in counts))
    hands = summary("Rami")["hands"]
    assert hands["hands_won"] == {"count": 4, "hands": 5}
    assert hands["average_tricks"] == {"average": 20.2, "hands": 5}
    assert hands["runs_kept"] == {"count": 2, "hands": 3}
    assert hands["runs_broken"] == {"count": 1, "hands": 1}
    assert hands["contracts_defeated"] is None


def test_partners_opponents_and_what_each_match_did(club, summary, read, player_id):
    play(club, ["Rami", "Lina", "Omar", "Dana"], (41, -8), hours=0)
    play(club, ["Lina", "Omar", "Sami", "Rami"], (45, 30), hours=1)
    last = play(club, ["Rami", "Omar", "Lina", "Dana"], (42, 40), hours=2)
    rami = summary("Rami")

    def records(kind):
        return [(one["name"], one["played"], one["won"]) for one in rami[kind]]

    assert records("partners") == [("Omar", 2, 1), ("Lina", 1, 1)]
    assert records("opponents") == [("Lina", 2, 1), ("Dana", 2, 2), ("Sami", 1, 0), ("Omar", 1, 1)]
    latest = rami["latest"]
    assert latest[0]["match"] == last.public_id
    scores = [(one["outcome"], one["scored"], one["conceded"]) for one in latest]
    assert scores == [("w", 42, 40), ("l", 30, 45), ("w", 41, -8)]
    assert 1500 + sum(one["change"] for one in latest) == rami["rating"]
    assert [point["rating"] for point in rami["history"]] == [m["rating"] for m in latest[::-1]]

    path = f"rankings/players/{player_id('Rami')}/"
    assert read(f"{path}matches/?against={player_id('Sami')}")["results"] == [latest[1]]
    assert read(f"{path}matches/?limit=2&offset=2") == {"results": latest[2:], "next": None}
    assert read(f"{path}records/")["opponents"] == rami["opponents"]


def test_no_win_lowers_a_stored_rating_and_no_loss_raises_one(club, read, player_id):
    bring_in(club, random_file(200))
    matches = read(f"rankings/players/{player_id('Omar')}/matches/")["results"]
    assert len(matches) > 80
    assert all(m["change"] >= 0 if m["outcome"] == "w" else m["change"] <= 0 for m in matches)


def test_a_long_career_is_charted_from_its_first_match_to_its_last(club, summary):
    bring_in(club, random_file(200))
    rami = summary("Rami")
    assert len(rami["history"]) == 60
    assert (rami["history"][0]["played"], rami["history"][-1]["played"]) == (1, rami["played"])


@pytest.mark.parametrize("page", ["rankings/", "rankings/teams/", "player/{}/", ""])
def test_a_pages_queries_do_not_grow_with_the_club(club, client, catch_up, player_id, page):
    counts = []
    for size, names in ((40, 5), (200, 14)):
        bring_in(club, random_file(size, names=[f"P{number}" for number in range(names)]))
        catch_up()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/c/{club.slug}/{page.format(player_id('P0'))}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 12
