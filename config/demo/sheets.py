"""Putting made-up hands on a match's sheet."""

from clubs.access import Actor
from config.demo.cards import Deck
from scoring.models import Action, Capacity, Change, Hand, Match
from scoring.protocols import Write
from scoring.services import record_hand
from scoring.services.hand_rows import for_history, with_facts

KABOOT = Actor(site_admin=True)


def score(match: Match, deck: Deck, *, finish: bool = True, by: Actor = KABOOT) -> None:
    """Play a new match hand by hand, to its end or about half way.

    Only the last hand goes through the service, which replays them all and tells every table.
    Sending each one that way would make the command several times slower.
    """
    seated = [name or "" for name in match.player_names(insider=True)]
    hands = [line.hand for line in deck.play(match.game_rules, match.terms, seated).lines]
    *earlier, last = hands if finish else hands[: len(hands) // 2]
    numbered = list(enumerate(earlier, start=1))
    Hand.objects.bulk_create(
        with_facts(Hand(match=match, number=number), hand) for number, hand in numbered
    )
    facts = [for_history(number, hand) for number, hand in numbered]
    Change.objects.bulk_create(
        Change(
            match=match,
            club_id=match.club_id,
            revision=match.revision + hand["number"],
            action=Action.HAND_ADDED,
            capacity=Capacity.ADMIN,
            after=hand,
        )
        for hand in facts
    )
    Match.objects.filter(pk=match.pk).update(revision=match.revision + len(facts))
    record_hand(match_id=match.public_id, hand=last, write=Write(by))
