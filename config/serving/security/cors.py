"""Other sites' scripts may read the API and the streams. They may not write, or use cookies."""

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest


class ReadingCorsMiddleware(CorsMiddleware):
    """A browser lets a POST through whatever `CORS_ALLOW_METHODS` says, so it gets no headers."""

    def is_enabled(self, request: HttpRequest) -> bool:
        method = request.method
        if method == "OPTIONS":
            method = request.META.get("HTTP_ACCESS_CONTROL_REQUEST_METHOD")
        return method in ("GET", "HEAD") and request.path_info.startswith(("/api/v1/", "/live/"))
