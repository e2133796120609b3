"""Changing a whole round's matches in a few queries, for a caller that holds the transaction.

No policy is asked or told about each match: the caller answers for what the change means.
"""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from clubs.access import Actor
from clubs.models import Club
from clubs.topics import club_topic
from core.db.bulk import insert_all
from core.live.bus import publish
from scoring.models import Action, Change, Match, RemovedMatch
from scoring.services.changes import capacity_of
from scoring.topics import match_topic


def lock_matches(matches: QuerySet[Match]) -> list[Match]:
    return list(matches.select_for_update(of=["self"], no_key=True).order_by("pk"))


def create_matches(*, club: Club, matches: Sequence[Match], by: Actor) -> None:
    insert_all(matches)
    _record(club, matches, Action.CREATED, by)


def revise_matches(
    *, club: Club, matches: Sequence[Match], fields: Sequence[str], action: Action, by: Actor
) -> None:
    """Save the named fields of matches that `lock_matches` gave."""
    if not matches:
        return
    Match.objects.bulk_update(matches, fields)
    Match.objects.filter(pk__in=[match.pk for match in matches]).update(revision=F("revision") + 1)
    for match in matches:
        match.revision += 1
        publish(match_topic(match.pk))
    _record(club, matches, action, by)


def erase_matches(*, club: Club, matches: QuerySet[Match]) -> None:
    """With their hands and history. Unlike deleted matches, they cannot be brought back."""
    erased = matches.values_list("public_id", flat=True)
    RemovedMatch.objects.bulk_create(RemovedMatch(club=club, public_id=each) for each in erased)
    matches.delete()


def _record(club: Club, matches: Sequence[Match], action: Action, by: Actor) -> None:
    capacity = capacity_of(by, club)
    insert_all(
        [
            Change(
                match=match,
                club=club,
                revision=match.revision,
                action=action,
                account=by.account,
                capacity=capacity,
            )
            for match in matches
        ]
    )
    publish(club_topic(club.pk))
