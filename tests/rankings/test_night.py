from scoring import services
from scoring.protocols import Write
from tests.rankings.history import DESK, FOUR, edit, play, start
from tests.tournaments.events import make_night


def rows(table):
    columns = ("rank", "name", "played", "won", "difference")
    return [tuple(row[column] for column in columns) for row in table["rows"]]


def test_wins_come_first_then_the_difference(club, read):
    play(club, ["Rami", "Lina", "Omar", "Dana"], (41, 20), hours=0)
    play(club, ["Rami", "Omar", "Lina", "Dana"], (45, 40), hours=1)
    assert rows(read("night/")) == [
        (1, "Rami", 2, 2, 26),
        (2, "Omar", 2, 1, 16),
        (3, "Lina", 2, 1, -16),
        (4, "Dana", 2, 0, -26),
    ]


def test_a_break_of_six_hours_begins_a_new_night(club, read):
    play(club, hours=0), play(club, hours=5.9)
    last = play(club, hours=11.8)
    assert rows(read("night/"))[:2] == [(1, "Rami", 3, 3, 63), (1, "Omar", 3, 3, 63)]
    edit(last, played_at=last.played_at.replace(hour=last.played_at.hour + 1))
    assert rows(read("night/"))[0] == (1, "Rami", 1, 1, 21)


def test_friendly_matches_count_but_not_deleted_ones_or_walkovers(club, read):
    play(club, ["Rami", None, None, None], friendly=True)
    services.delete_match(match_id=play(club).public_id, write=Write(DESK))
    services.report_walkover(match_id=start(club).public_id, winner="b", write=Write(DESK))
    assert rows(read("night/")) == [(1, "Rami", 1, 1, 21)]


def test_the_table_is_stale_until_the_worker_catches_up(api, club, read):
    play(club)
    assert api.get(f"clubs/{club.slug}/night/").json() == {"current": False, "rows": []}
    assert read("night/")["current"] is True


def test_a_groups_address_leads_to_its_night(api, client, catch_up):
    match = api.post("matches/", {"game": "tarneeb", "players": FOUR}).json()
    page = client.get(f"/c/{match['club']}/", follow=True)
    assert page.redirect_chain == [(f"/c/{match['club']}/night/", 302)]
    assert "Rami &amp; Omar" in page.text
    assert match["host_key"] not in page.text


def test_a_tournaments_first_round_begins_a_new_night(club, read):
    play(club, hours=0)
    assert len(rows(read("night/"))) == 4
    make_night(club, size=4).pair()
    assert rows(read("night/")) == []
