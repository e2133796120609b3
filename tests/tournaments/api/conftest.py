import pytest

from tests.tournaments.api.program import Program
from tests.tournaments.events import make_night


@pytest.fixture
def desk(api, club, member):
    return api.using(member(club, "organiser").token)


@pytest.fixture
def cup(club, desk):
    """cup("swiss", 6, rounds=3) is a tournament with its entries, run through the API."""
    return lambda *args, **options: Program(make_night(club, *args, **options), desk)
