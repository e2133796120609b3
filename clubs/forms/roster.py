"""Players and teams."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from clubs.models import Player
from core.web.editing import EditForm
from core.web.fields import NameField


class NewPlayerForm(forms.Form):
    name = NameField(label=_("Add a player"))


class PlayerForm(EditForm):
    name = NameField(label=_("Name"))
    hidden = forms.BooleanField(
        label=_("Hide from public pages"),
        help_text=_("Only members and those scoring see the name. Their matches still count."),
        required=False,
    )
    archived = forms.BooleanField(
        label=_("Archived"),
        help_text=_("Their name is no longer suggested. Playing again brings them back."),
        required=False,
    )


class MergeForm(forms.Form):
    def __init__(self, data: Any, *, player: Player, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["into"] = forms.ModelChoiceField(
            Player.objects.filter(club=player.club_id).exclude(pk=player.pk).order_by("name_key"),
            label=_("The player to keep"),
            empty_label=_("Choose a player"),
        )


class NewTeamForm(forms.Form):
    one = NameField(label=_("Player"))
    another = NameField(label=_("Partner"))
    name = NameField(label=_("Team name (optional)"), required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        for name in ("one", "another"):
            self.fields[name].widget.attrs["list"] = "known-players"


class TeamForm(EditForm):
    name = NameField(
        label=_("Team name"),
        help_text=_("Leave it empty to use the players' names."),
        required=False,
    )
    archived = forms.BooleanField(
        label=_("Archived"),
        help_text=_("Its results stay, and another team can take its name."),
        required=False,
    )
