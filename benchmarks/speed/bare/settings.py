"""Kaboot's server, thread pools and database, with no middleware and none of its views."""

from config.settings import *  # noqa: F403

MIDDLEWARE: list[str] = []
ROOT_URLCONF = "benchmarks.speed.bare.views"
