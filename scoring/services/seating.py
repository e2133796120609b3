"""Putting players in a match's four seats."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.models import Player
from clubs.services.lineups import check_not_hidden, player_named, team_of
from core.errors import Invalid
from core.text.names import clean_name, name_key
from scoring.models import SEAT_FIELDS, Match
from scoring.rules import SEATS

SEATING_FIELDS = (*SEAT_FIELDS, "team_a", "team_b", "name_a", "name_b")

Sitter = Player | str | None
"""A player, a name that finds or makes one, or an empty seat."""


def check_may_seat(match: Match, sitters: Sequence[Sitter], by: Actor) -> None:
    """A match's key shows the hidden players at that table, and must not find any others."""
    if not by.has_role(match.club):
        seated = {player.name_key for player in match.players if player}
        typed = [name for name in sitters if isinstance(name, str) and name_key(name) not in seated]
        check_not_hidden(match.club, typed)


def seat_players(match: Match, sitters: Sequence[Sitter]) -> None:
    """Fill the seats and find the teams, without saving the match."""
    if len(sitters) not in (0, len(SEATS)):
        raise Invalid(
            _("Give four players in order of play, not %(count)s. A name may be left empty."),
            count=len(sitters),
        )
    players = [_player(match, sitter) for sitter in sitters or [None] * len(SEATS)]
    for seat, player in enumerate(players):
        if player and player in players[:seat]:
            raise Invalid(
                _("%(name)s is in two seats. If they are two people, add an initial to one."),
                name=player.name,
            )
    for field, player in zip(SEAT_FIELDS, players, strict=True):
        setattr(match, field, player)
    for side, (one, another) in (("a", players[0::2]), ("b", players[1::2])):
        old, team = (
            getattr(match, f"team_{side}"),
            team_of(one, another) if one and another else None,
        )
        setattr(match, f"team_{side}", team)
        # A side goes by its team's name unless it was given one of its own.
        if getattr(match, f"name_{side}") in ("", old and old.name):
            setattr(match, f"name_{side}", team.name if team else "")


def _player(match: Match, sitter: Sitter) -> Player | None:
    if not isinstance(sitter, str):
        return sitter
    name = clean_name(sitter)
    if not name:
        return None
    for seated in filter(None, match.players):
        # A group has no roster page, so retyping a name is how its spelling gets mended.
        if not match.club.is_claimed and seated.name_key == name_key(name) and seated.name != name:
            seated.name = name
            seated.save(update_fields=["name"])
    return player_named(match.club, name)


def archive_mistyped(match: Match, unseated: Sequence[Player]) -> None:
    """Stop suggesting a group's player whose only match this was. The history still names them."""
    if match.club.is_claimed:
        return
    for player in unseated:
        seats = Q(*((field, player) for field in SEAT_FIELDS), _connector=Q.OR)
        if not match.club.matches.exclude(pk=match.pk).filter(seats).exists():
            player.archived = True
            player.save(update_fields=["archived"])
