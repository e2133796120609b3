"""The house rules that a club's new matches start from."""

from collections.abc import Mapping

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.locks import lock_club
from core.db.transactions import writing
from scoring.models import Match
from scoring.rules import Rules, house_rules_of, rules_for


def default_rules(club: Club, game: str) -> Rules:
    return rules_for(game, club.default_rules.get(game, {}))


def set_default_rules(
    *, club: Club, changes: Mapping[str, Mapping[str, object]], by: Actor
) -> Club:
    """`changes` holds rules by game. Matches already started keep their own."""
    with writing():
        club = lock_club(club)
        require_role(by, club, Role.ORGANISER)
        for game, rules in changes.items():
            changed = rules_for(game, club.default_rules.get(game, {}), rules)
            club.default_rules[game] = house_rules_of(changed)
        club.save(update_fields=["default_rules"])
    return club


def remember_rules(match: Match) -> None:
    """A group with no account goes on with the rules that it last played each game by."""
    club, game = match.club, match.game
    if club.is_claimed or match.event or match.game_rules == default_rules(club, game):
        return
    with writing():
        club = lock_club(club)
        if not club.matches.kept().filter(game=game, pk__gt=match.pk).exists():
            club.default_rules[game] = match.rules
            club.save(update_fields=["default_rules"])
