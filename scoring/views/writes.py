"""Reading a write's conditions from a posted form."""

from hashlib import sha256
from typing import TypeVar

from django.forms import Form
from django.http import HttpRequest

from clubs.access import actor_of
from core.errors import Invalid
from scoring.forms.writes import WriteForm
from scoring.protocols import Write

F = TypeVar("F", bound=Form)


def valid(form: F) -> F:
    """For forms made of buttons and hidden fields, which have nowhere to show an error."""
    if not form.is_valid():
        raise Invalid(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form


def write_of(request: HttpRequest) -> Write:
    phone = sha256((request.session.session_key or "").encode()).hexdigest()[:16]
    return Write(actor_of(request), phone=phone, **valid(WriteForm(request.POST)).cleaned_data)
