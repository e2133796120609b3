from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.errors import NotFound
from scoring.live.feeds import Feed
from tournaments.models import Tournament


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    raise NotFound(_("There is no stream at this address."))
