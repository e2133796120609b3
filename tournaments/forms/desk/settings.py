"""Creating a tournament, and its settings."""

from collections.abc import Collection, Sequence
from typing import Any, cast

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from core.web.editing import EditForm
from core.web.fields import Chips, NameField, WholeNumberField
from scoring.forms.house_rules import RulesForm
from scoring.models import game_choices
from scoring.rules import GAMES, rules_for
from scoring.rules.house_rules import TARGET
from tournaments.forms.desk.fields import MomentField, MoneyField, PointsField, WordsField
from tournaments.models import (
    FORMAT_LABELS,
    RANK_BY_LABELS,
    TIEBREAK_LABELS,
    Confirmation,
    Schedule,
    Tournament,
)
from tournaments.pairing import BEST_OF, Format, Settings, stages_in
from tournaments.services import Options

_MEANINGS = {
    Format.SWISS: _("Nobody goes out. Each round, teams on the same points meet."),
    Format.ROUND_ROBIN: _(
        "Every team plays every other, in groups if you like. Good for a league."
    ),
    Format.KNOCKOUT: _("Lose once and you are out."),
    Format.DOUBLE_KNOCKOUT: _("Lose twice and you are out."),
    Format.MIXER: _("People enter alone, and have a new partner each round."),
}
_LEAGUES = (Format.SWISS, Format.ROUND_ROBIN, Format.MIXER)
_WITH_PLAYOFF = (Format.SWISS, Format.ROUND_ROBIN)
_WITH_FINAL = (*_WITH_PLAYOFF, Format.KNOCKOUT, Format.DOUBLE_KNOCKOUT)
_SHAPE = {
    "rounds": _LEAGUES,
    "groups": (Format.ROUND_ROBIN,),
    "legs": (Format.ROUND_ROBIN,),
    "playoff": _WITH_PLAYOFF,
    "third_place": (Format.SWISS, Format.ROUND_ROBIN, Format.KNOCKOUT),
}
FORMATS_WITH = {
    **_SHAPE,
    **dict.fromkeys(("schedule", "every_days"), (Format.ROUND_ROBIN,)),
    **dict.fromkeys(("playoff_best_of", "playoff_target"), _WITH_PLAYOFF),
    **dict.fromkeys(("final_best_of", "final_target"), _WITH_FINAL),
}
"""A field is shown, and heeded, only with these formats."""
_STAGES = ("playoff", "final")
_OUTCOMES = ("win", "draw", "loss")
_PLACES = range(1, len(TIEBREAK_LABELS) + 1)


def _format_choices() -> list[tuple[str, str]]:
    line = '<span><b>{}</b> <small class="muted">{}</small></span>'
    return [(name, format_html(line, FORMAT_LABELS[name], _MEANINGS[name])) for name in _MEANINGS]


def _number(label: Any, help_text: Any = "") -> WholeNumberField:
    return WholeNumberField(label=label, help_text=help_text, required=False)


def _length(label: Any, *, inherits: bool = True) -> forms.TypedChoiceField:
    def choices() -> list[tuple[object, Any]]:
        longer = [(count, _("Best of %(count)s") % {"count": count}) for count in BEST_OF[1:]]
        return [*[("", _("As the stage before"))] * inherits, (1, _("One match")), *longer]

    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


