"""Reading a write's conditions from a posted form."""

from typing import TypeVar

from django.forms import Form
from django.http import HttpRequest

from clubs.access import actor_of
from core.errors import Invalid
from scoring.forms.hands import WriteForm
from scoring.protocols import Write

F = TypeVar("F", bound=Form)


def valid(form: F) -> F:
    """For forms made of buttons and hidden fields, which have nowhere to show an error."""
    if not form.is_valid():
        raise Invalid(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form


def write_of(request: HttpRequest) -> Write:
    return Write(actor_of(request), **valid(WriteForm(request.POST)).cleaned_data)
