"""For an ASGI server of your own. `kaboot serve` needs none."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

from config.serving.router import Router  # noqa: E402

application = Router()
