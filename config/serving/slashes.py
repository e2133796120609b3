"""Sending a request that lacks its trailing slash on to the address that has it."""

from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class SlashMiddleware(CommonMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """After a 301, a client would turn its write into a GET, and take the 200 for success."""
        answer = super().process_response(request, response)
        redirected = answer is not response and isinstance(answer, HttpResponsePermanentRedirect)
        if redirected and request.method not in ("GET", "HEAD"):
            answer.status_code = 308
        return answer
