"""Django's admin. Nothing here saves a row itself: every edit goes through the services."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from clubs.access import actor_of
from core.db.transactions import writing
from core.errors import Refusal
from core.web.refusals import sentence
from scoring import services
from scoring.models import SEAT_FIELDS, Bid, Change, Hand, Match
from scoring.protocols import Write
from scoring.rules import Call
from scoring.selectors.sheets import facts_of


def _write(request: HttpRequest) -> Write:
    return Write(replace(actor_of(request), site_admin=True))


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ThroughServices(admin.ModelAdmin[Any]):
    """Shows a service's refusal as a message, with the edit rolled back."""

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._guarded(super().changeform_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._guarded(super().delete_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._guarded(super().changelist_view, request, *args, **kwargs)

    def _guarded(
        self, view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        try:
            with writing():
                return view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, sentence(refusal), messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())


class HandInline(ReadOnly, admin.TabularInline[Hand, Match]):
    model = Hand
    ordering = ["number"]
    show_change_link = True


class ChangeInline(ReadOnly, admin.TabularInline[Change, Match]):
    model = Change
    fields = ["revision", "at", "action", "account", "capacity", "before", "after"]
    ordering = ["pk"]


class BidInline(ReadOnly, admin.TabularInline[Bid, Hand]):
    model = Bid
    ordering = ["order"]


class MatchAdminForm(forms.ModelForm[Match]):
    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not isinstance(data.get("rules", {}), dict):
            self.add_error("rules", "House rules are a JSON object.")
        for seat in SEAT_FIELDS:
            if data.get(seat) and data[seat].club_id != self.instance.club_id:
                self.add_error(seat, "That player is in another club.")
        return data


@admin.register(Match)
class MatchAdmin(ThroughServices):
    form = MatchAdminForm
    list_display = [
        "public_id",
        "club",
        "game",
        "played_at",
        "status",
        "total_a",
        "total_b",
        "deleted_at",
    ]
    list_filter = ["game", "status"]
    list_select_related = ["club"]
    search_fields = ["public_id", "club__slug", "club__name"]
    readonly_fields = [
        "club",
        "game",
        "status",
        "winner",
        "total_a",
        "total_b",
        "revision",
        "deleted_at",
    ]
    fields = [
        *readonly_fields,
        *SEAT_FIELDS,
        "name_a",
        "name_b",
        "first_dealer",
        "rules",
        "played_at",
        "friendly",
    ]
    raw_id_fields = SEAT_FIELDS
    inlines = [HandInline, ChangeInline]
    actions = ["bring_back"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Match, form: Any, change: bool) -> None:
        sides = {"a": obj.name_a, "b": obj.name_b}
        details = services.Details(
            obj.players, sides, obj.first_dealer, obj.rules, obj.played_at, obj.friendly
        )
        services.edit_match(match_id=obj.public_id, details=details, write=_write(request))

    def delete_model(self, request: HttpRequest, obj: Match) -> None:
        services.delete_match(match_id=obj.public_id, write=_write(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        for match in queryset.filter(deleted_at=None):
            self.delete_model(request, match)

    @admin.action(description="Bring back the selected matches", permissions=["change"])
    def bring_back(self, request: HttpRequest, queryset: QuerySet[Match]) -> None:
        for match in queryset:
            services.restore_match(match_id=match.public_id, write=_write(request))


@admin.register(Hand)
class HandAdmin(ThroughServices):
    list_display = ["__str__", "match", "side", "bid", "tricks", "redeal"]
    list_select_related = ["match"]
    search_fields = ["match__public_id"]
    raw_id_fields = ["match"]
    inlines = [BidInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Hand | None = None) -> list[str]:
        return ["match", "number"] if obj else ["number"]

    def save_model(self, request: HttpRequest, obj: Hand, form: Any, change: bool) -> None:
        match_id, write = obj.match.public_id, _write(request)
        if change:
            same_contract = set(form.changed_data) <= {"tricks", "trump", "doubled"}
            calls = obj.calls.order_by("order") if same_contract else []
            hand = facts_of(obj, [Call(call.seat, call.amount) for call in calls])
            services.correct_hand(match_id=match_id, number=obj.number, hand=hand, write=write)
        else:
            written = services.record_hand(match_id=match_id, hand=facts_of(obj), write=write)
            obj.number = len(written.sheet.hands)
            obj.pk = obj.match.hands.get(number=obj.number).pk

    def delete_model(self, request: HttpRequest, obj: Hand) -> None:
        services.remove_hand(match_id=obj.match.public_id, number=obj.number, write=_write(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Hand]) -> None:
        # Last first, because removing a hand renumbers those after it.
        for hand in queryset.order_by("-number"):
            self.delete_model(request, hand)
