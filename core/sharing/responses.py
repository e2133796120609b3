"""A poster's picture as an HTTP answer."""

from collections.abc import Callable
from hashlib import blake2b

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import get_conditional_response

from core.sharing.pictures import png_of, svg_of
from core.sharing.posters import Poster
from core.web.languages import language_asked


def picture_response(request: HttpRequest, poster: Callable[[], Poster]) -> HttpResponse:
    with translation.override(language_asked(request)):
        svg = svg_of(poster())
    etag = f'"{blake2b(svg.encode(), digest_size=12).hexdigest()}"'
    unchanged = get_conditional_response(request, etag)
    response = unchanged or HttpResponse(png_of(svg), content_type="image/png")
    response["ETag"] = etag
    return response
