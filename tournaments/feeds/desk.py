"""The desk's stream: `?page=desk-tables`, `desk-entries` or `desk-history`."""

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Role
from core.errors import NotFound
from core.live.bus import Event
from core.live.feeds import Feed
from core.text.names import whole_number
from tournaments.access import KABOOT, is_organiser, tournament_to_watch
from tournaments.models import Tournament
from tournaments.presenters.desk.state import Desk
from tournaments.selectors import version_of
from tournaments.topics import scores_topic, tournament_topic

_TABS = {"tables": Role.SCORER, "entries": Role.ORGANISER, "history": Role.ORGANISER}


def feed(request: HttpRequest, actor: Actor, tournament: Tournament) -> Feed:
    tab = request.GET["page"].removeprefix("desk-")
    if tab not in _TABS:
        raise NotFound(_("There is no stream at this address."))
    require_role(actor, tournament.club, _TABS[tab])
    organises, number = is_organiser(actor, tournament), whole_number(request.GET.get("number"))
    pk = tournament.pk

    def render() -> Event:
        version = version_of(tournament, live=True)
        fresh = tournament_to_watch(KABOOT, tournament.public_id)
        desk = Desk(fresh, organises, tab, number)
        # Viewers share this rendering, so the desk's script puts in each one's own token.
        context = {"desk": desk, "tournament": fresh, "csrf_token": "unset"}
        with timezone.override(fresh.club.zone):
            return Event(version, render_to_string("tournaments/desk/live.html", context))

    topics = [tournament_topic(pk), *([scores_topic(pk)] if tab == "tables" else [])]
    return Feed.of_html(("desk", pk, organises, tab, number), tournament.club, topics, render)
