"""One entry: what the desk does to it, and what it does from its card."""

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from clubs.api.base import answers
from core.errors import Forbidden, NotFound
from tournaments import selectors, services
from tournaments.access import cards_held, entry_of, holds_card
from tournaments.api import requests
from tournaments.api.answers import EntrySerializer, TeamCardSerializer
from tournaments.api.base import TournamentApiView
from tournaments.models import FIELD, Entry
from tournaments.representation import describe_card

ENTRY = answers({200: EntrySerializer})
bare_write = extend_schema(request=None, responses=ENTRY)


class EntryView(TournamentApiView):
    @extend_schema(responses=ENTRY)
    def get(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        entry = entry_of(self.tournament, entry_id)
        if not (entry.status in FIELD or self.insider or holds_card(self.actor, entry)):
            raise NotFound(_("This tournament has no entry %(id)s."), id=entry_id)
        return Response(self.describe(entry))

    @extend_schema(request=requests.EntryEditSerializer, responses=ENTRY)
    def patch(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Change its name, players, seed or fixed table."""
        entry = self.entry_to_run()
        body = self.body(requests.EntryEditSerializer)
        if "fixed_table" in body:
            body["fixed_table"] = body["fixed_table"] or 0
        return self.answer(services.edit_entry(entry=entry, by=self.actor, **body))

    @extend_schema(responses=answers({204: None}))
    def delete(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Remove an entry that has not been paired. A team may while registration is open."""
        services.remove_entry(entry=self.entry_with_card(), by=self.actor)
        return Response(status=204)


class WithdrawView(TournamentApiView):
    @bare_write
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Withdraw the entry. A match that it has not finished is a walkover."""
        return self.answer(services.withdraw(entry=self.entry_to_run(), by=self.actor))


class ReinstateView(TournamentApiView):
    @extend_schema(request=requests.ReturnSerializer, responses=ENTRY)
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Bring a withdrawn entry back."""
        entry = self.entry_to_run()
        body = self.body(requests.ReturnSerializer)
        return self.answer(services.reinstate(entry=entry, by=self.actor, **body))


class AdmitView(TournamentApiView):
    @bare_write
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Approve a registration, or take it off the waiting list."""
        return self.answer(services.admit_entry(entry=self.entry_to_run(), by=self.actor))


class SubstituteView(TournamentApiView):
    @extend_schema(request=requests.SubstitutionSerializer, responses=ENTRY)
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Change a player, from the first match that has no scores yet."""
        entry = self.entry_to_run()
        body = self.body(requests.SubstitutionSerializer)
        return self.answer(services.substitute(entry=entry, by=self.actor, **body))


class KeyView(TournamentApiView):
    @bare_write
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Replace the entry's key. The old one stops working."""
        return self.answer(services.replace_key(entry=self.entry_to_run(), by=self.actor))


class SkipsView(TournamentApiView):
    @extend_schema(request=requests.NewSkipSerializer, responses=ENTRY)
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Leave the entry out of a round that is still to come."""
        entry = self.entry_to_run()
        body = self.body(requests.NewSkipSerializer)
        half_bye = body["kind"] == "half_bye"
        services.skip_round(entry=entry, number=body.get("round"), half_bye=half_bye, by=self.actor)
        return self.answer(entry)


class SkipView(TournamentApiView):
    @bare_write
    def delete(self, request: Request, tournament_id: str, entry_id: int, number: int) -> Response:
        """Let the entry play that round after all."""
        entry = self.entry_to_run()
        services.cancel_skip(entry=entry, number=number, by=self.actor)
        return self.answer(entry)


class PenaltiesView(TournamentApiView):
    @extend_schema(request=requests.NewPenaltySerializer, responses=answers({201: EntrySerializer}))
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Take match points off the entry, with a reason for it and the club's members."""
        entry = self.entry_to_run()
        services.penalise(entry=entry, by=self.actor, **self.body(requests.NewPenaltySerializer))
        return self.answer(entry, 201)


class PenaltyView(TournamentApiView):
    @bare_write
    def delete(
        self, request: Request, tournament_id: str, entry_id: int, penalty_id: int
    ) -> Response:
        """Take a penalty back."""
        entry = self.entry_to_run()
        services.remove_penalty(entry=entry, penalty_id=penalty_id, by=self.actor)
        return self.answer(entry)


class CheckInView(TournamentApiView):
    @bare_write
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Check in, with the entry's key or as an organiser."""
        return self.answer(services.check_in(entry=self.entry_with_card(), by=self.actor))

    @bare_write
    def delete(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Take a check-in back."""
        entry = self.entry_with_card()
        return self.answer(services.check_in(entry=entry, present=False, by=self.actor))


class CallView(TournamentApiView):
    @bare_write
    def post(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Call the organiser to the entry's table."""
        return self.answer(services.call_organiser(entry=self.entry_with_card(), by=self.actor))

    @bare_write
    def delete(self, request: Request, tournament_id: str, entry_id: int) -> Response:
        """Take the call back, or as an organiser answer it."""
        return self.answer(services.close_call(entry=self.entry_with_card(), by=self.actor))


class CardView(TournamentApiView):
    @extend_schema(responses=answers({200: TeamCardSerializer}))
    def get(self, request: Request, tournament_id: str, entry_id: int | None = None) -> Response:
        """What the entry should do now. Without an id, the entry is the one whose key is sent."""
        entry = self._own() if entry_id is None else self.entry_with_card()
        return Response({"entry": self.describe(entry), **describe_card(selectors.card_of(entry))})

    def _own(self) -> Entry:
        entry = cards_held(self.actor, self.tournament).first()
        if entry is None:
            raise Forbidden(_("Send an entry's key to read its card."))
        return entry
