from importlib import import_module

from django.apps import AppConfig


class KabootConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import_module("config.celery")
