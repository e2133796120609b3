"""The organiser's decision on hands that arrived after a result was settled."""

from typing import Any

from django.utils.translation import gettext as _

from clubs.access import Actor
from scoring.protocols import Write
from tournaments.forms.desk.late_hands import LateHandsForm
from tournaments.models import Tournament
from tournaments.services.late_hands import decide_late_hands
from tournaments.views.desk.actions import action


@action(LateHandsForm)
def decide(tournament: Tournament, by: Actor, match: str, decision: str, **seen: Any) -> str:
    count = decision == "count"
    decide_late_hands(tournament=tournament, match_id=match, count=count, write=Write(by, **seen))
    return _("The late hands are counted.") if count else _("The result stands.")
