from importlib import import_module

from django.apps import AppConfig

from core.live import bus
from core.live.relays import relay


class KabootConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
        if relay().send not in bus.relays:
            bus.relays.append(relay().send)
            bus.audiences.append(lambda topic: relay().carries_events)
