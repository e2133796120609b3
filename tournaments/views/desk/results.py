"""One table: its final score, a walkover, confirming it and moving it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.access import Actor
from clubs.models import Role
from core.errors import Conflict, Forbidden, Invalid, NotFound
from core.web.htmx import HtmxRequest, swap_into
from core.web.questions import Question, asking
from core.web.refusals import sentence
from scoring import services as scoring
from scoring.models import Match, as_side
from scoring.protocols import Write
from scoring.rules import Score
from scoring.views.results import short_score
from tournaments import selectors, services
from tournaments.access import is_organiser
from tournaments.forms.desk.results import (
    ConfirmationsForm,
    MoveForm,
    ScoreForm,
    SeenForm,
    WalkoverForm,
)
from tournaments.models import Pairing, Tournament
from tournaments.presenters.desk.rows import entries_at, score_row, sides_of, stages_of
from tournaments.selectors import Table
from tournaments.selectors.events import load_event
from tournaments.selectors.rounds import tables_from
from tournaments.views.desk import questions
from tournaments.views.desk.actions import action, page, problems_of, void_question


@page("POST", role=Role.SCORER)
def table(request: HtmxRequest, tournament: Tournament, by: Actor, pk: int) -> HttpResponse:
    """All that can be done with it. Its score is sent here, from this page or from the list."""
    pairing = pairing_at(tournament, by, pk)
    if request.method != "POST":
        return _show(request, tournament, by, pairing)
    form = ScoreForm(request.POST, standing=pairing.match.result if pairing.match else None)
    if not form.is_valid():
        return _show(request, tournament, by, pairing, form)
    try:
        _save_score(request, tournament, by, pairing, form)
    except Question as question:
        # In its line, since a dialog would interrupt a typist who has gone on to the next table.
        again = _("Save it again if the match ended early.")
        form.add_error(None, f"{question.detail} {again}")
        return _show(request, tournament, by, pairing_at(tournament, by, pk), form, question.value)
    except (Invalid, Conflict, Forbidden) as refusal:
        if isinstance(refusal, services.WouldVoid) and is_organiser(by, tournament):
            raise void_question(refusal) from None
        form.add_error(None, sentence(refusal))
        early = form.cleaned_data["early"]
        return _show(request, tournament, by, pairing_at(tournament, by, pk), form, early)
    if request.htmx:
        return _show(request, tournament, by, pairing_at(tournament, by, pk))
    where = [tournament.public_id, pairing.round.number]
    return redirect(reverse("desk-round", args=where, fragment=f"table-{pk}"))


def _save_score(
    request: HttpRequest, tournament: Tournament, by: Actor, pairing: Pairing, form: ScoreForm
) -> None:
    data = form.cleaned_data
    revision = data["confirm"] if form.only_confirms else data["revision"]
    match_id, write = _seen(pairing, by, data["sides"], revision, data["void_later"])
    if form.only_confirms:
        services.confirm_result(match_id=match_id, write=write)
        return
    totals, winner = Score(data["a"], data["b"]), as_side(data["winner"])
    # Whoever names the winner of level totals has said already that the match ended early.
    said_so = winner and totals.leader is None
    question = short_score(pairing.match, totals) if pairing.match and not said_so else None
    with asking(request, question):
        services.enter_result(
            tournament=tournament, match_id=match_id, totals=totals, winner=winner, write=write
        )


@action(WalkoverForm, role=Role.SCORER, ask=questions.replacing_result)
def walkover(tournament: Tournament, by: Actor, pk: int, winner: str, **seen: Any) -> str:
    pairing = pairing_at(tournament, by, pk)
    match_id, write = _seen(pairing, by, **seen)
    side = as_side(winner)
    services.enter_result(tournament=tournament, match_id=match_id, winner=side, write=write)
    return _("Table %(number)s is settled as a walkover.") % {"number": pairing.table}


@action(SeenForm)
def confirm(tournament: Tournament, by: Actor, pk: int, **seen: Any) -> str:
    pairing = pairing_at(tournament, by, pk)
    match_id, write = _seen(pairing, by, **seen)
    services.confirm_result(match_id=match_id, write=write)
    return _("Table %(number)s is confirmed.") % {"number": pairing.table}


@action(ConfirmationsForm, ask=questions.confirming_all)
def confirm_all(tournament: Tournament, by: Actor, results: dict[str, int]) -> str:
    """A result that has changed since the page showed it is left for the organiser to look at."""
    matches = Match.objects.kept().filter(event=tournament.public_id, confirmed=False)
    count = 0
    for match_id, revision in matches.values_list("public_id", "revision"):
        if results.get(match_id) == revision:
            services.confirm_result(match_id=match_id, write=Write(by, revision=revision))
            count += 1
    said = ngettext("%(count)s result confirmed.", "%(count)s results confirmed.", count)
    return said % {"count": count}


@action(SeenForm)
def reopen(tournament: Tournament, by: Actor, pk: int, **seen: Any) -> str:
    pairing = pairing_at(tournament, by, pk)
    match_id, write = _seen(pairing, by, **seen)
    deleted = pairing.match and pairing.match.deleted_at
    (scoring.restore_match if deleted else scoring.reopen_match)(match_id=match_id, write=write)
    return _("Table %(number)s is open again.") % {"number": pairing.table}


@action(MoveForm)
def move(tournament: Tournament, by: Actor, pk: int, table: int) -> str:
    pairing = pairing_at(tournament, by, pk)
    services.move_table(
        tournament=tournament, number=pairing.round.number, entry=pairing.a_id, table=table, by=by
    )
    return _("The match is now at table %(number)s.") % {"number": table}


def pairing_at(tournament: Tournament, by: Actor, pk: int) -> Pairing:
    pairings = Pairing.objects.filter(round__tournament=tournament).select_related("round", "match")
    pairing = pairings.filter(pk=pk).first()
    if pairing is None or (pairing.round.is_draft and not is_organiser(by, tournament)):
        raise NotFound(_("This tournament has no such match. Its round may have changed."))
    return pairing


def _seen(
    pairing: Pairing, by: Actor, sides: str, revision: int | None, void_later: bool
) -> tuple[str, Write]:
    """The match and the terms to write on, if the table is still the one that the page showed."""
    if pairing.match is None:
        raise Conflict(_("This round is still a draft. Publish it first."))
    if sides.partition("/")[0] != entries_at(pairing):
        raise Conflict(_("Other teams are at this table now. Check the names."))
    if sides != sides_of(pairing):
        raise Conflict(
            _("This series is now at match %(number)s. Check which match you mean, then retry."),
            number=pairing.match.in_series.number,
        )
    return pairing.match.public_id, Write(by, revision=revision, void_later=void_later)


def table_of(tournament: Tournament, pairing: Pairing) -> Table:
    entries = selectors.listed_entries(tournament, insider=True, only=pairing.entry_ids)
    for found in tables_from([pairing], entries):
        return found
    raise NotFound(_("This tournament has no such match. Its round may have changed."))


def _show(
    request: HtmxRequest,
    tournament: Tournament,
    by: Actor,
    pairing: Pairing,
    refused: ScoreForm | None = None,
    early: str = "",
) -> HttpResponse:
    found, match = table_of(tournament, pairing), pairing.match
    said = match and match.in_series
    stage = stages_of(load_event(tournament)).get(pairing.slot, "") if pairing.slot else ""
    row = score_row(found, stage, refused, problems_of(refused) if refused else "", early)
    context = {
        "tournament": tournament,
        "organises": is_organiser(by, tournament),
        "round": pairing.round,
        "row": row,
        "sides": [
            ("a", found.a, match and match.total_a, said and said.get_stance_a_display()),
            ("b", found.b, match and match.total_b, said and said.get_stance_b_display()),
        ],
        "move_form": MoveForm(),
    }
    status = 400 if refused else 200
    if request.method == "POST" and request.htmx:
        line = render(request, "tournaments/desk/row.html", context, status=status)
        return swap_into(line, f"#table-{pairing.pk}", "morph", ".desk-table")
    return render(request, "tournaments/desk/table.html", context, status=status)
