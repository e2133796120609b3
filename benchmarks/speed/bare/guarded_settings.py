"""The bare views behind Kaboot's middleware, to show how much of the cost is that."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.speed.bare.views"
