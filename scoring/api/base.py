"""What the views that answer with a match share."""

from typing import Any

from rest_framework.response import Response

from clubs.api.base import ApiViewSet
from scoring.api.serializers import ConditionsSerializer
from scoring.protocols import Write
from scoring.representation import MatchSerializer
from scoring.services import Written


class MatchViewSet(ApiViewSet):
    serializer_class = MatchSerializer
    lookup_url_kwarg = "match_id"
    lookup_value_converter = "slug"

    @property
    def match_id(self) -> str:
        return str(self.kwargs["match_id"])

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

    def written(self, written: Written) -> Response:
        """A write that had been made already answers 200, whatever a new one would."""
        return self.answer(written.sheet, None if written.changed else 200, insider=True)
