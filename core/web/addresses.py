"""Addresses that other people's phones can reach, and their QR codes."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe


def local_network_address() -> str | None:
    """This machine's address on its own network, if it is on one."""
    # Connecting a UDP socket sends nothing: it only asks the system which address it would use.
    # The broadcast address finds the network even on a hotspot with no way out to the internet.
    for destination in ("192.0.2.1", "255.255.255.255"):
        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            probe.connect((destination, 9))
            if not is_this_machine(address := str(probe.getsockname()[0])):
                return address
    with suppress(OSError):
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
        return next((found for found in addresses if not is_this_machine(found)), None)
    return None


def is_this_machine(host: str) -> bool:
    """Whether the name means "here" to whoever uses it, and so is of no use to another phone."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def absolute_url(request: HttpRequest, path: str) -> str:
    """The address of a path for the program or browser that is asking."""
    return (settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}") + path


def command_url(path: str) -> str:
    """For a command to print. It cannot know the server's port, so it assumes the usual one."""
    return (settings.PUBLIC_URL or "http://localhost:8000") + path


def shareable_url(request: HttpRequest, path: str) -> str:
    """The address of a path for someone else's phone, even when the host opened localhost."""
    url = urlsplit(absolute_url(request, path))
    if settings.PUBLIC_URL or not is_this_machine(url.hostname or ""):
        return url.geturl()
    address = local_network_address()
    if address is None:
        return url.geturl()
    return url._replace(netloc=f"{address}:{url.port}" if url.port else address).geturl()


def qr_code(url: str, title: str) -> SafeString:
    """An inline SVG, black on white in either theme so that every camera reads it."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))
