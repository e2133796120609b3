"""The house rules that a club's new matches start from."""

from collections.abc import Mapping

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.locks import lock_club
from core.db.transactions import writing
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
