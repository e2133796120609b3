"""The names that Kaboot answers to.

A laptop's address changes from one hall to the next, which ALLOWED_HOSTS cannot express. So with
no public URL, a host is ours if nobody on the internet could own it: that is what stops another
site from pointing its own name at the laptop, or from having its name put in a link.
"""

from functools import lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.serving.errors import bare_error
from core.errors import Invalid


def check_host(request: HttpRequest) -> None:
    if not _is_ours(request):
        raise Invalid(
            _(
                "Kaboot does not answer to this name. Use the address that it printed on "
                "starting, or add the name to KABOOT_ALLOWED_HOSTS."
            )
        )


class HostMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            check_host(request)
        except Invalid as refusal:
            return bare_error(request, str(refusal), refusal.status)
        return None


def _is_ours(request: HttpRequest) -> bool:
    try:
        host, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    if settings.PUBLIC_URL or validate_host(host, settings.LOCAL_HOSTS):
        return True
    return _is_near(host, request.META.get("SERVER_NAME"))


@lru_cache(64)
def _is_near(host: str, own_address: str | None) -> bool:
    """Whether it is a private address, or the one that the request came to."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return False
    return not address.is_global or str(address) == own_address
