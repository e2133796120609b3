"""Replacing a match's scoring key."""

from clubs.access import Actor, require_role
from clubs.keys import new_key
from clubs.models import Role
from clubs.services.locks import lock_club
from clubs.topics import recheck_viewers
from core.db.transactions import writing
from scoring.access import match_to_watch
from scoring.models import Action, Match
from scoring.services.batches import revise_matches


def replace_key(*, match_id: str, by: Actor) -> Match:
    """A key leads on to the rematch's, so every match at the table gets a new one."""
    match = match_to_watch(by, match_id)
    require_role(by, match.club, Role.ORGANISER)
    with writing():
        club = lock_club(match.club, alone=True)
        matches = _at_the_table(match_to_watch(by, match_id))
        for each in matches:
            each.key, each.former_host_key = new_key(), ""
        fields = ["key", "former_host_key"]
        revise_matches(club=club, matches=matches, fields=fields, action=Action.KEY_REPLACED, by=by)
        recheck_viewers(club.pk)
    return match_to_watch(by, match_id)


def _at_the_table(match: Match) -> list[Match]:
    while match.previous:
        match = match.previous
    found, latest = [], [match]
    while latest:
        found += latest
        latest = list(Match.objects.filter(previous__in=latest))
    return found
