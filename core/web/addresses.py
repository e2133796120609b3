"""Addresses that other people's phones can reach, and their QR codes."""

import re
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

# Adapters of VPNs, containers and virtual machines, as Linux, macOS and Windows name them.
_NOT_FOR_PHONES = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|veth|virbr|vmnet|vbox|lx[cd]br|podman)"
    r"|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|hyper-v|virtualbox|vmware",
    re.IGNORECASE,
)
_HOME_NETWORKS = ip_network("192.168.0.0/16")


class Listening:
    """`kaboot serve` says here which address it listens on."""

    host = "0.0.0.0"


def local_network_addresses() -> list[str]:
    """Where other devices may reach this server, with the likeliest for a phone first."""
    listening = ip_address(Listening.host)
    if not listening.is_unspecified:
        return [] if listening.is_loopback else [Listening.host]
    found = []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.is_loopback or address.is_link_local or address.version > listening.version:
                continue
            point_to_point = address.version == 4 and each.network_prefix > 30
            unlikeliness = (
                point_to_point or bool(_NOT_FOR_PHONES.search(adapter.nice_name)),
                address.version,
                not address.is_private,
                address not in _HOME_NETWORKS,
            )
            found.append((unlikeliness, str(address)))
    return [address for _unlikeliness, address in sorted(found)]


def local_network_address() -> str | None:
    return next(iter(local_network_addresses()), None)


def authority(host: str, port: int | None) -> str:
    bracketed = f"[{host}]" if ":" in host else host
    return f"{bracketed}:{port}" if port else bracketed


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
    return url._replace(netloc=authority(address, url.port)).geturl()


def qr_code(url: str, title: str) -> SafeString:
    """An inline SVG, black on white in either theme so that every camera reads it."""
    code = segno.make_qr(url, error="m")
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", title=title, svgclass="qr"))
