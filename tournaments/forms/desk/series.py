"""A whole series from a slip, and the house rules of a stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from core.text.bidi import isolate
from core.web.editing import EditForm
from core.web.fields import WholeNumberField
from scoring.forms.house_rules import RulesForm
from scoring.models import as_side
from scoring.rules import GAMES, Score, rules_for
from scoring.services.endings import result_of
from tournaments.forms.desk.fields import VoidingForm
from tournaments.models import Tournament
from tournaments.pairing import StageName
from tournaments.selectors import Table
from tournaments.services import SlipLine

_STANDS_OTHERWISE = _("Match %(number)s now stands at %(a)s to %(b)s. Save again to replace that.")


class SlipForm(VoidingForm):
    """A line for each match that the series may take. A result carries its match's revision."""

    sides = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, data: Any, *, table: Table, game: str, sides: str) -> None:
        super().__init__(data, initial={"sides": sides})
        self.rules, self.matches = GAMES[game], table.matches
        draws = table.series.counted - sum(table.series.wins)
        self.numbers = range(1, max(table.pairing.best_of + draws, len(table.matches)) + 1)
        names = {"a": table.name_a, "b": table.name_b}
        unsaid = _("Who won?") if self.rules.needs_winner else _("Winner: by the totals")
        winners = [(side, _("Winner: %(name)s") % {"name": name}) for side, name in names.items()]
        for number in self.numbers:
            match = _("Match %(number)s") % {"number": number}
            for side, name in names.items():
                self.fields[f"{side}{number}"] = WholeNumberField(
                    label=f"{match} · {name}", signed=True, required=False
                )
            self.fields[f"winner{number}"] = forms.ChoiceField(
                label=f"{match} · {_('Winner')}", choices=[("", unsaid), *winners], required=False
            )
            self.fields[f"revision{number}"] = WholeNumberField(
                required=False, widget=forms.HiddenInput
            )
        for number, played in enumerate(table.matches, 1):
            result = None if played.deleted_at else played.result
            if result:
                self.initial[f"revision{number}"] = played.revision
            if result and not result.walkover and number <= table.series.present:
                self.initial[f"a{number}"], self.initial[f"b{number}"] = result.totals
                if self.rules.needs_winner or result.winner != result.totals.leader:
                    self.initial[f"winner{number}"] = result.winner

    def rows(self) -> Iterator[dict[str, Any]]:
        for number in self.numbers:
            row = {name: self[f"{name}{number}"] for name in ("a", "b", "winner", "revision")}
            asks_winner = row["winner"].value() or not self.rules.totals_decide
            yield {**row, "number": number, "asks_winner": asks_winner}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        data, lines = self.cleaned_data, []
        typed = [n for n in self.numbers if (data[f"a{n}"], data[f"b{n}"]) != (None, None)]
        for number in range(1, max(typed, default=1) + 1):
            a, b, winner = (data[f"{name}{number}"] for name in ("a", "b", "winner"))
            if a is None or b is None:
                problem = _("Type both scores of match %(number)s.")
            elif self.rules.needs_winner and not winner:
                problem = _("Say who won match %(number)s.")
            else:
                lines.append(SlipLine(Score(a, b), as_side(winner), data[f"revision{number}"]))
                continue
            raise forms.ValidationError(problem % {"number": number})
        return {**data, "lines": [*map(self._as_seen, self.numbers, lines)]}

    def _as_seen(self, number: int, line: SlipLine) -> SlipLine:
        """A result that came after the slip was drawn is shown, and the next Save replaces it."""
        match = next(iter(self.matches[number - 1 :]), None)
        if not (match and match.result) or match.deleted_at or match.revision == line.revision:
            return line
        if match.result != result_of(line.totals, line.winner):
            gaps = {"number": number, "a": isolate(match.total_a), "b": isolate(match.total_b)}
            self.add_error(None, _STANDS_OTHERWISE % gaps)
            self.data = {**dict(self.data.items()), f"revision{number}": match.revision}
        return replace(line, revision=match.revision)


class StageRulesForm(EditForm):
    def __init__(self, data: Any, *, tournament: Tournament, stage: StageName) -> None:
        super().__init__(data)
        self.tournament, self.stage = tournament, stage
        _best_of, rules = tournament.terms_of(stage)
        self.house_rules = RulesForm(data, rules=rules_for(tournament.game, rules))

    def parts(self) -> Sequence[forms.Form]:
        return [self.house_rules]

    def governed(self) -> dict[str, list[str]]:
        return self.house_rules.governed()

    def clean(self) -> dict[str, Any]:
        """Only what differs from the stage before is kept, so that the rest follows it."""
        if not self.house_rules.is_valid():
            raise forms.ValidationError(_("Check the house rules."))
        _best_of, before = self.tournament.terms_of("playoff" if self.stage == "final" else None)
        own = {
            name: rule for name, rule in self.house_rules.rules().items() if rule != before[name]
        }
        stages = self.tournament.stages
        return {"stages": stages | {self.stage: stages.get(self.stage, {}) | {"rules": own}}}
