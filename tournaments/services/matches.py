"""The matches behind a tournament's tables: making, reseating and voiding them in bulk."""

import secrets
from collections.abc import Iterable, Sequence

from django.utils import timezone

from clubs.access import Actor
from clubs.models import Team
from scoring.models import Action, Match, Status
from scoring.rules import SEATS, Result, Score
from scoring.services.batches import create_matches, lock_matches, revise_matches
from scoring.services.endings import set_reported
from scoring.services.seating import SEATING_FIELDS
from tournaments.models import Entry, Pairing, Tournament


def has_scores(match: Match) -> bool:
    return not match.deleted_at and (match.hand_count > 0 or match.reported_a is not None)


def locked_matches(pairings: Iterable[Pairing]) -> dict[int | None, Match]:
    wanted = Match.objects.filter(pk__in=[pairing.match_id for pairing in pairings])
    return {match.pk: match for match in lock_matches(wanted)}


def make_matches(
    tournament: Tournament, pairings: Sequence[Pairing], by: Actor, *, gone: Iterable[int] = ()
) -> None:
    """Give each pairing a new match, without saving the pairing. Those `gone` lose by walkover."""
    gone = set(gone)
    for pairing in pairings:
        pairing.match = match = Match(
            club=tournament.club,
            game=tournament.game,
            rules=tournament.rules,
            first_dealer=secrets.choice(SEATS),
            event=tournament.public_id,
            draw_allowed=not pairing.slot,
            confirmed=False,
        )
        pairing.stance_a = pairing.stance_b = ""
        pairing.approved = not gone.isdisjoint(pairing.entry_ids)
        if pairing.approved:
            _give_walkover(match, a_came=pairing.a_id not in gone, b_came=pairing.b_id not in gone)
    seated = [(pairing, pairing.match) for pairing in pairings if pairing.match]
    _seat(tournament, seated)
    create_matches(club=tournament.club, matches=[match for _, match in seated], by=by)
    for pairing, match in seated:
        pairing.match = match


def reseat(tournament: Tournament, seated: Sequence[tuple[Pairing, Match]], by: Actor) -> None:
    """Put each pairing's entries, as they are now, in the seats of its locked match."""
    if seated:
        _seat(tournament, seated)
        matches = [match for _, match in seated]
        revise_matches(
            club=tournament.club,
            matches=matches,
            fields=SEATING_FIELDS,
            action=Action.EDITED,
            by=by,
        )


def void(tournament: Tournament, matches: Iterable[Match], by: Actor) -> None:
    """Delete locked matches in the way that keeps their hands and history."""
    kept = [match for match in matches if not match.deleted_at]
    now = timezone.now()
    for match in kept:
        match.deleted_at = now
    revise_matches(
        club=tournament.club, matches=kept, fields=["deleted_at"], action=Action.DELETED, by=by
    )


def _give_walkover(match: Match, *, a_came: bool, b_came: bool) -> None:
    result = Result(Score(), "a" if a_came else "b" if b_came else None, walkover=True)
    set_reported(match, result)
    match.status, match.winner, match.confirmed = Status.FINISHED, result.winner or "", True


def _seat(tournament: Tournament, seated: Sequence[tuple[Pairing, Match]]) -> None:
    entries = tournament.entries.in_bulk()
    sides = [
        (match, side, [entries[pk] for pk in ids])
        for pairing, match in seated
        for side, ids in (("a", pairing.side_a), ("b", pairing.side_b))
    ]
    pairs = [[pk for entry in own for pk in entry.player_ids] for _, _, own in sides]
    teams = _teams(
        tournament,
        {
            (min(pair), max(pair)): _own_name(own)
            for pair, (_, _, own) in zip(pairs, sides, strict=True)
        },
    )
    for (match, side, own), pair in zip(sides, pairs, strict=True):
        for seat, player in zip((0, 2) if side == "a" else (1, 3), pair, strict=True):
            setattr(match, f"seat{seat}_id", player)
        setattr(match, f"team_{side}_id", teams[min(pair), max(pair)])
        setattr(match, f"name_{side}", _own_name(own))


def _own_name(side: Sequence[Entry]) -> str:
    return side[0].name if len(side) == 1 else ""


def _teams(tournament: Tournament, names: dict[tuple[int, int], str]) -> dict[tuple[int, int], int]:
    """The club's team for each pair of players. One that is new takes its entry's name."""
    rows = Team.objects.filter(first__in={first for first, _ in names})

    def stored() -> dict[tuple[int, int], int]:
        return {(one, other): pk for one, other, pk in rows.values_list("first", "second", "pk")}

    known = stored()
    new = [
        Team(club=tournament.club, first_id=first, second_id=second, name=name)
        for (first, second), name in names.items()
        if (first, second) not in known
    ]
    if not new:
        return known
    Team.objects.bulk_create(new, ignore_conflicts=True)
    return stored()
