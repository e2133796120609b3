"""What the views that answer with a match share."""

from typing import Any

from rest_framework.response import Response

from clubs.api.base import ApiView
from core.web.addresses import absolute_url
from scoring.access import may_score
from scoring.api.serializers import ConditionsSerializer
from scoring.models import Match
from scoring.protocols import Write
from scoring.representation import describe_match
from scoring.selectors.sheets import Sheet
from scoring.services import Written


class MatchApiView(ApiView):
    def write(self, body: dict[str, Any] | None = None) -> Write:
        """The write's conditions, from the query and the body. Pass the body if it is validated."""
        if body is None:
            is_json = self.request.content_type.startswith("application/json")
            body = self.body(ConditionsSerializer) if is_json else {}
        query = self.query(ConditionsSerializer) if self.request.query_params else {}
        given = {
            name: value for name, value in (*body.items(), *query.items()) if value is not None
        }
        return Write(
            self.actor,
            client_id=given.get("client_id", ""),
            revision=given.get("revision"),
            void_later=given.get("void_later", False),
        )

    def describe(self, sheet: Sheet, *, insider: bool) -> dict[str, Any]:
        return describe_match(sheet, insider=insider, origin=absolute_url(self.request, ""))

    def answer(self, written: Written, status: int = 200) -> Response:
        body = self.describe(written.sheet, insider=True)
        return Response(body, status=status if written.changed else 200)

    def answer_reader(self, sheet: Sheet) -> Response:
        match, actor = sheet.match, self.actor
        body = self.describe(sheet, insider=may_score(actor, match))
        entitled = actor.holds(match.key) or actor.has_role(match.club)
        return Response(body | self.keys(match) if entitled else body)

    def keys(self, match: Match) -> dict[str, str]:
        return {"key": match.key, "score_url": absolute_url(self.request, match.key_url)}
