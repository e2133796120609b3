"""Offering the known spelling of a typed name, before it becomes a second player."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clubs.access import actor_of
from clubs.models import Club
from clubs.selectors.roster import spelt_alike
from core.text.bidi import isolate
from core.web.questions import Question


def known_spellings(
    request: HttpRequest, club: Club | None, typed: Sequence[str], besides: Sequence[object] = ()
) -> list[str]:
    """The names to use. It asks about each that is like a known one, `besides` these."""
    actor, names = actor_of(request), list(typed)
    if club is None or not actor.may_read(club):
        return names
    for index, known in spelt_alike(club, typed, insider=actor.has_role(club)).items():
        if known in names or known in besides:
            continue
        field = f"same-{index}"
        if field not in request.POST:
            both = {"typed": isolate(names[index]), "known": isolate(known)}
            raise Question(
                _("Is %(typed)s the same person as %(known)s?") % both,
                _("%(known)s has played here before.") % both,
                yes=_("Yes, it is %(known)s") % both,
                no=_("No, someone new"),
                field=field,
            )
        if request.POST[field] == "1":
            names[index] = known
    return names
