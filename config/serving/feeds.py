"""From a request for a stream to its feed: what the middleware and the URLs do for a page."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework.exceptions import AuthenticationFailed

from clubs.access import Actor, actor_before_middleware
from clubs.api.authentication import bearer_of
from config.serving.security.hosts import check_host
from core.errors import Forbidden, NotFound
from core.live.feeds import Feed
from core.web.languages import language_asked


def feed_for(request: HttpRequest) -> Feed:
    check_host(request)
    with translation.override(language_asked(request)):
        try:
            view, args, kwargs = resolve(request.path_info, settings.LIVE_URLCONF)
        except Resolver404:
            raise NotFound(_("There is no stream at this address.")) from None
        feed: Feed = view(request, _actor(request), *args, **kwargs)
        return feed


def _actor(request: HttpRequest) -> Actor:
    """A program sends a header; a page's EventSource can only send its cookies."""
    try:
        if bearer := bearer_of(request):
            return bearer
    except AuthenticationFailed as error:
        raise Forbidden(str(error)) from error
    return actor_before_middleware(request)
