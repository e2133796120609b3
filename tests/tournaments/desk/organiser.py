"""Someone who uses the desk through its plain forms."""

import html
import re

from django.urls import reverse
from django.utils.html import strip_tags

from tests.markup import flat
from tournaments.presenters.desk.rows import score_row

BY_SCRIPT = {"HX-Request": "true"}


def words(response):
    return " ".join(html.unescape(strip_tags(response.text.replace("><", "> <"))).split())


def can_press(response, label):
    button = re.search(rf"<button([^>]*)>{label}</button>", flat(response.text))
    return button is not None and " disabled" not in button[1]


class Organiser:
    def __init__(self, client, night):
        self.client, self.night = client, night

    def url(self, name, *parts):
        return reverse(name, args=[self.night.id, *parts])

    def open(self, name="desk", *parts):
        return self.client.get(self.url(name, *parts))

    def press(self, name, /, *parts, headers=None, **data):
        return self.client.post(self.url(name, *parts), data, follow=True, headers=headers)

    def at_table(self, name, table, **data):
        """Send a form of `table`, as the page had it when `table` was read."""
        row = score_row(table)
        seen = {"sides": row.sides, "revision": row.revision}
        return self.press(name, table.pairing.pk, **seen | data)

    def score(self, table, a, b, **data):
        return self.at_table("desk-table", table, a=a, b=b, **data)
