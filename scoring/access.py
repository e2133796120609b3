"""Who may watch a match, and who may score it."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Role
from core.db.prepared import Prepared
from core.errors import Forbidden, NotFound
from scoring.models import Match
from scoring.protocols import policies


def holds_key(actor: Actor, match: Match) -> bool:
    return actor.holds(match.key) or actor.holds(match.former_host_key)


def may_see_key(actor: Actor, match: Match) -> bool:
    """Not by the members' link, or the key would outlast its replacement."""
    return holds_key(actor, match) or actor.own_role_in(match.club) is not None


def may_score(actor: Actor, match: Match) -> bool:
    return (
        holds_key(actor, match)
        or actor.has_role(match.club)
        or any(policy.may_score(match, actor) for policy in policies())
    )


def check_readable(actor: Actor, match: Match | None) -> Match:
    if match is None or not (actor.may_read(match.club) or may_score(actor, match)):
        raise NotFound(_("There is no such match, or it is private. Check the link, or sign in."))
    return match


def check_kept(match: Match) -> None:
    if match.deleted_at:
        raise NotFound(_("This match was deleted. The host or an organiser can bring it back."))


def check_scorer(actor: Actor, match: Match) -> None:
    if not may_score(actor, match):
        raise Forbidden(_("You can watch this match, but not score it. Ask for its scoring link."))


def may_adjust(actor: Actor, match: Match) -> bool:
    """For someone who may score it."""
    return not match.event or actor.has_role(match.club, Role.ORGANISER)


def check_may_adjust(actor: Actor, match: Match) -> None:
    if not may_adjust(actor, match):
        raise Forbidden(
            _("In a tournament, only an organiser can add, change or remove an adjustment.")
        )


def match_to_watch(actor: Actor, match_id: str, *, even_deleted: bool = False) -> Match:
    found = _match.first(match_id) if match_id.isprintable() else None
    match = check_readable(actor, found)
    if not even_deleted:
        check_kept(match)
    return match


@Prepared
def _match(public_id: str) -> QuerySet[Match]:
    matches = Match.objects.with_players().select_related("club")
    return matches.filter(public_id=public_id, club__discarded=False)


def match_to_score(actor: Actor, match_id: str) -> Match:
    match = match_to_watch(actor, match_id)
    check_scorer(actor, match)
    return match
