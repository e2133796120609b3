"""Template tags for passing a page on. Every template has these."""

from typing import Any
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.urls import resolve

from core.sharing.links import link_message, whatsapp_url
from core.sharing.posters import Poster, picture_address
from core.web.addresses import absolute_url, qr_code, shareable_url

register = template.Library()
register.simple_tag(shareable_url, name="shareable")
register.simple_tag(whatsapp_url)


@register.inclusion_tag("sharing/link.html")
def share(
    request: HttpRequest, path: str, title: str, hint: str = "", *about: object
) -> dict[str, Any]:
    """A link and its QR code, at an address that other phones can reach.

    A link with a key can be sent, as can one that is `about` something, which heads the message.
    """
    url, private = shareable_url(request, path), "key" in resolve(urlsplit(path).path).kwargs
    message = link_message(url, title, about, private=private)
    return {
        "url": url,
        "qr": qr_code(url, title),
        "title": title,
        "hint": hint,
        "private": private,
        "message": message if private or about else "",
    }


@register.inclusion_tag("sharing/poster.html")
def share_poster(request: HttpRequest, poster: Poster) -> dict[str, Any]:
    return {"poster": poster, "text": poster.text(shareable_url(request, ""))}


@register.inclusion_tag("sharing/preview.html")
def preview_picture(
    request: HttpRequest, path: str, query: str = "", revision: object = None
) -> dict[str, str]:
    """Names the picture under `path` as the one for this page's link previews."""
    return {"picture": absolute_url(request, picture_address(path, query, revision))}
