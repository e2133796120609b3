"""What a page's stream would send now, without a server."""

import html

from django.test import RequestFactory
from django.utils.html import strip_tags

from config.serving.feeds import feed_for


def words_sent(address):
    event = feed_for(RequestFactory().get(address)).render().encode().decode()
    lines = [line[5:] for line in event.splitlines() if line.startswith("data:")]
    return " ".join(html.unescape(strip_tags(" ".join(lines))).split())
