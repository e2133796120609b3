import pytest

from clubs.access import Actor
from tests.tournaments.events import make_night
from tournaments.access import holds_any_card


@pytest.mark.parametrize("others", [0, 299])
def test_a_card_is_found_on_a_keyring_of_any_size(club, others, django_assert_max_num_queries):
    night, elsewhere = make_night(club, size=4), make_night(club, size=4)
    tournament = night.tournament
    tournament.entries.filter(pk=night.entry(2).pk).update(partner_key="a single's")
    ring = {f"key {number}" for number in range(others)}
    for key, held in (
        (night.entry(1).key, True),
        ("a single's", True),
        (elsewhere.entry(1).key, False),
        ("", False),
    ):
        with django_assert_max_num_queries(1):
            assert holds_any_card(Actor(keys=frozenset({*ring, key})), tournament) == held
