"""Reading the public pages as a visitor would."""

import html
import re

from django.test import Client, RequestFactory

from clubs.access import Actor
from tournaments.feeds import tournament_feed


def get(night, path="", client=None, **headers):
    return (client or Client()).get(f"/t/{night.id}/{path}", headers=headers)


def source(night, path="", client=None):
    response = get(night, path, client)
    assert response.status_code == 200
    return response.text


def words(markup):
    """The text, with single spaces between its elements."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def read(night, path="", client=None):
    return words(source(night, path, client))


def signed_in(account):
    client = Client()
    client.force_login(account)
    return client


def stream(night, query, actor=None):
    return tournament_feed(RequestFactory().get(f"/?{query}"), actor or Actor(), night.id)
