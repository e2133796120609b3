"""Starting a match, changing its details, and what comes after it."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from clubs.access import Actor, actor_of, club_for, keep_keys, require_role
from clubs.models import Club, Role
from clubs.selectors.roster import find_players
from clubs.views.spellings import known_spellings
from core.errors import NotFound
from core.web.editing import edit_form
from core.web.forms import form_page, posted
from core.web.questions import Question, asking
from core.web.refusals import refusals_on
from scoring import services
from scoring.access import match_to_score
from scoring.forms.matches import MatchEditForm, MatchForm, NewcomersForm
from scoring.models import SEAT_FIELDS, Match
from scoring.rules import GAMES, SIDES, preset_for, rules_for
from scoring.services.rematches import is_seated_as, queued_seats, reseat_rematch
from scoring.views.recent import recent_clubs
from scoring.views.writes import write_of

SUGGESTED_PLAYERS = 500


@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, game: str) -> HttpResponse:
    if game not in GAMES:
        raise NotFound(_("Kaboot does not score that game."))
    actor = actor_of(request)
    slug = request.POST.get("club") or request.GET.get("club")
    club = club_for(actor, slug, Role.SCORER) if slug else None
    if request.method == "GET" and "club" not in request.GET:
        club = next(filter(actor.has_role, recent_clubs(request, actor)), None)
    preset = preset_for(game, request.GET["preset"]) if request.GET.get("preset") else {}
    rules = rules_for(game, club.default_rules.get(game, {}) if club else {}, preset)
    starting = request.method == "POST" and "set_up" not in request.POST
    seats = {name: request.GET.get(name) for name in SEAT_FIELDS}
    form = MatchForm(request.POST if starting else None, rules=rules, initial=seats)
    if form.is_valid():
        with refusals_on(form):
            zone = request.POST.get("time_zone", "")
            details = form.details()
            details = replace(details, players=known_spellings(request, club, form.names()))
            match = services.start_match(
                game=game, details=details, by=actor, club=club, time_zone=zone
            ).match
            keep_keys(request, *([] if club else [match.club.host_key]))
            return redirect("match-score", match.public_id)
    context = {"form": form, "rules": rules, "club": club, "known": _known_players(actor, club)}
    return render(request, "scoring/start.html", context, status=400 if form.is_bound else 200)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, match_id: str) -> HttpResponse:
    actor = actor_of(request)
    match = match_to_score(actor, match_id)
    if match.event:
        require_role(actor, match.club, Role.ORGANISER)
    with timezone.override(match.club.zone):
        form = edit_form(lambda data: MatchEditForm(data, match=match), posted(request))
        if form.is_valid():
            with refusals_on(form):
                write = replace(write_of(request), revision=match.revision)
                seated = match.player_names(insider=True)
                names = known_spellings(request, match.club, form.names(), besides=seated)
                details = replace(form.details(), players=names)
                services.edit_match(match_id=match_id, details=details, write=write)
                return redirect("match-score", match_id)
        known = _known_players(actor, match.club)
        return form_page(request, "scoring/edit.html", form, match=match, known=known)


@require_http_methods(["GET", "POST"])
def rematch(request: HttpRequest, match_id: str, kind: services.Rematch) -> HttpResponse:
    """Only "losers out" has a page, to ask who comes in where no queue says so."""
    actor = actor_of(request)
    match = match_to_score(actor, match_id)
    asks = kind == services.Rematch.LOSERS_OUT
    form = NewcomersForm(posted(request))
    if form.is_bound and (page := _page_to_ask_on(request, actor, match, kind)):
        return redirect(page)
    if form.is_valid():
        with refusals_on(form):
            begin = reseat_rematch if "reseat" in request.POST else services.start_rematch
            names, write = known_spellings(request, match.club, form.names()), write_of(request)
            match = begin(match_id=match_id, kind=kind, newcomers=names, write=write).sheet.match
            if match.rematch is None or is_seated_as(match.rematch, match, kind, names, actor):
                return redirect("match-next", match_id)
            return _ask_about_seats(request, match, match.rematch, form, kind)
    if not asks:
        for error in form.non_field_errors():
            messages.error(request, str(error))
        return redirect("match-score", match_id)
    seated = match.player_names(insider=True)
    known = [name for name in _known_players(actor, match.club) if name not in seated]
    context = {"match": match, "known": known, "may_tick": actor.has_role(match.club)}
    return form_page(request, "scoring/losers_out.html", form, **context)


def _page_to_ask_on(
    request: HttpRequest, actor: Actor, match: Match, kind: services.Rematch
) -> str | None:
    """For a tap that leaves the seats to the queue, when the queue has nobody for them."""
    chosen = kind in (services.Rematch.SAME, services.Rematch.SWAP) or "first" in request.POST
    if chosen or match.event or not match.result or queued_seats(match, kind, actor):
        return None
    if kind == services.Rematch.LOSERS_OUT:
        return request.path
    return reverse("who-is-here", args=[match.club.slug]) if actor.has_role(match.club) else None


def _ask_about_seats(
    request: HttpRequest,
    match: Match,
    following: Match,
    form: NewcomersForm,
    kind: services.Rematch,
) -> HttpResponse:
    """Another phone has started the next match, and not with the seats that this one asked for."""
    context = {
        "match": match,
        "form": form,
        "kind": kind,
        "sides": [following.side_name(side, insider=True) for side in SIDES],
        "may_reseat": not (following.hand_count or following.result),
    }
    return render(request, "scoring/rematch_begun.html", context, status=409)


@require_POST
def act(
    request: HttpRequest, match_id: str, service: Callable[..., services.Written]
) -> HttpResponse:
    """End, reopen or bring back: the changes that need no more than a press."""
    service(match_id=match_id, write=write_of(request))
    return redirect("match-score", match_id)


@require_POST
def delete(request: HttpRequest, match_id: str) -> HttpResponse:
    question = Question(
        _("Delete this match?"),
        _("It will count for nothing, for everyone. The host or an organiser can bring it back."),
        yes=_("Delete the match"),
        back=reverse("match-score", args=[match_id]),
    )
    with asking(request, question):
        services.delete_match(match_id=match_id, write=write_of(request))
    return redirect("match", match_id)


def _known_players(actor: Actor, club: Club | None) -> list[str]:
    """A scoring link opens its own match, not a private club's roster or a hidden name."""
    if club is None or not actor.may_read(club):
        return []
    players = find_players(club, insider=actor.has_role(club)).filter(archived=False)
    return list(players.values_list("name", flat=True)[:SUGGESTED_PLAYERS])
