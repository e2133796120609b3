"""The organiser's word on a table whose hands arrived late."""

from django.utils.translation import gettext as _

from core.errors import NotFound
from scoring.models import Match
from scoring.protocols import Write
from scoring.services import Written, decide_held_hands
from tournaments.models import Tournament
from tournaments.services.changes import running
from tournaments.services.results import confirm_result


def decide_late_hands(
    *, tournament: Tournament, match_id: str, count: bool, write: Write
) -> Written:
    """Count the hands that are held, or keep the result. With none held, keeping confirms it."""
    with running(tournament, write.by):
        match = Match.objects.filter(event=tournament.public_id, public_id=match_id).first()
        if match is None:
            raise NotFound(_("This tournament has no such match. Its round may have changed."))
        if match.held_hands or count:
            return decide_held_hands(match_id=match_id, count=count, write=write)
        return confirm_result(match_id=match_id, write=write)
