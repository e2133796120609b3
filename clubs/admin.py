from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.models import Account, Club, Membership, Player, Team
from clubs.services.earlier_names import note_own_name
from clubs.services.groups import time_zones
from clubs.services.keyrings import take_back_keys
from clubs.services.locks import lock_club
from clubs.services.players import announce_change
from clubs.topics import recheck_viewers
from core.text.names import name_key, tidy

admin.site.register(Account, UserAdmin)


class MembershipInline(admin.TabularInline[Membership, Club]):
    model = Membership
    raw_id_fields = ["account"]
    extra = 0


class ClubAdminForm(forms.ModelForm[Club]):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone) for zone in sorted(time_zones())], initial="UTC"
    )


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    form = ClubAdminForm
    list_display = ["slug", "name", "visibility", "created_at"]
    list_filter = ["visibility"]
    search_fields = ["slug", "name"]
    readonly_fields = ["default_rules"]
    inlines = [MembershipInline]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        club = form.instance
        before = dict(club.memberships.values_list("account", "role"))
        super().save_related(request, form, formsets, change)
        after = dict(club.memberships.values_list("account", "role"))
        for account, role in before.items() - after.items():
            take_back_keys(account_id=account, club=club, had=role, has=after.get(account))
        recheck_viewers(club.pk)


class PlayerAdminForm(forms.ModelForm[Player]):
    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        club_id = data["club"].pk if "club" in data else self.instance.club_id
        data["name"] = tidy(data.get("name", ""))
        key = self.instance.name_key = name_key(data["name"])
        namesakes = Player.objects.filter(club=club_id, name_key=key).exclude(pk=self.instance.pk)
        if not key or namesakes.exists():
            raise forms.ValidationError(_("Give a name that no other player in the club has."))
        return data


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin[Player]):
    form = PlayerAdminForm
    list_display = ["name", "club", "archived", "hidden"]
    search_fields = ["name"]
    raw_id_fields = ["club"]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["club"] if obj else []

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        lock_club(obj.club, alone=True)
        super().save_model(request, obj, form, change)
        if change and "name" in form.changed_data:
            note_own_name(obj, form.initial["name"])
        announce_change(obj.club)


@admin.register(Team)
class TeamAdmin(admin.ModelAdmin[Team]):
    """A team comes into being when two players sit down together."""

    list_display = ["__str__", "club", "archived"]
    list_select_related = ["club", "first", "second"]
    search_fields = ["name", "first__name", "second__name"]
    readonly_fields = ["club", "first", "second"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
