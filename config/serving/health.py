"""GET /healthz: whether this process can take a hand, and the figures worth watching."""

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from config.serving.background import Background
from core.live.relays import relay


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Still 200 without Redis: scoring goes on, so a load balancer should keep sending it."""
    report: dict[str, object] = {"status": "ok", "database": "up"}
    if settings.REDIS_URL:
        report["redis"] = "up" if relay().connected else "down"
        report["status"] = "ok" if relay().connected else "degraded"
    if Background.running:
        report |= Background.running.readings()
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return JsonResponse(report | {"status": "down", "database": "down"}, status=503)
    return JsonResponse(report)


class ProbeMiddleware(MiddlewareMixin):
    """A load balancer asks by address and over plain HTTP, so answer before checking either."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        return healthz(request) if request.path_info == "/healthz" else None
