import pytest

from tests.tournaments.events import DESK, make_night
from tournaments import selectors, services


@pytest.mark.parametrize(
    ("kind", "size", "options", "rounds", "ranks"),
    [
        ("round_robin", 5, {}, 5, [1, 2, 3, 4, 5]),
        ("round_robin", 6, {"groups": 2, "playoff": 4}, 5, [1, 2, 3, 3, 5, 5]),
        ("swiss", 4, {"auto_advance": True, "round_minutes": 30}, 3, [1, 2, 3, 4]),
        ("knockout", 6, {"third_place": True}, 3, [1, 2, 3, 4, 5, 5]),
        ("double_knockout", 4, {}, 4, [1, 2, 3, 4]),
    ],
)
def test_the_better_seed_winning_every_match_gives_these_places(
    club, kind, size, options, rounds, ranks
):
    night = make_night(club, kind, size, **options).play()
    assert night.tournament.current_round == rounds
    assert [row.rank for row in night.standings.rows] == ranks
    assert [night.row(seed).rank for seed in range(1, size + 1)] == ranks
    (finish,) = selectors.final_places(club)
    assert [placing.place for placing in finish.placings] == ranks
    assert finish.placings[0].player_ids == tuple(night.entry(1).player_ids)


def test_a_mixer_seats_partners_opposite_each_other(club):
    night = make_night(club, "mixer", 5).pair()
    table = night.tables[0]
    assert table.match.player_names() == [
        e.name for e in (table.a[0], table.b[0], table.a[1], table.b[1])
    ]
    assert selectors.card_of(night.entry(table.a[0].seed)).partner == table.a[1]
    assert [row.played for row in night.play().standings.rows] == [4] * 5


def test_a_draft_can_be_swapped_published_and_read_back_in_the_history(club):
    night = make_night(club, "swiss", 4).pair(draft=True)
    given = {"tournament": night.tournament, "number": 1, "by": DESK}
    services.swap_entries(one=night.entry(2).pk, other=night.entry(3).pk, **given)
    services.publish_round(**given)
    before = selectors.version_of(night.tournament, live=True)
    night.hand(night.tables[0])
    assert selectors.version_of(night.tournament, live=True) == before + 1
    services.withdraw(entry=night.entry(4), by=DESK)
    chronicle = selectors.Chronicle(night.tournament)
    latest = chronicle.describe(selectors.history_of(night.tournament)[0])["summary"]
    assert latest.replace("\u2068", "").replace("\u2069", "") == (
        "Result entered: Round 1 · Table 2 · Team 3 against Team 4 · Walkover to Team 3"
    )
    services.delete_tournament(tournament=night.tournament, by=DESK)
    assert not club.matches.exists()
