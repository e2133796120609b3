"""One entry: its details, its card, and what can happen to it on the night."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from clubs.access import Actor
from core.text.bidi import set_apart
from core.web.addresses import shareable_url
from core.web.editing import edit_form, editing
from core.web.forms import form_page
from core.web.htmx import HtmxRequest
from core.web.refusals import refusals_on
from tournaments import services
from tournaments.access import entry_of
from tournaments.forms.desk.entries import EntryForm, PenaltyForm, SkipForm, SubstituteForm
from tournaments.forms.desk.fields import VoidingForm
from tournaments.models import FIELD, Entry, Stage, Tournament
from tournaments.pairing import league_is_over
from tournaments.presenters.cards.messages import card_messages
from tournaments.selectors.entries import has_taken_part, walkovers_for_leaving
from tournaments.selectors.events import load_event
from tournaments.views.desk import questions
from tournaments.views.desk.actions import action, done, page

LIST = "desk-entries"


@page()
def details(request: HttpRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    entry, event = entry_of(tournament, pk), load_event(tournament)
    form = edit_form(lambda data: EntryForm(data, entry=entry))
    skip_form = SkipForm(initial={"number": tournament.published_rounds + 1})
    if not tournament.settings.has_half_byes:
        del skip_form.fields["half_bye"]
    context = {
        "tournament": tournament,
        "entry": entry,
        "in_field": entry.status in FIELD,
        "has_played": has_taken_part(entry),
        "can_skip": not (tournament.has_fixtures or league_is_over(event)),
        "can_check_in": tournament.status == Stage.OPEN or not league_is_over(event),
        "skips": entry.skips.filter(number__gt=tournament.published_rounds).order_by("number"),
        "form": form,
        "skip_form": skip_form,
        "penalty_form": PenaltyForm(),
    }
    return render(request, "tournaments/desk/entry.html", context)


@require_POST
@page("POST")
def edit(request: HtmxRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    def draw(data: QueryDict | None) -> EntryForm:
        return EntryForm(data, entry=entry_of(tournament, pk))

    with editing(request, draw, lock=tournament) as form:
        if form.is_valid():
            with refusals_on(form):
                services.edit_entry(entry=form.entry, by=by, **form.cleaned_data)
                return done(request, tournament, _("Saved."), LIST)
    return form_page(request, "tournaments/desk/entry_edit.html", form, tournament=tournament)


@action(SubstituteForm, then=LIST)
def substitute(
    tournament: Tournament, by: Actor, pk: int, leaving: str, joining: str, number: int | None
) -> str:
    entry = entry_of(tournament, pk)
    services.substitute(entry=entry, leaving=leaving, joining=joining, number=number, by=by)
    names = {
        "joining": set_apart(joining),
        "leaving": set_apart(leaving),
        "number": number,
    }
    if number:
        return _("%(joining)s stands in for %(leaving)s in round %(number)s.") % names
    return _("%(joining)s comes in for %(leaving)s.") % names


@action(then=LIST)
def remove_stand_ins(tournament: Tournament, by: Actor, pk: int, number: int) -> str:
    services.remove_stand_ins(entry=entry_of(tournament, pk), number=number, by=by)
    return _("The team's own players play round %(number)s.") % {"number": number}


@action(then=LIST)
def admit(tournament: Tournament, by: Actor, pk: int) -> str:
    entry = services.admit_entry(entry=entry_of(tournament, pk), by=by)
    return _("Entered: %(name)s.") % _named(entry)


@action(then=LIST)
def check_in(tournament: Tournament, by: Actor, pk: int, present: bool) -> None:
    services.check_in(entry=entry_of(tournament, pk), by=by, present=present)


@action(then=LIST)
def mark_paid(tournament: Tournament, by: Actor, pk: int, paid: bool) -> None:
    services.mark_paid(entry=entry_of(tournament, pk), by=by, paid=paid)


@action(SkipForm, then=LIST)
def skip(tournament: Tournament, by: Actor, pk: int, number: int, half_bye: bool) -> str:
    entry = entry_of(tournament, pk)
    services.skip_round(entry=entry, by=by, number=number, half_bye=half_bye)
    return _("Left out of round %(number)s: %(name)s.") % {"number": number, **_named(entry)}


@action(then=LIST)
def cancel_skip(tournament: Tournament, by: Actor, pk: int, number: int) -> str:
    entry = entry_of(tournament, pk)
    services.cancel_skip(entry=entry, number=number, by=by)
    return _("Playing round %(number)s after all: %(name)s.") % {"number": number, **_named(entry)}


@action(ask=questions.withdrawing)
def withdraw(tournament: Tournament, by: Actor, pk: int) -> str:
    entry = services.withdraw(entry=entry_of(tournament, pk), by=by)
    return _("Withdrawn: %(name)s.") % _named(entry)


@action(VoidingForm, then=LIST)
def reinstate(tournament: Tournament, by: Actor, pk: int, void_later: bool) -> str:
    entry = services.reinstate(entry=entry_of(tournament, pk), by=by, void_later=void_later)
    said = _("Back in the tournament: %(name)s.") % _named(entry)
    if walkovers_for_leaving(entry):
        said += " " + _("A walkover that a later round rests on stands. Correct it in its round.")
    return said


@action(then=LIST, ask=questions.removing)
def remove(tournament: Tournament, by: Actor, pk: int) -> str:
    entry = entry_of(tournament, pk)
    services.remove_entry(entry=entry, by=by)
    return _("Removed: %(name)s.") % _named(entry)


@action(PenaltyForm, then=LIST)
def penalise(tournament: Tournament, by: Actor, pk: int, points: float, reason: str) -> str:
    entry = entry_of(tournament, pk)
    services.penalise(entry=entry, points=points, reason=reason, by=by)
    return _("Penalty given: %(name)s.") % _named(entry)


@action(then=LIST)
def pardon(tournament: Tournament, by: Actor, pk: int, penalty_id: int) -> str:
    entry = entry_of(tournament, pk)
    services.remove_penalty(entry=entry, penalty_id=penalty_id, by=by)
    return _("Penalty taken back: %(name)s.") % _named(entry)


@page()
def card(request: HttpRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    context = {"tournament": tournament, "entry": entry_of(tournament, pk)}
    return render(request, "tournaments/desk/card.html", context | {"new": "new" in request.GET})


@page()
def send_cards(request: HttpRequest, tournament: Tournament, by: Actor) -> HttpResponse:
    cards = card_messages(tournament, shareable_url(request, ""))
    context = {"tournament": tournament, "cards": cards}
    return render(request, "tournaments/desk/send_cards.html", context)


@action(then=LIST, ask=questions.replacing_card)
def replace_card(tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    services.replace_key(entry=entry_of(tournament, pk), by=by)
    return redirect(reverse("desk-card", args=[tournament.public_id, pk], query={"new": 1}))


def _named(entry: Entry) -> dict[str, str]:
    return {"name": set_apart(str(entry))}
