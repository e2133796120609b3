"""Entering, correcting and removing hands."""

from dataclasses import replace

from rest_framework.decorators import action
from rest_framework.response import Response

from core.api.operations import operation
from scoring import services
from scoring.api.base import MatchViewSet
from scoring.api.serializers import (
    ConditionsSerializer,
    CorrectedHandSerializer,
    NewHandSerializer,
    RemovalSerializer,
)
from scoring.representation import MatchSerializer
from scoring.rules import HandFacts


class HandsViewSet(MatchViewSet):
    @action(["POST"], detail=True)
    @operation(
        body=NewHandSerializer,
        query=ConditionsSerializer,
        status=201,
        also={200: MatchSerializer, 202: MatchSerializer},
    )
    def hands(self) -> Response:
        """Enter a hand. 200: it was there already. 202: it is late, and held for an organiser."""
        body = self.body()
        written = services.record_hand(
            match_id=self.match_id,
            hand=HandFacts.from_dict(body),
            number=body.get("number"),
            write=replace(self.write(body), waited=body.get("waited") or 0),
        )
        if written.held:
            return self.answer(written.sheet, 202, insider=True)
        return self.written(written)

    @action(["PUT"], detail=True, url_path="hands/<int:number>")
    @operation(body=CorrectedHandSerializer, query=ConditionsSerializer)
    def hand(self) -> Response:
        """Correct a hand."""
        body = self.body()
        written = services.correct_hand(
            match_id=self.match_id,
            number=self.kwargs["number"],
            seen_at=body.get("seen_at"),
            hand=HandFacts.from_dict(body),
            write=self.write(body),
        )
        return self.written(written)

    @hand.mapping.delete
    @operation(query=RemovalSerializer)
    def remove(self) -> Response:
        """Remove a hand. Later hands move up."""
        written = services.remove_hand(
            match_id=self.match_id,
            number=self.kwargs["number"],
            move_dealers=self.query()["move_dealers"],
            write=self.write(),
        )
        return self.written(written)
