from importlib import import_module

from django.apps import AppConfig
from django.core.cache import close_caches
from django.core.signals import request_finished
from django.db import connection

from core.live import bus
from core.live.relays import relay


class KabootConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        # Neither the memory cache nor Redis's has anything to close after a request.
        request_finished.disconnect(close_caches)
        if connection.vendor == "sqlite":
            # It has taken this many since 3.32. Django assumes 999, and splits a large insert.
            connection.features_class.max_query_params = 32_766
        if relay().send not in bus.relays:
            bus.relays.append(relay().send)
            bus.audiences.append(lambda topic: any(relay().viewers_elsewhere()))
