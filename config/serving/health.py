"""GET /healthz: whether this process can take a hand, and the figures worth watching."""

import secrets

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from config.serving.background import Background
from core.db.transactions import outage_behind, writing
from core.live.relays import relay


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Still 200 without Redis or a worker: scoring goes on, so a load balancer should send it."""
    report: dict[str, object] = {"status": "ok", "database": "up"}
    if settings.REDIS_URL:
        report["redis"] = "up" if relay().connected else "down"
    background = Background.running
    try:
        if background:
            report |= background.readings()
            report["worker"] = "down" if background.lacks_a_worker else "up"
        _try_a_write()
    except (Error, OSError) as error:
        report |= {"status": "down", "database": "down"}
        if outage := outage_behind(error):
            report["detail"] = str(outage)
        return JsonResponse(report, status=503)
    if "down" in report.values():
        report["status"] = "degraded"
    return JsonResponse(report)


def _try_a_write() -> None:
    """It leaves no row behind, but its commit must reach the disk as a hand's does."""
    with writing():
        key = secrets.token_hex(16)
        Session.objects.create(session_key=key, expire_date=timezone.now()).delete()


class ProbeMiddleware(MiddlewareMixin):
    """A load balancer asks by address and over plain HTTP, so answer before checking either."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz(request) if request.path_info == "/healthz" else None
