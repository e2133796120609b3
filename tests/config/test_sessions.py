"""Kaboot reads sessions with a statement of its own, and must agree with Django about them."""

import pytest
from django.contrib.sessions.backends import db

from config.serving.sessions import SessionStore

pytestmark = pytest.mark.django_db


def stored(seconds):
    session = db.SessionStore()
    session["keys"] = ["card"]
    session.set_expiry(seconds)
    session.save()
    return session.session_key


def test_it_reads_what_django_stored():
    key = stored(60)
    session = SessionStore(key)
    assert (session["keys"], session.session_key) == (["card"], key)


def test_an_expired_session_is_empty_and_its_key_is_not_used_again():
    session = SessionStore(stored(-1))
    assert (dict(session.items()), session.session_key) == ({}, None)


@pytest.mark.parametrize("key", ["never-given-out", "nothing\0at-all", "half-a-\ud800-letter"])
def test_a_made_up_key_is_not_adopted(key):
    session = SessionStore(key)
    assert (dict(session.items()), session.session_key) == ({}, None)
