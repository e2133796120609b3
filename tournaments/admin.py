"""Django's admin, for looking. A tournament is run from its desk, and deleted by its service."""

from dataclasses import replace
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from clubs.access import actor_of
from scoring.admin import ReadOnly, ThroughServices
from tournaments import services
from tournaments.models import Entry, HistoryLine, Pairing, Round, Tournament
from tournaments.selectors import contents_of


class EntryInline(ReadOnly, admin.TabularInline[Entry, Tournament]):
    model = Entry
    fields = ["seed", "name", "first", "second", "status", "checked_in"]
    ordering = ["seed"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return super().get_queryset(request).select_related("first", "second")


class RoundInline(ReadOnly, admin.TabularInline[Round, Tournament]):
    model = Round
    fields = ["number", "published_at", "clock_ends_at"]
    ordering = ["number"]
    show_change_link = True


class PairingInline(ReadOnly, admin.TabularInline[Pairing, Round]):
    model = Pairing
    fields = ["table", "slot", "best_of", "match"]
    ordering = ["ahead", "table"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pairing]:
        return super().get_queryset(request).select_related("match")


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, ThroughServices):
    list_display = ["name", "club", "format", "status", "current_round"]
    list_filter = ["status", "format", "game"]
    list_select_related = ["club"]
    search_fields = ["name", "public_id"]
    inlines = [EntryInline, RoundInline]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return ThroughServices.has_delete_permission(self, request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [part for each in objs for part in (str(each), contents_of(each))], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Tournament) -> None:
        services.delete_tournament(tournament=obj, by=replace(actor_of(request), site_admin=True))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Tournament]) -> None:
        for tournament in queryset:
            self.delete_model(request, tournament)


@admin.register(Round)
class RoundAdmin(ReadOnly, admin.ModelAdmin[Round]):
    list_display = ["tournament", "number", "published_at"]
    list_select_related = ["tournament"]
    inlines = [PairingInline]


@admin.register(HistoryLine)
class HistoryAdmin(ReadOnly, admin.ModelAdmin[HistoryLine]):
    list_display = ["at", "tournament", "deed", "account", "party"]
    list_select_related = ["tournament", "account"]
