"""A club's settings, its roles, and the last word before deleting it."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import MAX_CONTACT_LENGTH, MAX_DESCRIPTION_LENGTH, Club, Role, Visibility
from clubs.services.groups import time_zones
from clubs.services.slugs import MAX_SLUG_LENGTH
from core.text.names import name_key
from core.web.editing import EditForm
from core.web.fields import NameField

_VISIBILITIES = [
    (Visibility.PUBLIC, _("Public: in the directory, for anyone to see")),
    (Visibility.UNLISTED, _("Unlisted: only for those who have its link")),
    (Visibility.PRIVATE, _("Private: only for its members")),
]


def _zone_choices() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]


class ClubForm(forms.Form):
    name = NameField(label=_("Club name"))
    visibility = forms.ChoiceField(
        label=_("Who can see it"),
        choices=_VISIBILITIES,
        initial=Visibility.PUBLIC,
        widget=forms.RadioSelect,
    )


class NewClubForm(ClubForm):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def clean_time_zone(self) -> str:
        """It is only the browser's guess, so one that is not known is passed over."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class ClubSettingsForm(ClubForm, EditForm):
    field_order = ["name", "description", "contact"]
    description = forms.CharField(
        label=_("Description"),
        help_text=_("Who plays, where and when. Everyone who can see the club can read it."),
        max_length=MAX_DESCRIPTION_LENGTH,
        required=False,
        widget=forms.Textarea({"rows": 4, "dir": "auto"}),
    )
    contact = forms.CharField(
        label=_("Contact"),
        help_text=_("A name and number, an email address or a link, shown under the description."),
        max_length=MAX_CONTACT_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    slug = forms.CharField(
        label=_("Address"),
        help_text=_("The club's part of its links. If you change it, the old links stop working."),
        max_length=MAX_SLUG_LENGTH,
        required=False,
        widget=forms.TextInput({"dir": "ltr", "autocapitalize": "none", "spellcheck": "false"}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zone_choices, widget=forms.Select({"translate": "no"})
    )
    inactive_after_days = forms.IntegerField(
        label=_("Days without a match before a player is inactive"),
        help_text=_("Inactive players keep their ratings, and are shown on request."),
        required=False,
    )

    def __init__(self, data: Any, *, club: Club) -> None:
        super().__init__(data, initial={name: getattr(club, name) for name in self.base_fields})
        self.fields["name"].required = bool(club.name)
        if not club.is_claimed:
            del self.fields["visibility"], self.fields["slug"]
        elif club.visibility != Visibility.UNLISTED:
            self.fields["visibility"].help_text = _(
                "Making it unlisted gives it a new, secret address."
            )
        else:
            self.initial["slug"] = ""
            self.fields["slug"].help_text = _(
                "A public or private club can choose its address. "
                "Leave this empty to keep the present links."
            )


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class MemberForm(RoleForm, EditForm):
    pass


class DeleteClubForm(forms.Form):
    name = NameField(label=_("To be sure, type the club's name"))

    def __init__(self, data: Any, *, club: Club) -> None:
        super().__init__(data)
        self.club = club

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(str(self.club)):
            raise forms.ValidationError(_("The club is called “%(name)s”.") % {"name": self.club})
        return str(self.club)
