"""The clock, announcements, and calls from the tables."""

from django.utils.translation import gettext as _

from clubs.access import Actor
from tournaments import services
from tournaments.access import entry_of
from tournaments.forms.desk.room import AnnouncementForm, MinutesForm
from tournaments.models import Tournament
from tournaments.views.desk.actions import action


@action(MinutesForm)
def start_clock(tournament: Tournament, by: Actor, minutes: int | None) -> None:
    services.start_clock(tournament=tournament, by=by, minutes=minutes)


@action()
def pause_clock(tournament: Tournament, by: Actor) -> None:
    services.pause_clock(tournament=tournament, by=by)


@action(MinutesForm)
def add_time(tournament: Tournament, by: Actor, minutes: int | None) -> None:
    services.add_time(tournament=tournament, by=by, minutes=minutes or 0)


@action()
def stop_clock(tournament: Tournament, by: Actor) -> str:
    services.stop_clock(tournament=tournament, by=by)
    return _("This round has no time limit now.")


@action(AnnouncementForm)
def announce(tournament: Tournament, by: Actor, text: str) -> None:
    services.announce(tournament=tournament, text=text, by=by)


@action()
def take_down(tournament: Tournament, by: Actor, pk: int) -> None:
    services.remove_announcement(tournament=tournament, announcement_id=pk, by=by)


@action()
def answer_call(tournament: Tournament, by: Actor, pk: int) -> None:
    services.close_call(entry=entry_of(tournament, pk), by=by)
