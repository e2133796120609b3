"""What the format adviser says beside the form for a new tournament."""

from dataclasses import dataclass

from tournaments.forms.desk.settings import TournamentForm
from tournaments.pairing import Format, Settings, suggest, total_rounds
from tournaments.presenters.desk.steps import plan_in_words

USUAL_MINUTES = 45
_COUNTS = ("rounds", "legs", "groups", "playoff")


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


def advise(form: TournamentForm, size: int, hours: float, *, keep_format: bool) -> Advice:
    """The form may be half filled in: a field that is empty or wrong has its default."""
    form.is_valid()
    given = {name: value for name, value in form.cleaned_data.items() if value}
    counts = {name: max(1, given[name]) for name in _COUNTS if name in given}
    own = Settings(Format(given.get("format", Format.SWISS)), **counts)
    minutes = max(1, given.get("round_minutes", USUAL_MINUTES))
    plan = suggest(size, hours, round_minutes=minutes, individuals=own.format == Format.MIXER)
    length = total_rounds(plan, size) * minutes
    differs = keep_format and own != plan
    return Advice(
        plan_in_words(plan, size),
        _hours(length),
        minutes,
        too_long=length > hours * 60,
        fields={name: str(getattr(plan, name) or "") for name in ("format", *_COUNTS)},
        own_plan=plan_in_words(own, size) if differs else "",
        own_length=_hours(total_rounds(own, size) * minutes),
    )


def _hours(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"
