from contextlib import contextmanager

import pytest
from django.test import Client

from clubs.models import Account
from core.live import bus

PASSWORD = "seven-of-spades"


@pytest.fixture
def account(db):
    return Account.objects.create_user("rami", "rami@example.org", PASSWORD)


@pytest.fixture
def browser_of(db):
    """browser_of(account) is a client that has signed in."""

    def signed_in(account):
        client = Client()
        client.force_login(account)
        return client

    return signed_in


@pytest.fixture
def owner(club, member):
    return member(club, "owner")


@pytest.fixture
def closed_streams(monkeypatch, django_capture_on_commit_callbacks):
    """`with closed_streams() as topics:` collects the streams that were told to close."""

    @contextmanager
    def watch():
        topics = set()
        monkeypatch.setattr(bus, "listeners", [lambda n: n.close and topics.add(n.topic)])
        with django_capture_on_commit_callbacks(execute=True):
            yield topics

    return watch
