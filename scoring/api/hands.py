"""Entering, correcting and removing hands, and the bid of the one being played."""

from dataclasses import replace

from rest_framework.decorators import action
from rest_framework.response import Response

from core.api.operations import operation
from scoring import services
from scoring.api.base import MatchViewSet
from scoring.api.serializers import (
    ConditionsSerializer,
    CorrectedHandSerializer,
    InPlaySerializer,
    NewHandSerializer,
    RemovalSerializer,
    TakenBackSerializer,
)
from scoring.protocols import Write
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

    @action(["PUT"], detail=True, url_path="in-play")
    @operation(body=InPlaySerializer, query=ConditionsSerializer)
    def in_play(self) -> Response:
        """Show the bid of the hand being played, until the next hand is entered."""
        body = self.body()
        return self._set_bid(HandFacts.from_dict(body), body.get("number"), self.write(body))

    @in_play.mapping.delete
    @operation(query=TakenBackSerializer)
    def take_back(self) -> Response:
        """Take the bid in play back."""
        return self._set_bid(None, self.query().get("number"), self.write())

    def _set_bid(self, bid: HandFacts | None, number: int | None, write: Write) -> Response:
        written = services.set_bid_in_play(
            match_id=self.match_id, bid=bid, number=number, seen_at=write.revision, write=write
        )
        return self.written(written)
