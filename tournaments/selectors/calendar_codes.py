"""Codes that let a calendar, which cannot sign in, read a private club's fixtures and no more."""

from itertools import chain

from django.utils.crypto import constant_time_compare, salted_hmac

from clubs.access import Actor
from tournaments.access import find_tournament
from tournaments.models import Tournament


def calendar_code(actor: Actor, tournament: Tournament) -> str:
    """It lapses with the membership or the key that it was made from."""
    member = tournament.club.memberships.filter(account=actor.account.pk) if actor.account else None
    keys = (each for each in _credentials(tournament) if actor.holds(each))
    own = f"member {member[0].pk}" if member else next(keys, "")
    return own and _code_from(own, tournament)


def tournament_by_calendar_code(tournament_id: str, code: str) -> Tournament | None:
    tournament = find_tournament(tournament_id) if code else None
    if tournament is None:
        return None
    codes = (_code_from(each, tournament) for each in _credentials(tournament))
    return tournament if any(constant_time_compare(code, each) for each in codes) else None


def _credentials(tournament: Tournament) -> list[str]:
    club = tournament.club
    cards = chain(*tournament.entries.values_list("key", "partner_key"))
    members = (f"member {pk}" for pk in club.memberships.values_list("pk", flat=True))
    return list(filter(None, [*cards, club.member_key, club.host_key, *members]))


def _code_from(credential: str, tournament: Tournament) -> str:
    return salted_hmac("calendar", f"{tournament.public_id} {credential}").hexdigest()[:32]
