"""Swapping two entries of a draft, and pairing a round by hand."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.text.names import name_key, whole_number
from core.web.fields import WholeNumberField
from tournaments.selectors import Listed, RoundView
from tournaments.tiebreaks import Bye, ByeKind, Pairing


class SwapForm(forms.Form):
    entries = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def clean_entries(self) -> list[int]:
        chosen = self.cleaned_data["entries"] or ()
        if len(chosen) != 2:
            raise forms.ValidationError(_("Tick exactly two entries, then swap them."))
        return [WholeNumberField().clean(each) for each in chosen]


class ByHandForm(forms.Form):
    """A box for each place, which takes a name or a seed.

    The boxes share one list of suggestions: 256 menus of 256 entries would stall the page.
    """

    def __init__(
        self, data: Any, *, entries: Sequence[Listed], table_size: int, draft: RoundView | None
    ) -> None:
        super().__init__(data)
        self.entries = entries
        self._by_name = {name_key(entry.name): entry for entry in entries}
        self._by_seed = {entry.seed: entry for entry in entries}
        drafted = [table.a + table.b for table in draft.tables] if draft else []
        resting = [bye.entry for bye in draft.byes if bye.kind == ByeKind.BYE] if draft else []
        count = len(entries) // table_size
        self.tables = [
            self._boxes(f"table{n + 1}", table_size, drafted[n] if n < len(drafted) else ())
            for n in range(count)
        ]
        self.byes = self._boxes("bye", max(len(resting), len(entries) % table_size, 1), resting)

    def clean(self) -> dict[str, Any]:
        pairings = []
        for boxes in self.tables:
            seated = self._named(boxes)
            if len(seated) == len(boxes):
                half = len(seated) // 2
                pairings.append(Pairing(tuple(seated[:half]), tuple(seated[half:])))
            elif seated and not any(box.errors for box in boxes):
                empty = next(box for box in boxes if not self.cleaned_data[box.name])
                self.add_error(empty.name, _("Fill this place, or empty the whole table."))
        byes = [Bye(entry) for entry in self._named(self.byes)]
        if self.errors:
            raise forms.ValidationError(_("Nothing was paired. Check the places marked below."))
        return {"pairings": pairings, "byes": byes}

    def _boxes(self, row: str, count: int, shown: Sequence[Listed]) -> list[forms.BoundField]:
        names = [f"{row}-{place}" for place in range(1, count + 1)]
        self.fields.update({name: forms.CharField(required=False) for name in names})
        self.initial = {**self.initial, **dict(zip(names, (e.name for e in shown), strict=False))}
        return [self[name] for name in names]

    def _named(self, boxes: Sequence[forms.BoundField]) -> list[int]:
        found = []
        for box in boxes:
            if not (text := self.cleaned_data.get(box.name)):
                continue
            if entry := self._by_name.get(name_key(text)) or self._by_seed.get(whole_number(text)):
                found.append(entry.id)
            else:
                problem = _("Nobody who can play is called “%(text)s”, or has that seed.")
                self.add_error(box.name, problem % {"text": text})
        return found
