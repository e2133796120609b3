"""The list of a club's players, and what an organiser can do to one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.access import actor_of, club_for
from clubs.forms.imports import ImportForm
from clubs.forms.roster import MergeForm, NewPlayerForm, PlayerForm
from clubs.models import Player, Role
from clubs.selectors.mentions import mentions_of, replacements
from clubs.selectors.roster import find_players, likely_duplicates, player_in
from clubs.services import players
from clubs.services.imports import import_player_table
from clubs.services.merges import merge_players
from clubs.spreadsheets import PLAYERS
from clubs.views.listing import roster_listing
from core.web.editing import editing
from core.web.forms import form_page, posted
from core.web.refusals import refusals_on


@never_cache
@require_http_methods(["GET", "POST"])
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER if request.method == "POST" else Role.SCORER)
    form = NewPlayerForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            player = players.add_player(club=club, by=actor, **form.cleaned_data)
            messages.success(request, _("%(name)s is added.") % {"name": player.name})
            return redirect(f"{request.path}?added")
    if "added" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    listing = roster_listing(request, club, find_players)
    duplicates = likely_duplicates(club)[:10]
    return form_page(request, "clubs/players.html", form, duplicates=duplicates, **listing)


@never_cache
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    player = player_in(club, player_id)

    def draw(data: QueryDict | None) -> PlayerForm:
        return PlayerForm(data, initial=vars(player_in(club, player_id)))

    with editing(request, draw, lock=club) as form:
        if form.is_valid():
            with refusals_on(form):
                players.edit_player(club=club, player_id=player_id, by=actor, **form.cleaned_data)
                messages.success(request, _("Saved."))
                if form.cleaned_data["hidden"]:
                    _warn_of_titles(request, player_in(club, player_id))
                return redirect("club-players", slug)
    return form_page(request, "clubs/player_edit.html", form, club=club, player=player)


@never_cache
@require_http_methods(["GET", "POST"])
def merge(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    player = player_in(club, player_id)
    form = MergeForm(posted(request), player=player, initial={"into": request.GET.get("into")})
    if form.is_valid():
        with refusals_on(form):
            keep_id = form.cleaned_data["into"].pk
            kept = merge_players(club=club, keep_id=keep_id, drop_id=player_id, by=actor)
            messages.success(request, _("They are now one player: %(name)s.") % {"name": kept.name})
            return redirect("club-players", slug)
    return form_page(request, "clubs/player_merge.html", form, club=club, player=player)


@never_cache
@require_http_methods(["GET", "POST"])
def anonymise(request: HttpRequest, slug: str, player_id: int) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    if request.method == "POST":
        players.anonymise_player(club=club, player_id=player_id, by=actor)
        messages.success(request, _("The name is forgotten."))
        return redirect("club-players", slug)
    player = player_in(club, player_id)
    context = {"club": club, "player": player, "replacements": replacements(mentions_of(player))}
    return render(request, "clubs/player_anonymise.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def import_players(request: HttpRequest, slug: str) -> HttpResponse:
    actor = actor_of(request)
    club = club_for(actor, slug, Role.ORGANISER)
    form, preview = ImportForm(request), None
    if form.is_valid():
        with form.reading():
            table = form.open(club, PLAYERS)
            done = import_player_table(club=club, table=table, by=actor, dry_run=not form.confirmed)
            if form.confirmed:
                count = len(done.added)
                words = ngettext("%(count)s player added.", "%(count)s players added.", count)
                messages.success(request, words % {"count": count})
                return redirect("club-players", slug)
            preview = done
    return form_page(request, "clubs/players_import.html", form, club=club, preview=preview)


def _warn_of_titles(request: HttpRequest, player: Player) -> None:
    warning = _("The public still sees the name in “%(text)s”. Reword that yourself.")
    for mention in mentions_of(player):
        if mention.text.shown_as_typed:
            messages.warning(request, warning % {"text": mention.text.value})
