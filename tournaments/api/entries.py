"""The field as a whole, what the desk does to one entry, and what an entry does from its card."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.decorators import action

from clubs.api.files import REFUSED, UPLOAD, ImportQuerySerializer, upload_of
from core.api.operations import operation
from core.errors import NotFound
from tournaments import access, selectors, services
from tournaments.api.base import PartViewSet
from tournaments.api.serializers.cards import TeamCardSerializer
from tournaments.api.serializers.entries import (
    EntriesImportedSerializer,
    EntryEditSerializer,
    EntrySerializer,
    NewEntrySerializer,
    NewPenaltySerializer,
    NewSkipSerializer,
    SeedingSerializer,
    SubstitutionSerializer,
    TakingsSerializer,
    TeamDrawSerializer,
)
from tournaments.api.serializers.rulings import ReasonSerializer, ReturnSerializer
from tournaments.models import FIELD, Entry
from tournaments.selectors.fees import Takings, takings_of


class EntriesViewSet(PartViewSet):
    serializer_class = EntrySerializer
    lookup_url_kwarg = "entry_id"

    def get_queryset(self) -> QuerySet[Entry]:
        entries = selectors.entries_of(self.tournament)
        if self.insider:
            return entries
        own = access.cards_held(self.actor, self.tournament)
        return entries.filter(Q(status__in=FIELD) | Q(pk__in=own))

    def get_object(self) -> Entry:
        """Read afresh each time, so that after a change it shows all that came of it."""
        return access.entry_of(self.tournament, self.kwargs["entry_id"])

    def entry_to_run(self) -> Entry:
        self.to_run()
        return self.get_object()

    def entry_with_card(self) -> Entry:
        entry = self.get_object()
        access.require_card(self.actor, entry)
        return entry

    # The field

    @operation(many=True)
    def list(self) -> QuerySet[Entry]:
        """The field, by seed. Members also see those who have no place yet."""
        return self.get_queryset()

    @operation(body=NewEntrySerializer, status=201)
    def create(self) -> Entry:
        """Add an entry. After round 1 it is absent from the rounds that it missed."""
        entry = services.add_entry(tournament=self.to_run(), by=self.actor, **self.body())
        return access.entry_of(self.tournament, entry.pk)

    @action(["POST"], detail=False, url_path="import", url_name="import")
    @operation(
        body=UPLOAD, query=ImportQuerySerializer, answer=EntriesImportedSerializer, also=REFUSED
    )
    def import_file(self) -> object:
        """Import a spreadsheet or a pasted list, all or nothing. Nobody is added twice."""
        return services.import_entries(
            tournament=self.to_run(), source=upload_of(self.request), by=self.actor, **self.query()
        )

    @action(["POST"], detail=False)
    @operation(body=SeedingSerializer, many=True)
    def seed(self) -> QuerySet[Entry]:
        """Seed the field by a `method`, or in the `order` given."""
        services.seed_entries(tournament=self.to_run(), by=self.actor, **self.body())
        return self.get_queryset()

    @action(["POST"], detail=False)
    @operation(body=TeamDrawSerializer, many=True)
    def draw(self) -> QuerySet[Entry]:
        """Draw the players who came alone into teams."""
        services.draw_teams(tournament=self.to_run(), by=self.actor, **self.body())
        return self.get_queryset()

    @action(["POST"], detail=False, url_path="check-in")
    @operation(many=True, id="tournaments_check_in_everyone")
    def check_in_everyone(self) -> QuerySet[Entry]:
        """Check in every entry that has a place."""
        services.check_in_everyone(tournament=self.to_run(), by=self.actor)
        return self.get_queryset()

    @action(["GET"], detail=False)
    @operation(answer=TakingsSerializer)
    def fees(self) -> Takings:
        """For organisers: what has been paid, and what is owed."""
        return takings_of(self.to_run(), self.tournament.entries.all())

    # One entry, at the desk

    @operation()
    def retrieve(self) -> Entry:
        entry = self.get_object()
        if not (entry.status in FIELD or self.insider or access.holds_card(self.actor, entry)):
            raise NotFound(_("This tournament has no entry %(id)s."), id=entry.pk)
        return entry

    @operation(body=EntryEditSerializer)
    def partial_update(self) -> Entry:
        """Change its name, players, seed, group, fixed table or contact, or mark it paid."""
        entry, body = self.entry_to_run(), self.body()
        for name in body.keys() & {"fixed_table", "group"}:
            body[name] = body[name] or 0
        services.edit_entry(entry=entry, by=self.actor, **body)
        return self.get_object()

    @operation(status=204)
    def destroy(self) -> None:
        """Remove an entry that has not been paired. A team may while registration is open."""
        services.remove_entry(entry=self.entry_with_card(), by=self.actor)

    @action(["POST"], detail=True)
    @operation()
    def withdraw(self) -> Entry:
        """Withdraw the entry. A match that it has not finished is a walkover."""
        services.withdraw(entry=self.entry_to_run(), by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=ReturnSerializer)
    def reinstate(self) -> Entry:
        """Bring a withdrawn entry back."""
        services.reinstate(entry=self.entry_to_run(), by=self.actor, **self.body())
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=ReasonSerializer)
    def disqualify(self) -> Entry:
        """It is withdrawn, ranks last and gets no title. Its results stand for its opponents."""
        services.disqualify(entry=self.entry_to_run(), by=self.actor, **self.body())
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=ReasonSerializer)
    def void(self) -> Entry:
        """In a round robin, let a withdrawn entry's matches count for nobody."""
        services.void_results(entry=self.entry_to_run(), by=self.actor, **self.body())
        return self.get_object()

    @action(["POST"], detail=True)
    @operation()
    def admit(self) -> Entry:
        """Approve a registration, or take it off the waiting list."""
        services.admit_entry(entry=self.entry_to_run(), by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=SubstitutionSerializer)
    def substitute(self) -> Entry:
        """Change a player, from the first match that has no scores yet, or for one round."""
        entry, body = self.entry_to_run(), self.body()
        services.substitute(entry=entry, by=self.actor, number=body.pop("round", None), **body)
        return self.get_object()

    @action(["DELETE"], detail=True, url_path="stand-ins/<int:number>")
    @operation()
    def stand_ins(self) -> Entry:
        """Let the entry's own players play that round after all."""
        entry, number = self.entry_to_run(), self.kwargs["number"]
        services.remove_stand_ins(entry=entry, number=number, by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation()
    def key(self) -> Entry:
        """Replace the entry's key. The old one stops working."""
        services.replace_key(entry=self.entry_to_run(), by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=NewSkipSerializer)
    def skips(self) -> Entry:
        """Leave the entry out of a round that is still to come."""
        entry, body = self.entry_to_run(), self.body()
        half_bye = body["kind"] == "half_bye"
        services.skip_round(entry=entry, number=body.get("round"), half_bye=half_bye, by=self.actor)
        return self.get_object()

    @action(["DELETE"], detail=True, url_path="skips/<int:number>")
    @operation()
    def skip(self) -> Entry:
        """Let the entry play that round after all."""
        services.cancel_skip(entry=self.entry_to_run(), number=self.kwargs["number"], by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation(body=NewPenaltySerializer, status=201)
    def penalties(self) -> Entry:
        """Take match points off the entry, with a reason for it and the club's members."""
        services.penalise(entry=self.entry_to_run(), by=self.actor, **self.body())
        return self.get_object()

    @action(["DELETE"], detail=True, url_path="penalties/<int:penalty_id>")
    @operation()
    def penalty(self) -> Entry:
        """Take a penalty back."""
        penalty_id = self.kwargs["penalty_id"]
        services.remove_penalty(entry=self.entry_to_run(), penalty_id=penalty_id, by=self.actor)
        return self.get_object()

    # One entry, from its card

    @action(["GET"], detail=True)
    @operation(answer=TeamCardSerializer)
    def card(self) -> selectors.Card:
        """What the entry should do now."""
        return selectors.card_of(self.entry_with_card())

    @action(["POST"], detail=True, url_path="check-in")
    @operation()
    def check_in(self) -> Entry:
        """Check in, with the entry's key or as an organiser."""
        services.check_in(entry=self.entry_with_card(), by=self.actor)
        return self.get_object()

    @check_in.mapping.delete
    @operation()
    def check_out(self) -> Entry:
        """Take a check-in back."""
        services.check_in(entry=self.entry_with_card(), present=False, by=self.actor)
        return self.get_object()

    @action(["POST"], detail=True)
    @operation()
    def call(self) -> Entry:
        """Call the organiser to the entry's table."""
        services.call_organiser(entry=self.entry_with_card(), by=self.actor)
        return self.get_object()

    @call.mapping.delete
    @operation()
    def close_call(self) -> Entry:
        """Take the call back, or as an organiser answer it."""
        services.close_call(entry=self.entry_with_card(), by=self.actor)
        return self.get_object()
