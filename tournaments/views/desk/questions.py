"""What the desk asks before a change that is hard to take back."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.text.bidi import isolate
from core.web.htmx import HtmxRequest
from core.web.questions import Question
from tournaments.access import entry_of
from tournaments.models import Pairing, Tournament


def withdrawing(request: HttpRequest, tournament: Tournament, pk: int) -> Question:
    detail = _(
        "Their results stand, a match that they have not finished goes to their opponents, "
        "and they are left out of later rounds."
    )
    return Question(_("Withdraw %(name)s?") % _named(tournament, pk), detail, yes=_("Withdraw"))


def removing(request: HttpRequest, tournament: Tournament, pk: int) -> Question:
    detail = _("It leaves the list, and its card stops working.")
    return Question(_("Remove %(name)s?") % _named(tournament, pk), detail, yes=_("Remove"))


def replacing_card(request: HttpRequest, tournament: Tournament, pk: int) -> Question:
    title = _("Replace the card of %(name)s?") % _named(tournament, pk)
    detail = _("The old link stops working at once, on their phones and on paper.")
    return Question(title, detail, yes=_("Replace the link"))


def drawing_teams(request: HttpRequest, tournament: Tournament) -> Question:
    detail = _("Their cards show their partners at once, and a draw cannot be taken back.")
    return Question(_("Draw the teams now?"), detail, yes=_("Draw the teams"))


def taking_back(request: HttpRequest, tournament: Tournament, number: int) -> Question | None:
    """One round is kept as a draft, so only a league has anything to lose."""
    if not tournament.has_fixtures or tournament.rounds.filter(in_bracket=True).exists():
        return None
    detail = _("Every round goes, with any dates and venues that you have changed.")
    return Question(_("Take the fixtures back?"), detail, yes=_("Take the fixtures back"))


def replacing_result(request: HttpRequest, tournament: Tournament, pk: int) -> Question | None:
    pairing = Pairing.objects.filter(round__tournament=tournament, pk=pk).first()
    match = pairing.match if pairing else None
    if match is None or match.deleted_at or match.result is None or match.walkover:
        return None
    totals = {"a": isolate(match.total_a), "b": isolate(match.total_b)}
    detail = _("It now stands at %(a)s to %(b)s.") % totals
    return Question(_("Replace this result with a walkover?"), detail, yes=_("Give the walkover"))


def confirming_all(request: HtmxRequest, tournament: Tournament) -> Question | None:
    """Without a script, a score that was typed in a table's line has not come with this form."""
    if request.htmx:
        return None
    detail = _("This settles the scores that the tables sent. To correct one, save its line first.")
    return Question(_("Confirm these results?"), detail, yes=_("Confirm"))


def _named(tournament: Tournament, pk: int) -> dict[str, str]:
    return {"name": isolate(entry_of(tournament, pk))}
