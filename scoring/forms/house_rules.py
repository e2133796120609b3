"""Choosing house rules: a preset, or each rule by itself."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from core.web.editing import EditForm
from core.web.fields import WholeNumberField
from scoring.rules import GAMES, Rules, house_rules_of, preset_for
from scoring.rules.house_rules import Choice, HouseRule, Switch

CUSTOM = "custom"


class RulesForm(forms.Form):
    """Render it with `{{ form }}`. Sent nothing, it keeps the rules that it was given."""

    template_name = "scoring/house_rules_form.html"

    def __init__(self, data: Any = None, *, rules: Rules, prefix: str = "rules") -> None:
        self.game, self.current = rules.game, house_rules_of(rules)
        presets = (name for name in rules.presets if preset_for(self.game, name) == self.current)
        super().__init__(
            data, prefix=prefix, initial={**self.current, "preset": next(presets, CUSTOM)}
        )
        named = [(name, _(preset.label)) for name, preset in rules.presets.items()]
        self.fields["preset"] = forms.ChoiceField(
            label=_("How do you play?"),
            choices=[*named, (CUSTOM, _("Our own"))],
            required=False,
            widget=forms.RadioSelect,
        )
        for rule in rules.house_rules:
            self.fields[rule.name] = _field_for(rule)

    def presets(self) -> Iterator[dict[str, object]]:
        """Each choice's button and words, and its rules for static/js/house_rules.js."""
        presets = GAMES[self.game].presets
        for button in self["preset"]:
            name = button.data["value"]
            if name == CUSTOM:
                yield {"button": button, "summary": _("Set each rule yourselves.")}
                continue
            region, summary = presets[name].region, presets[name].summary
            yield {
                "button": button,
                "region": region and _(region),
                "summary": summary and _(summary),
                "rules": json.dumps(preset_for(self.game, name)),
            }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("preset") != CUSTOM:
            # Those fields are out of sight, so a slip left in one must not hold the form back.
            for name in self.current:
                self.errors.pop(name, None)
        return data

    def governed(self) -> dict[str, list[str]]:
        """The single rules are heeded only while no preset is chosen."""
        return {self.add_prefix("preset"): [self.add_prefix(name) for name in self.current]}

    def rules(self) -> Mapping[str, object]:
        preset = self.cleaned_data["preset"]
        if preset == CUSTOM:
            return {name: self.cleaned_data[name] for name in self.current}
        return preset_for(self.game, preset) if preset else self.current


class ClubRulesForm(EditForm):
    """A club's house rules for every game."""

    def __init__(self, data: Any, *, rules: Sequence[Rules]) -> None:
        super().__init__(data)
        self.games = {each.game: RulesForm(data, rules=each, prefix=each.game) for each in rules}

    def parts(self) -> Sequence[forms.Form]:
        return list(self.games.values())

    def governed(self) -> dict[str, list[str]]:
        return {name: rules for f in self.games.values() for name, rules in f.governed().items()}

    def sections(self) -> list[tuple[str, RulesForm]]:
        return [(_(GAMES[game].label), form) for game, form in self.games.items()]

    def clean(self) -> dict[str, Any]:
        if not all(form.is_valid() for form in self.games.values()):
            raise forms.ValidationError(_("Check the house rules."))
        return {game: form.rules() for game, form in self.games.items()}


def _field_for(rule: HouseRule) -> forms.Field:
    label = _(rule.label)
    if isinstance(rule, Switch):
        return forms.BooleanField(label=label, required=False)
    if isinstance(rule, Choice):
        options = [(value, _(text)) for value, text in rule.options.items()]
        return forms.ChoiceField(label=label, choices=options)
    return WholeNumberField(
        label=label,
        signed=rule.lowest < 0,
        min_value=rule.lowest,
        max_value=rule.highest,
        required=not rule.optional,
        help_text=_("Leave it empty for no limit.") if rule.optional else "",
    )
