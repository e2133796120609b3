"""The field as a whole: adding to it, importing it, seeding it and checking it in."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.forms.imports import ImportForm
from clubs.spreadsheets import Entries
from core.text.bidi import set_apart
from core.web.forms import form_page
from tournaments import services
from tournaments.forms.desk.entries import DrawForm, NewEntryForm, SeedingForm
from tournaments.models import EntryStatus, Tournament
from tournaments.services.imports import import_entry_table
from tournaments.views.desk import questions
from tournaments.views.desk.actions import action, page
from tournaments.views.desk.entries import LIST


@action(NewEntryForm, then=LIST)
def add(tournament: Tournament, by: Actor, first: str, second: str, name: str) -> str:
    """A team name with one player is more likely a slip than someone who has come alone."""
    entry = services.add_entry(
        tournament=tournament,
        players=[first, second],
        name=name,
        single=not (second or name),
        by=by,
    )
    named = {"name": set_apart(str(entry))}
    if entry.status == EntryStatus.SINGLE:
        return _("Looking for a partner: %(name)s.") % named
    return _("Entered: %(name)s.") % named


@page("POST")
def import_entries(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    form, preview = ImportForm(request), None
    if form.is_valid():
        with form.reading():
            table = form.open(tournament.club, Entries(tournament.entry_size))
            preview = import_entry_table(
                tournament=tournament, table=table, by=by, dry_run=not form.confirmed
            )
            if form.confirmed:
                count = len(preview.new)
                added = ngettext("%(count)s entry added.", "%(count)s entries added.", count)
                messages.success(request, added % {"count": count})
                return redirect(LIST, tournament.public_id)
    context = {"tournament": tournament, "preview": preview}
    return form_page(request, "tournaments/desk/import.html", form, **context)


@action(SeedingForm, then=LIST)
def seed(tournament: Tournament, by: Actor, method: str) -> str:
    services.seed_entries(tournament=tournament, by=by, method=method)
    return _("The seeds are in their new order.")


@action(then=LIST)
def check_in_everyone(tournament: Tournament, by: Actor) -> str:
    services.check_in_everyone(tournament=tournament, by=by)
    return _("Everyone is checked in.")


@action(DrawForm, then=LIST, ask=questions.drawing_teams)
def draw(tournament: Tournament, by: Actor, balanced: bool, singles: list[int]) -> str:
    teams = services.draw_teams(tournament=tournament, by=by, balanced=balanced, singles=singles)
    drawn = ngettext("%(count)s team drawn.", "%(count)s teams drawn.", len(teams))
    return drawn % {"count": len(teams)}
