from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import PAGING, ApiView, answers, page_of
from clubs.models import Role
from core.errors import Invalid
from core.web.addresses import absolute_url
from scoring import services
from scoring.access import check_kept, match_to_watch
from scoring.api.base import MatchApiView
from scoring.api.serializers import (
    ChangeSerializer,
    ConditionsSerializer,
    GameSerializer,
    MatchEditSerializer,
    MatchSerializer,
    MatchSummarySerializer,
    NewMatchSerializer,
    RematchSerializer,
    ResultSerializer,
)
from scoring.models import as_side
from scoring.presenters.history import Historian, changes_of
from scoring.representation import describe_summary
from scoring.rules import GAMES, Score, preset_for
from scoring.selectors.sheets import load_sheet
from scoring.services.endings import result_of

MATCH = answers({200: MatchSerializer})
bare_write = extend_schema(request=None, parameters=[ConditionsSerializer], responses=MATCH)


def _details(body: dict[str, Any], game: str) -> services.Details:
    rules = body.get("rules")
    if "preset" in body:
        rules = {**preset_for(game, body["preset"]), **(rules or {})}
    plain = {
        name: body.get(name) for name in ("players", "sides", "dealer", "played_at", "friendly")
    }
    return services.Details(rules=rules, **plain)


class MatchesView(MatchApiView):
    @extend_schema(request=NewMatchSerializer, responses=answers({201: MatchSerializer}))
    def post(self, request: Request) -> Response:
        """Start a match. Without `club` it needs no account, and gets a group of its own."""
        body = self.body(NewMatchSerializer)
        club = club_for(self.actor, body["club"]) if body.get("club") else None
        sheet = services.start_match(
            game=body["game"], details=_details(body, body["game"]), by=self.actor, club=club
        )
        made = {} if club else {"host_key": sheet.match.club.host_key}
        answer = self.describe(sheet, insider=True) | self.keys(sheet.match) | made
        return Response(answer, status=201)


class MatchView(MatchApiView):
    @extend_schema(responses=MATCH)
    def get(self, request: Request, match_id: str) -> Response:
        return self.answer_reader(load_sheet(match_to_watch(self.actor, match_id)))

    @extend_schema(request=MatchEditSerializer, parameters=[ConditionsSerializer], responses=MATCH)
    def patch(self, request: Request, match_id: str) -> Response:
        """Put names, seats or rules right. The hands are replayed."""
        body = self.body(MatchEditSerializer)
        details = _details(body, match_to_watch(self.actor, match_id, even_deleted=True).game)
        return self.answer(
            services.edit_match(match_id=match_id, details=details, write=self.write(body))
        )

    @extend_schema(
        parameters=[ConditionsSerializer], responses=answers({204: None, 200: MatchSerializer})
    )
    def delete(self, request: Request, match_id: str) -> Response:
        """Delete the match. `restore/` brings it back."""
        written = services.delete_match(match_id=match_id, write=self.write())
        return Response(status=204) if written.changed else self.answer(written)


class RestoreView(MatchApiView):
    @bare_write
    def post(self, request: Request, match_id: str) -> Response:
        """Bring a deleted match back. For the host or an organiser."""
        return self.answer(services.restore_match(match_id=match_id, write=self.write()))


class EndView(MatchApiView):
    @bare_write
    def post(self, request: Request, match_id: str) -> Response:
        """End the match early. The leader wins."""
        return self.answer(services.end_match(match_id=match_id, write=self.write()))


class ReopenView(MatchApiView):
    @bare_write
    def post(self, request: Request, match_id: str) -> Response:
        """Take back an early end or a reported result."""
        return self.answer(services.reopen_match(match_id=match_id, write=self.write()))


class ResultView(MatchApiView):
    @extend_schema(request=ResultSerializer, parameters=[ConditionsSerializer], responses=MATCH)
    def post(self, request: Request, match_id: str) -> Response:
        """Give a result without hands. Changing one needs the current `revision`."""
        body = self.body(ResultSerializer)
        write = self.write(body)
        if ("totals" in body) == ("walkover" in body):
            raise Invalid(_("Give either the final totals or a walkover."))
        totals = Score(**body["totals"]) if "totals" in body else None
        winner = body.get("winner") if totals else as_side(body["walkover"])
        if write.revision is not None and "revision" not in request.query_params:
            stored = match_to_watch(self.actor, match_id, even_deleted=True).result
            if stored == result_of(totals, winner):
                write = replace(write, revision=None)  # a correction, sent again
        if totals is None:
            written = services.report_walkover(match_id=match_id, winner=winner, write=write)
        else:
            written = services.report_result(
                match_id=match_id, totals=totals, winner=winner, write=write
            )
        return self.answer(written)


class RematchView(MatchApiView):
    @extend_schema(
        request=RematchSerializer,
        responses=answers({201: MatchSerializer, 200: MatchSerializer}),
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Start the next match at this table, or fetch it if it has begun. Answers with its key."""
        body = self.body(RematchSerializer)
        written = services.start_rematch(
            match_id=match_id,
            kind=services.Rematch(body["kind"]),
            newcomers=body.get("newcomers", ()),
            write=self.write(body),
        )
        following = written.sheet.match.rematch
        if following is None:  # its `client_id` was another write's
            return self.answer(written)
        answer = self.describe(load_sheet(following), insider=True) | self.keys(following)
        return Response(answer, status=201 if written.changed else 200)


class HistoryView(ApiView):
    @extend_schema(parameters=PAGING, responses=answers({200: page_of(ChangeSerializer)}))
    def get(self, request: Request, match_id: str) -> Response:
        """Every change to the match, oldest first. A club's members can read a deleted one's."""
        match = match_to_watch(self.actor, match_id, even_deleted=True)
        if not self.actor.has_role(match.club):
            check_kept(match)
        historian = Historian(match, self.actor)
        return self.listing(changes_of(match), historian.describe)


class ClubMatchesView(ApiView):
    deleted = False

    @extend_schema(parameters=PAGING, responses=answers({200: page_of(MatchSummarySerializer)}))
    def get(self, request: Request, slug: str) -> Response:
        """A club's matches, newest first. Organisers can list the deleted ones."""
        club = club_for(self.actor, slug, Role.ORGANISER if self.deleted else None)
        matches = club.matches.with_players().filter(deleted_at__isnull=not self.deleted)
        insider, origin = self.actor.has_role(club), absolute_url(request, "")
        return self.listing(
            matches.order_by("-played_at", "-pk"),
            lambda match: describe_summary(match, insider=insider, origin=origin),
        )


class GamesView(ApiView):
    @extend_schema(responses=answers({200: page_of(GameSerializer)}))
    def get(self, request: Request) -> Response:
        """The games, each with its presets of house rules."""
        games = [
            {
                "game": name,
                "name": _(game.label),
                "presets": {preset: preset_for(name, preset) for preset in game.presets},
            }
            for name, game in GAMES.items()
        ]
        return Response({"results": games, "next": None})
