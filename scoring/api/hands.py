from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import answers
from scoring import services
from scoring.api.base import MatchApiView
from scoring.api.serializers import (
    ConditionsSerializer,
    CorrectedHandSerializer,
    MatchSerializer,
    NewHandSerializer,
)
from scoring.rules import HandFacts


class HandsView(MatchApiView):
    @extend_schema(
        request=NewHandSerializer,
        parameters=[ConditionsSerializer],
        responses=answers({201: MatchSerializer, 200: MatchSerializer}),
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Enter a hand. 200 means that it was there already."""
        body = self.body(NewHandSerializer)
        written = services.record_hand(
            match_id=match_id,
            hand=HandFacts.from_dict(body),
            number=body.get("number"),
            write=self.write(body),
        )
        return self.answer(written, status=201)


class HandView(MatchApiView):
    @extend_schema(
        request=CorrectedHandSerializer,
        parameters=[ConditionsSerializer],
        responses=answers({200: MatchSerializer}),
    )
    def put(self, request: Request, match_id: str, number: int) -> Response:
        """Correct a hand."""
        body = self.body(CorrectedHandSerializer)
        written = services.correct_hand(
            match_id=match_id, number=number, hand=HandFacts.from_dict(body), write=self.write(body)
        )
        return self.answer(written)

    @extend_schema(parameters=[ConditionsSerializer], responses=answers({200: MatchSerializer}))
    def delete(self, request: Request, match_id: str, number: int) -> Response:
        """Remove a hand. Later hands move up."""
        return self.answer(
            services.remove_hand(match_id=match_id, number=number, write=self.write())
        )
