from pathlib import Path

import pytest

from tests.deployment.services import Postgres, Redis
from tests.servers import Server


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.deployment)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def laptop(tmp_path):
    """A server of this test's own, on SQLite."""
    with Server(tmp_path / "laptop", DATABASE_URL="") as running:
        yield running
