import gc
import os
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone
from hypothesis import HealthCheck, settings

from clubs.keys import new_public_id
from clubs.models import Account, Club, Membership
from clubs.services.tokens import issue_token
from core.jobs import snapshots
from tests.api import Api
from tests.servers import Server
from tournaments import tasks

settings.register_profile(
    "kaboot",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("kaboot")


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="add the browser, deployment and slow tests"
    )


def pytest_configure(config):
    """Naming some files or markers asks for all that is in them."""
    named = config.args_source == pytest.Config.ArgsSource.ARGS or config.option.markexpr
    if not (named or config.getoption("--all")):
        config.option.markexpr = "not browser and not deployment and not slow"


def _call(function):
    return function()


# CPython keeps frames in blocks of 16 KB, and maps and unmaps one whenever a call crosses the end
# of the last. That is a sixth of a test that draws templates. A huge frame gets a roomier block.
_call.__code__ = _call.__code__.replace(co_stacksize=2**15)


def pytest_itemcollected(item):
    item.runtest = partial(_call, item.runtest)
    if "server" in item.fixturenames:
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What has been imported stays, so the garbage collector need not keep looking at it."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("KABOOT_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix():
    """Each process has a database of its own already, and a suffix would break SQLite's."""


@pytest.fixture
def api(db):
    return Api()


@pytest.fixture
def club(db):
    return Club.objects.create(slug="cedar-club", name="Cedar Club")


@pytest.fixture
def member(db):
    """member(club, "organiser") is an account with that role, and its API token as `.token`."""

    def make(club, role):
        account = Account.objects.create_user(f"{role}-{new_public_id()[:6]}")
        Membership.objects.create(club=club, account=account, role=role)
        account.token = issue_token(account=account)
        return account

    return make


@pytest.fixture
def catch_up(db):
    """Do the worker's job now. Tests that start a server cover the real one."""

    def refresh_stale_tables():
        while stale := list(snapshots.stale_snapshots().values_list("pk", flat=True)):
            for pk in stale:
                snapshots.refresh(pk)

    return refresh_stale_tables


@pytest.fixture
def later(monkeypatch):
    """later(minutes) moves the server's time on, from a clock that otherwise stands still."""
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(tasks.call_time, "delay", tasks.call_time)

    def move(minutes, *, sweep=True):
        now[0] += timedelta(minutes=minutes)
        if sweep:
            tasks.queue_due()

    return move


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `kaboot serve` for the whole run, with a database of its own."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
