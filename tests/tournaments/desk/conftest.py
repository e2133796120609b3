import pytest

from tests.tournaments.desk.organiser import Organiser
from tests.tournaments.events import make_night


@pytest.fixture
def organiser(client, club, member):
    account = member(club, "organiser")
    client.force_login(account)
    return account


@pytest.fixture
def desk_for(client, club, organiser):
    """desk_for("swiss", 6, rounds=3) is a signed-in organiser at the desk of a new tournament."""
    return lambda *shape, **options: Organiser(client, make_night(club, *shape, **options))
