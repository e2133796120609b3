"""A browser with no script, as a team uses it."""

import html
import re

from django.test import Client, RequestFactory

from tests.tournaments.events import holder
from tournaments.feeds import tournament_feed
from tournaments.presenters.cards.situation import card_path


def words(markup):
    """What a reader sees of a page, or of an answer that holds one."""
    markup = markup if isinstance(markup, str) else markup.content.decode()
    markup = re.sub(r"<script.*?</script>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def feed_of(entry, by=None, /, **query):
    request = RequestFactory().get("/", {"page": "card", "entry": entry.pk, **query})
    return tournament_feed(request, by or holder(entry), entry.tournament.public_id)


class Phone(Client):
    """It has scanned these entries' codes, and is on the last one's card."""

    def __init__(self, *entries):
        super().__init__()
        for entry in entries:
            self.get(entry.card_url, follow=True)
            self.url = card_path(entry)

    @property
    def card(self):
        answer = self.get(self.url)
        assert answer.status_code == 200
        return words(answer)

    def press(self, action, **body):
        return self.post(f"{self.url}{action}/", body)

    def on(self, table, action, **body):
        return self.press(f"{table.match.public_id}/{action}", **body)

    def sheet(self, table):
        return self.get(f"/m/{table.match.public_id}/score/")
