"""What the public pages cost: `python -m benchmarks.public_pages`.

Each is compared with a view that returns a constant, in CPU time through the same WSGI handler and
middleware. A server adds the same to both, so over HTTP the shares are higher. Exits with 1 if the
standings fall short.
"""

import gzip
import os
import sys
import tempfile
from collections.abc import Callable
from time import process_time

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import path

LEAST_SHARE = 0.6
REPEATS = 40


def milliseconds(calls: int, *runs: Callable[[], object]) -> list[float]:
    """Best CPU time of each, taking turns so that a busy moment hits them alike."""
    best = [float("inf")] * len(runs)
    for _ in range(REPEATS):
        for index, run in enumerate(runs):
            began = process_time()
            for _ in range(calls):
                run()
            best[index] = min(best[index], (process_time() - began) * 1000 / calls)
    return best


def browser(address: str) -> Callable[[], bytes]:
    application = get_wsgi_application()
    headers = {"host": "localhost", "accept-encoding": "gzip", "accept-language": "en"}
    environ = RequestFactory().get(address, headers=headers).environ

    def fetch() -> bytes:
        response = application(dict(environ), lambda *status: None)
        assert response.status_code == 200
        response.close()
        return response.content

    return fetch


def measure() -> bool:
    from clubs.access import Actor
    from clubs.models import Club
    from config.urls import urlpatterns
    from tests.tournaments.events import make_night
    from tournaments.feeds import tournament_feed

    urlpatterns.insert(0, path("constant/", lambda request: HttpResponse("ok")))
    club = Club.objects.create(slug="club", name="Club")

    night = make_night(club, "swiss", 64).play(3)
    standings = browser(f"/t/{night.id}/")
    bare, page = milliseconds(50, browser("/constant/"), standings)
    print(f"A constant view: {bare:.3f} ms")
    print(f"Standings of 64: {page:.3f} ms, {len(standings())} bytes, {bare / page:.2f} the rate")

    night = make_night(club, "swiss", 256).pair()
    for table in night.tables:
        night.hand(table)
    for name in ("pairings", "projector"):
        feed = tournament_feed(RequestFactory().get(f"/?page={name}"), Actor(), night.id)
        update, whole = milliseconds(1, feed.render, browser(f"/t/{night.id}/{name}/?afresh"))
        size = len(gzip.compress(feed.render().encode()))
        print(f"A hand on the {name}, 128 tables: {update:.1f} ms, {size} bytes, ", end="")
        print(f"{update / whole:.2f} the time of drawing the page")
    return bare / page >= LEAST_SHARE


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KABOOT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        call_command("migrate", verbosity=0)
        return 0 if measure() else 1


if __name__ == "__main__":
    sys.exit(main())
