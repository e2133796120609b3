"""What the format adviser says beside the form for a new tournament."""

from dataclasses import dataclass
from typing import Any

from tournaments.forms.desk.settings import TournamentForm
from tournaments.pairing import Format, Settings, playing_minutes, suggest
from tournaments.presenters.desk.steps import plan_in_words
from tournaments.services.settings import MOST_ROUNDS

USUAL_MINUTES = 45
_COUNTS = ("rounds", "legs", "groups", "playoff")
_SERIES = ("best_of", "playoff_best_of", "final_best_of")


@dataclass(frozen=True)
class Advice:
    """`fields` is the suggestion as the form holds it. `own_plan` is a choice that differs."""

    plan: str
    length: str
    minutes: int
    too_long: bool
    fields: dict[str, str]
    own_plan: str
    own_length: str
    counts_series: bool


def advise(form: TournamentForm, size: int, hours: float, *, keep_format: bool) -> Advice:
    """The form may be half filled in: a field that is empty or wrong has its default."""
    form.is_valid()
    given = {name: value for name, value in form.cleaned_data.items() if value}
    counts = {name: min(max(1, given[name]), MOST_ROUNDS) for name in _COUNTS if name in given}
    first = int(given.get("best_of", 1))
    playoff = int(given.get("playoff_best_of", first))
    series = first, playoff, int(given.get("final_best_of", playoff))
    # A clock ends the round, however long its series.
    lengths = {} if "round_minutes" in given else dict(zip(_SERIES, series, strict=True))
    shape: dict[str, Any] = counts | lengths
    own = Settings(Format(given.get("format", Format.SWISS)), **shape)
    minutes = max(1, given.get("round_minutes", USUAL_MINUTES))
    tables, mixer = max(1, given.get("tables", size)), own.format == Format.MIXER
    plan = suggest(size, hours, round_minutes=minutes, individuals=mixer, tables=tables, series=own)
    length = playing_minutes(plan, size, minutes, tables)
    too_long = length > hours * 60
    fields = {name: str(getattr(plan, name) or "") for name in ("format", *_COUNTS)}
    differs = keep_format and own != plan
    return Advice(
        plan_in_words(plan, size),
        _hours(length),
        minutes,
        too_long=too_long,
        fields={} if too_long else fields,
        own_plan=plan_in_words(own, size) if differs else "",
        own_length=_hours(playing_minutes(own, size, minutes, tables)),
        counts_series=max(lengths.values(), default=1) > 1,
    )


def _hours(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
