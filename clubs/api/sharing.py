"""The text and the picture that a page's Share button sends, for a bot to send."""

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers as s

from clubs.api.base import ApiView
from clubs.api.files import DownloadView
from clubs.views.sharing import PosterSource
from core.api.operations import operation
from core.api.shapes import Shape
from core.sharing.posters import Poster
from core.sharing.responses import picture_response


class ShareSerializer(Shape):
    text = s.CharField(help_text="For a chat, in the language asked for. It ends with `url`.")
    url = s.CharField(help_text="The page. It carries no key.")
    picture = s.CharField(help_text="A PNG, for those who may read the page.")

    def read_text(self, poster: Poster) -> str:
        return poster.text(self.origin)

    def read_url(self, poster: Poster) -> str:
        return self.origin + poster.address

    def read_picture(self, poster: Poster) -> str:
        return self.origin + poster.picture_address


def sharing_routes(source: PosterSource, query: type[Shape] | None = None) -> list[URLPattern]:
    class ShareView(ApiView):
        @operation(query=query, answer=ShareSerializer)
        def get(self) -> Poster:
            """A short text for a chat, with hidden players under their aliases."""
            return source(self.request, self.actor, **self.kwargs)

    class PictureView(DownloadView):
        @operation(query=query, also={(200, "image/png"): OpenApiTypes.BINARY})
        def get(self) -> HttpResponse:
            """A picture of 1200 by 630, with hidden players under their aliases."""
            request = self.request
            return picture_response(request, lambda: source(request, self.actor, **self.kwargs))

    return [path("share/", ShareView.as_view()), path("picture.png", PictureView.as_view())]
