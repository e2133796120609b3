"""A league's dates, its divisions and its next season."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.editing import EditForm
from core.web.fields import Chips, NameField, WholeNumberField
from core.web.filters import bdi
from tournaments.forms.desk.fields import MomentField, WordsField
from tournaments.models import Entry, Pairing, Round, Tournament


class AppointmentForm(EditForm):
    """For a round, or one fixture. Bind and render it in the club's time zone."""

    starts_at = MomentField(label=_("Date and time"), required=False)
    venue = WordsField(label=_("Venue"), required=False, max_length=200)

    def __init__(self, data: Any, *, subject: Round | Pairing) -> None:
        self.subject = subject
        self.usual = subject.round.starts_at if isinstance(subject, Pairing) else None
        when = subject.starts_at or self.usual
        super().__init__(data, initial={"starts_at": when, "venue": subject.venue})
        venue = subject.round.where if isinstance(subject, Pairing) else subject.tournament.venue
        self.fields["venue"].widget.attrs["placeholder"] = venue

    def clean_starts_at(self) -> Any:
        """A fixture that is left at its round's time goes on moving with the round."""
        when = self.cleaned_data["starts_at"]
        return None if when == self.usual else when


class GroupsForm(EditForm):
    """A choice for each entry. 0 leaves it to the draw."""

    def __init__(self, data: Any, *, entries: Sequence[Entry], groups: int) -> None:
        super().__init__(data, initial={str(entry.pk): entry.group or 0 for entry in entries})
        choices = [*((n, str(n)) for n in range(1, groups + 1)), (0, _("Drawn by seed"))]
        self.entries = entries
        for entry in entries:
            self.fields[str(entry.pk)] = forms.TypedChoiceField(
                label=bdi(entry),
                choices=choices,
                coerce=int,
                widget=Chips if groups < 6 else forms.Select,
            )

    def chosen(self) -> dict[int, int]:
        return {entry.pk: self.cleaned_data[str(entry.pk)] for entry in self.entries}


class CopyForm(forms.Form):
    name = NameField(label=_("Tournament name"))
    starts_at = MomentField(label=_("Date and time"), required=False)
    promote = WholeNumberField(
        label=_("Teams promoted"),
        help_text=_(
            "So many go up from each group, and as many go down. Group 1 is the highest. "
            "Between teams that are level your ruling decides, or else the seed."
        ),
        required=False,
    )

    def __init__(self, data: Any, *, tournament: Tournament, promote: int) -> None:
        super().__init__(data, initial={"name": tournament.name, "promote": promote})
        if tournament.groups == 1:
            del self.fields["promote"]

    def clean_promote(self) -> int:
        return self.cleaned_data["promote"] or 0
