"""A match from its start to its result, and the games."""

from dataclasses import replace

from django.utils.translation import gettext as _
from rest_framework.decorators import action
from rest_framework.response import Response

from clubs.access import club_for
from clubs.api.base import ApiView
from core.api.operations import operation
from core.api.shapes import Json
from core.errors import Invalid
from scoring import services
from scoring.access import check_kept, match_to_watch, may_score, may_see_key
from scoring.api import serializers as shapes
from scoring.api.base import MatchViewSet
from scoring.api.serializers import ConditionsSerializer
from scoring.models import Match, as_side
from scoring.presenters.history import Historian, changes_of
from scoring.representation import MatchSerializer
from scoring.rules import GAMES, Score, preset_for, rules_asked
from scoring.selectors.sheets import load_sheet
from scoring.services.endings import result_of
from scoring.services.keys import replace_key
from scoring.services.rematches import reseat_rematch


def _details(body: Json, game: str) -> services.Details:
    rules = rules_asked(game, body) if "preset" in body else body.get("rules")
    plain = {
        name: body.get(name) for name in ("players", "sides", "dealer", "played_at", "friendly")
    }
    return services.Details(rules=rules, **plain)


class MatchesViewSet(MatchViewSet):
    def get_object(self) -> Match:
        return match_to_watch(self.actor, self.match_id, even_deleted=True)

    @operation(body=shapes.NewMatchSerializer, status=201)
    def create(self) -> Response:
        """Start a match. Without `club` it needs no account, and gets a group of its own."""
        body = self.body()
        club = club_for(self.actor, body["club"]) if body.get("club") else None
        sheet = services.start_match(
            game=body["game"], details=_details(body, body["game"]), by=self.actor, club=club
        )
        with_key = club is None or may_see_key(self.actor, sheet.match)
        return self.answer(sheet, insider=True, with_key=with_key, with_host_key=club is None)

    @operation()
    def retrieve(self) -> Response:
        actor = self.actor
        match = match_to_watch(actor, self.match_id)
        entitled = may_see_key(actor, match)
        return self.answer(load_sheet(match), insider=may_score(actor, match), with_key=entitled)

    @operation(body=shapes.MatchEditSerializer, query=ConditionsSerializer)
    def partial_update(self) -> Response:
        """Put names, seats or rules right. The hands are replayed."""
        body = self.body()
        details = _details(body, self.get_object().game)
        return self.written(
            services.edit_match(match_id=self.match_id, details=details, write=self.write(body))
        )

    @operation(query=ConditionsSerializer, also={204: None})
    def destroy(self) -> Response:
        """Delete the match. `restore/` brings it back."""
        written = services.delete_match(match_id=self.match_id, write=self.write())
        return Response(status=204) if written.changed else self.written(written)

    @action(["POST"], detail=True)
    @operation(query=ConditionsSerializer)
    def restore(self) -> Response:
        """Bring a deleted match back. For the host or an organiser."""
        return self.written(services.restore_match(match_id=self.match_id, write=self.write()))

    @action(["POST"], detail=True)
    @operation(query=ConditionsSerializer)
    def end(self) -> Response:
        """End the match early. The leader wins."""
        return self.written(services.end_match(match_id=self.match_id, write=self.write()))

    @action(["POST"], detail=True)
    @operation(query=ConditionsSerializer)
    def reopen(self) -> Response:
        """Take back an early end or a reported result."""
        return self.written(services.reopen_match(match_id=self.match_id, write=self.write()))

    @action(["POST"], detail=True)
    @operation(body=shapes.ResultSerializer, query=ConditionsSerializer)
    def result(self) -> Response:
        """Give a result without hands. Changing one needs the current `revision`."""
        body = self.body()
        write = self.write(body)
        if ("totals" in body) == ("walkover" in body):
            raise Invalid(_("Give either the final totals or a walkover."))
        totals = Score(**body["totals"]) if "totals" in body else None
        winner = body.get("winner") if totals else as_side(body["walkover"])
        in_body = write.revision is not None and "revision" not in self.request.query_params
        if in_body and self.get_object().result == result_of(totals, winner):
            write = replace(write, revision=None)  # a correction, sent again
        if totals is None:
            written = services.report_walkover(match_id=self.match_id, winner=winner, write=write)
        else:
            written = services.report_result(
                match_id=self.match_id, totals=totals, winner=winner, write=write
            )
        return self.written(written)

    @action(["POST"], detail=True)
    @operation(body=shapes.RematchSerializer, status=201, also={200: MatchSerializer})
    def rematch(self) -> Response:
        """Start the next match at this table, or fetch it if it has begun. Answers with its key."""
        body = self.body()
        begin = reseat_rematch if body["reseat"] else services.start_rematch
        written = begin(
            match_id=self.match_id,
            kind=services.Rematch(body["kind"]),
            newcomers=body.get("newcomers", ()),
            write=self.write(body),
        )
        following = written.sheet.match.rematch
        if following is None:  # its `client_id` was another write's
            return self.written(written)
        status = 201 if written.changed else 200
        with_key = may_see_key(self.actor, written.sheet.match)
        return self.answer(load_sheet(following), status, insider=True, with_key=with_key)

    @action(["POST"], detail=True)
    @operation()
    def key(self) -> Response:
        """Replace the key of this match, and of those before and after it at its table."""
        match = replace_key(match_id=self.match_id, by=self.actor)
        return self.answer(load_sheet(match), insider=True, with_key=True)

    @action(["GET"], detail=True)
    @operation(answer=shapes.ChangeSerializer, many=True)
    def history(self) -> Response:
        """Every change to the match, oldest first. A club's members can read a deleted one's."""
        match = self.get_object()
        if not self.actor.has_role(match.club):
            check_kept(match)
        historian = Historian(match, self.actor)
        return self.listing(changes_of(match), lambda page: map(historian.describe, page))


class GamesView(ApiView):
    @operation(answer=shapes.GameSerializer, many=True)
    def get(self) -> list[Json]:
        """The games, each with its presets of house rules."""
        return [
            {
                "game": name,
                "name": _(game.label),
                "presets": {preset: preset_for(name, preset) for preset in game.presets},
            }
            for name, game in GAMES.items()
        ]