def _switch(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class TournamentForm(EditForm):
    """Bind and render it in the club's time zone. `tournament` may be one that is not saved."""

    name = NameField(label=_("Tournament name"))
    game = forms.ChoiceField(label=_("Game"), choices=game_choices, widget=Chips)
    starts_at = MomentField(label=_("Date and time"), required=False)
    venue = WordsField(label=_("Venue"), required=False, max_length=200)
    about = forms.CharField(
        label=_("Description"),
        help_text=_("Prizes, house rules, how to get there. It shows on the public page."),
        required=False,
        widget=forms.Textarea({"dir": "auto", "rows": 4}),
    )
    fee = MoneyField(
        label=_("Fee"), help_text=_("For a team, or a player in a mixer."), required=False
    )
    currency = WordsField(label=_("Currency"), required=False, max_length=12)

    format = forms.ChoiceField(label=_("Format"), choices=_format_choices, widget=forms.RadioSelect)
    rounds = _number(_("Rounds"), _("Before any playoff. Leave it empty to suit the field."))
    groups = _number(_("Groups"), _("Teams are shared among them by seed, unless you choose."))
    legs = _number(_("Times through"), _("With 2, everyone meets twice."))
    playoff = _number(_("Teams in the playoff"), _("The best go on to a knockout. Empty for none."))
    third_place = _switch(_("Play a match for third place"))
    schedule = forms.ChoiceField(
        label=_("Schedule"), choices=Schedule.choices, widget=forms.RadioSelect, required=False
    )
    every_days = _number(
        _("Days between rounds"), _("Round 1 is at the date above. You can move any fixture later.")
    )

    best_of = _length(_("Each table plays"), inherits=False)
    playoff_best_of = _length(_("The playoff plays"))
    playoff_target = _number(
        _("Total that wins in the playoff"), _("Empty for the same as before.")
    )
    final_best_of = _length(_("The final plays"))
    final_target = _number(_("Total that wins in the final"), _("Empty for the same as before."))

    confirmation = forms.ChoiceField(
        label=_("Results from the tables"),
        choices=Confirmation.choices,
        widget=forms.RadioSelect,
        required=False,
    )
    auto_advance = _switch(
        _("Pair each round automatically"), _("It is published as soon as the last result counts.")
    )
    round_minutes = _number(
        _("Minutes a round"), _("The clock starts with each round. Empty for no clock.")
    )
    tables = _number(_("Tables in the room"), _("If there are too few, matches queue for them."))

    registration = _switch(
        _("Teams can register themselves"), _("By a link or a code to scan, until round 1.")
    )
    capacity = _number(_("Most entries"), _("Leave it empty for no limit."))
    waiting_list = _switch(_("Keep a waiting list when it is full"))
    approval = _switch(_("I approve each registration"))
    check_in = _switch(_("Check-in on the night"), _("Only those who check in are paired."))

    rank_by = forms.ChoiceField(
        label=_("Rank first by"),
        choices=list(RANK_BY_LABELS.items()),
        widget=forms.RadioSelect,
        required=False,
    )
    win = PointsField(label=_("Points for a win"), required=False)
    draw = PointsField(label=_("Points for a draw"), required=False)
    loss = PointsField(label=_("Points for a loss"), required=False)

    def __init__(self, data: Any, *, tournament: Tournament, locked: Collection[str] = ()) -> None:
        super().__init__(data, initial=_shown(tournament))
        self.tournament, self.locked = tournament, locked
        for name in locked:
            del self.fields[name]
        for name, formats in FORMATS_WITH.items():
            if "format" in locked and tournament.format not in formats:
                self.fields.pop(name, None)
        if "schedule" in locked and not tournament.has_fixtures:
            self.fields.pop("every_days", None)
        for place in _PLACES:
            self.fields[f"tiebreak{place}"] = forms.ChoiceField(
                label=_("Tie-break %(number)s") % {"number": place},
                choices=[("", "—"), *TIEBREAK_LABELS.items()],
                required=False,
            )
        rules = dict(tournament.club.default_rules)
        if tournament.pk:
            rules[tournament.game] = tournament.rules
        self.house_rules = {
            game: RulesForm(data, rules=rules_for(game, rules.get(game, {})), prefix=game)
            for game in ([tournament.game] if "game" in locked else GAMES)
        }

    def parts(self) -> Sequence[forms.Form]:
        return [self, *self.house_rules.values()]

    def governed(self) -> dict[str, list[str]]:
        rules = {name: own for f in self.house_rules.values() for name, own in f.governed().items()}
        every_rule = [field.html_name for form in self.house_rules.values() for field in form]
        return rules | {"format": list(FORMATS_WITH), "game": every_rule}

    @property
    def games(self) -> list[tuple[str, str]]:
        return game_choices()

    @property
    def shape(self) -> list[tuple[forms.BoundField, str]]:
        """The format's own fields, each with the formats that it goes with."""
        return [
            (self[name], " ".join(formats))
            for name, formats in _SHAPE.items()
            if name in self.fields
        ]

    @property
    def stages(self) -> list[tuple[forms.BoundField, forms.BoundField, str]]:
        """Each stage's length and target, with the formats that may have that stage."""
        return [
            (self[length], self[f"{stage}_target"], " ".join(FORMATS_WITH[length]))
            for stage in _STAGES
            if (length := f"{stage}_best_of") in self.fields
        ]

    @property
    def games_with_target(self) -> list[str]:
        return [game for game in self.house_rules if TARGET.name in self.house_rules[game].fields]

    @property
    def tiebreaks(self) -> list[forms.BoundField]:
        return [self[f"tiebreak{place}"] for place in _PLACES]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name, formats in FORMATS_WITH.items():
            if name in self.fields and data.get("format", self.tournament.format) not in formats:
                self.errors.pop(name, None)
                data[name] = None
        if not self.house_rules[data.get("game", self.tournament.game)].is_valid():
            raise forms.ValidationError(_("Check the house rules."))
        return data

    def options(self) -> Options:
        data = dict(self.cleaned_data)
        data["rules"] = self.house_rules[data.get("game", self.tournament.game)].rules()
        data["confirmation"] = data["confirmation"] or Confirmation.NONE
        data["rank_by"] = data["rank_by"] or None
        data["points"] = {outcome: data.pop(outcome) for outcome in _OUTCOMES}
        data["stages"] = {stage: self._stage(stage, data) for stage in _STAGES}
        if "schedule" in data:
            data["schedule"] = data["schedule"] or None
        order = [data.pop(field.name) for field in self.tiebreaks]
        # An order that was never touched goes on following the format.
        if any(field.name in self.changed_data for field in self.tiebreaks):
            data["tiebreaks"] = list(filter(None, order)) or None
        return cast(Options, data)

    def _stage(self, stage: str, data: dict[str, Any]) -> dict[str, Any]:
        """It takes its own fields out of `data`. Its other house rules stay while they can."""
        old, game = self.tournament, data.get("game", self.tournament.game)
        best_of, target = data.pop(f"{stage}_best_of", None), data.pop(f"{stage}_target", None)
        shape = Settings(
            Format(data.get("format", old.format)), playoff=data.get("playoff", old.playoff) or 0
        )
        exists = stage in stages_in(shape)
        untouched = not {f"{stage}_best_of", f"{stage}_target"}.intersection(self.changed_data)
        if not exists and (untouched or not (best_of or target)):
            return {}
        rules = dict(old.stages.get(stage, {}).get("rules", {})) if game == old.game else {}
        rules.pop(TARGET.name, None)
        if target is not None and game in self.games_with_target:
            rules[TARGET.name] = target
        return {"best_of": best_of, "rules": rules}


def _shown(tournament: Tournament) -> dict[str, Any]:
    order = tournament.settings.tiebreak_order if tournament.pk else ()
    return {
        **{name: getattr(tournament, name, None) for name in TournamentForm.base_fields},
        **{outcome: getattr(tournament, f"{outcome}_points") for outcome in _OUTCOMES},
        **{f"tiebreak{place}": name.value for place, name in enumerate(order, start=1)},
        **{f"{name}_best_of": own.get("best_of") for name, own in tournament.stages.items()},
        **{
            f"{name}_target": own.get("rules", {}).get(TARGET.name)
            for name, own in tournament.stages.items()
        },
        "rounds": tournament.round_count,
        "playoff": tournament.playoff or None,
    }


class EveningForm(forms.Form):
    """What a suggestion is made from. None of it is kept."""

    prefix = "evening"

    size = WholeNumberField(
        label=_("Teams expected"), help_text=_("Players, in a mixer."), min_value=2, max_value=2000
    )
    hours = PointsField(label=_("Hours available"), min_value=0.5, max_value=100, initial=4)
