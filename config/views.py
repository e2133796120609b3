"""Health, and the errors that no app answers for."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from clubs.refusals import refusal_page


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return JsonResponse({"detail": "The database cannot be reached."}, status=503)
    return JsonResponse({"status": "ok"})


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, _("There is nothing at this address. Check the link."), 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, _("That request could not be understood."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, _("You are not allowed to do that."), 403)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page had expired, or cookies are off. Go back, reload it and try again.")
    return _error(request, message, 403)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong in Kaboot. Try again in a moment.")
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=500)
    # Without the request, so that nothing here can touch a database that may be the cause.
    return HttpResponse(render_to_string("refusal.html", {"message": message}), status=500)


def _error(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return refusal_page(request, message, status)
