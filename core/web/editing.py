"""Forms that edit something which another person may have changed since the page was drawn.

Such a form carries the values that it was drawn from. When it comes back, a field that this person
left alone takes its present value, and one that both changed is shown with both values to choose
from. A form sent without them is taken to have been drawn just now.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Model
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from core.db.advisory import Gated
from core.db.transactions import writing
from core.errors import NotFound


@dataclass(frozen=True)
class Clash:
    """A field that two people changed. The values are in words."""

    name: str
    label: str
    theirs: str
    yours: str


class EditForm(forms.Form):
    """Bind it through `editing`. forms/errors.html renders what it carries and what clashes."""

    drawn_from = ""
    clashes: Sequence[Clash] = ()

    def parts(self) -> Sequence[forms.Form]:
        """The forms that are sent together as this one."""
        return [self]

    def governed(self) -> Mapping[str, Sequence[str]]:
        """For a choice that decides whether other fields are heeded, the names of those fields."""
        return {}


F = TypeVar("F", bound=EditForm)


@contextmanager
def editing(
    request: HttpRequest, draw: Callable[[QueryDict | None], F], *, lock: Model
) -> Iterator[F]:
    """The form that `draw` makes from the present values, to be saved inside the block.

    `lock` is the row that the service locks first. It is read afresh, and held to the end.
    """
    if request.method != "POST":
        yield edit_form(draw)
        return
    with writing():
        if isinstance(lock, Gated):
            lock.before_locking()
        held = lock.__class__._default_manager.select_for_update(no_key=True, of=["self"])
        try:
            lock.refresh_from_db(from_queryset=held)
        except ObjectDoesNotExist:
            raise NotFound(_("Someone else has just deleted this.")) from None
        yield edit_form(draw, request.POST)


def edit_form(draw: Callable[[QueryDict | None], F], sent: QueryDict | None = None) -> F:
    """`editing` without the lock, for a service that checks a revision itself."""
    form = draw(None)
    fields = {field.html_name: field for part in form.parts() for field in part}
    present = {name: _as_sent(field) for name, field in fields.items()}
    if sent is not None:
        seen = dict(parse_qsl(sent.get("drawn_from", ""), keep_blank_values=True))
        merged, clashing = _merge(sent, seen, present, form.governed()) if seen else (sent, [])
        form = draw(merged)
        form.clashes = [
            Clash(
                name,
                str(fields[name].label),
                theirs=_in_words(fields[name], present[name]),
                yours=_in_words(fields[name], _typed(sent, name)),
            )
            for name in clashing
        ]
        if clashing:
            form.add_error(None, _("Someone else has changed this too. Nothing is saved yet."))
        if any(_typed(sent, name) != seen[name] for name in seen.keys() - present.keys()):
            form.add_error(
                None,
                _("Something that you changed can no longer be changed. Save again for the rest."),
            )
    form.drawn_from = urlencode(present)
    return form


def _merge(
    sent: QueryDict,
    seen: Mapping[str, str],
    present: Mapping[str, str],
    governed: Mapping[str, Sequence[str]],
) -> tuple[QueryDict, list[str]]:
    """This person's changes over the present values, and the fields that someone else changed."""
    changed = {name for name in seen if _typed(sent, name) != seen[name]}
    changed |= {name for name in seen if changed.intersection(governed.get(name, ()))}
    merged, clashing = sent.copy(), []
    for name, value in present.items():
        if name not in changed or sent.get(f"keep-{name}") == "theirs":
            merged[name] = value
        elif value not in (seen[name], _typed(sent, name)):
            clashing.append(name)
    return merged, clashing


def _as_sent(field: forms.BoundField) -> str:
    """What a browser sends for a field that nobody has touched."""
    widget, value = field.field.widget, field.value()
    if isinstance(widget, forms.CheckboxInput):
        return "on" if value else ""
    return "".join(widget.format_value(value) or "").strip()


def _typed(sent: QueryDict, name: str) -> str:
    return sent.get(name, "").replace("\r\n", "\n").strip()


def _in_words(field: forms.BoundField, value: str) -> str:
    if isinstance(field.field, forms.BooleanField):
        return _("Yes") if value else _("No")
    if isinstance(field.field, forms.DateTimeField):
        value = value.replace("T", " ")
    labels = {str(key): label for key, label in getattr(field.field, "choices", ())}
    return labels.get(value, value) or _("Left empty")
