"""The errors that no app answers for: JSON in the API, and a page anywhere else."""

import logging
import sys

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from core.db.transactions import Unavailable, outage_behind
from core.web.htmx import wants_fragment
from core.web.refusals import refusal_page, sentence
from core.web.unsent import offer_again, unsent_form

logger = logging.getLogger(__name__)


def error(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return refusal_page(request, message, status)


def bare_error(request: HttpRequest, message: str, status: int) -> HttpResponse:
    """Rendered without the request, so it needs no session and no database."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    template = "refusal.html#notice" if wants_fragment(request) else "refusal.html"
    return HttpResponse(render_to_string(template, {"message": message}), status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, _("There is nothing at this address. Check the link."), 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django blames the request when it cannot save a session, whatever the cause.
    if outage := outage_behind(exception):
        return _unavailable(request, outage)
    if isinstance(exception, TooManyFieldsSent):
        message = _("That form has too many fields. The limit is %(fields)s.")
        return error(request, message % {"fields": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}, 400)
    return error(request, _("That request could not be understood."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(request, _("You are not allowed to do that."), 403)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if (sent := unsent_form(request)) is not None and not wants_fragment(request):
        response = offer_again(request, _("That page had expired, or cookies are off."), sent)
        response.status_code = 403
        return response
    message = _("That page had expired, or cookies are off. Go back, reload it and try again.")
    return error(request, message, 403)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := outage_behind(sys.exception()):
        return _unavailable(request, outage)
    return bare_error(request, _("Something went wrong in Kaboot. Try again in a moment."), 500)


class OutageMiddleware(MiddlewareMixin):
    """One line in the log for an outage, where `server_error` would leave a traceback."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if outage := outage_behind(exception):
            logger.error("Could not use the database: %s", exception)
            return _unavailable(request, outage)
        return None


def _unavailable(request: HttpRequest, outage: Unavailable) -> HttpResponse:
    response = bare_error(request, sentence(outage), outage.status)
    response["Retry-After"] = 2
    return response
