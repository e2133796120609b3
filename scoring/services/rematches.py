"""The next match at the same table."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from clubs.access import Actor
from clubs.models import Club
from clubs.services.locks import lock_club
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.text.names import name_key
from scoring.models import Action, Match
from scoring.protocols import Write, policies
from scoring.rules import SIDES, other
from scoring.rules.hands import seat_after
from scoring.selectors.sheets import Sheet
from scoring.services.changes import Edit, Written, change_match
from scoring.services.matches import Details, create_match, edit_match
from scoring.services.seating import Sitter


class Rematch(models.TextChoices):
    SAME = "same", gettext_lazy("Rematch")
    SWAP = "swap_partners", gettext_lazy("Swap partners")
    LOSERS_OUT = "losers_out", gettext_lazy("Losers out")
    IN_TURN = "in_turn", gettext_lazy("Everyone in turn")
    FAIR = "fair", gettext_lazy("Fair teams")


def start_rematch(
    *,
    match_id: str,
    kind: Rematch,
    write: Write,
    newcomers: Sequence[str] = (),
    seats: Sequence[Sitter] = (),
) -> Written:
    """A match has one rematch, so two phones asking at once are sent to the same one.

    `seats` are for a caller that has chosen all four players itself.
    """

    def start(sheet: Sheet) -> Edit:
        match = sheet.match
        if match.event:
            raise Conflict(_("In a tournament, the organiser pairs the next round."))
        if not sheet.replay.finished:
            raise Conflict(_("Finish or end this match before starting the next."))
        players = seats or _lineup(match, kind, newcomers, write.by)
        sides = _sides(match, kind, players)
        lines = [line for line in sheet.replay.lines if line.counted]
        dealer = seat_after(lines[-1].dealer if lines else match.first_dealer)
        match.rematch = create_match(
            match=Match(club=match.club, game=match.game, rules=match.rules, previous=match),
            details=Details(players, sides, dealer, friendly=match.friendly),
            by=write.by,
        ).match
        return Edit(after={"kind": kind.value}, fields=["rematch"])

    def started(sheet: Sheet) -> bool:
        return sheet.match.rematch is not None and not sheet.match.rematch.deleted_at

    with writing():
        # Two tables that end together must not both take whoever is next in the club's queue.
        for club in Club.objects.filter(matches__public_id=match_id):
            lock_club(club)
        return change_match(match_id, Action.REMATCH, write, start, already_done=started)


def is_seated_as(
    following: Match, match: Match, kind: Rematch, newcomers: Sequence[str], by: Actor
) -> bool:
    """Whether the rematch that has begun has the seats that this person asked for."""

    def key(sitter: Sitter) -> str:
        return name_key(sitter) if isinstance(sitter, str) else sitter.name_key if sitter else ""

    wanted = _lineup(match, kind, newcomers, by)
    return list(map(key, wanted)) == list(map(key, following.players))


def reseat_rematch(
    *, match_id: str, kind: Rematch, write: Write, newcomers: Sequence[str] = ()
) -> Written:
    """Start the rematch, or give the one that another phone has started these seats."""
    written = start_rematch(match_id=match_id, kind=kind, write=write, newcomers=newcomers)
    match, following = written.sheet.match, written.sheet.match.rematch
    if following is None or is_seated_as(following, match, kind, newcomers, write.by):
        return written
    if following.hand_count or following.result:
        raise Conflict(_("The next match has a score already, so its seats stay as they are."))
    players = _lineup(match, kind, newcomers, write.by)
    by = replace(write.by, keys=write.by.keys | {following.key})
    match.rematch = edit_match(
        match_id=following.public_id,
        details=Details(players, _sides(match, kind, players)),
        write=Write(by, revision=following.revision),
    ).sheet.match
    return written


def queued_seats(match: Match, kind: Rematch, by: Actor) -> Sequence[Sitter] | None:
    return next(filter(None, (policy.next_seats(match, kind, by) for policy in policies())), None)


def _lineup(match: Match, kind: Rematch, newcomers: Sequence[str], by: Actor) -> Sequence[Sitter]:
    players = match.players
    if kind == Rematch.SAME:
        return players
    if kind == Rematch.SWAP:
        # Seat 0 stays and the rest move round, so three swaps give all three partnerships.
        return [players[0], players[3], players[1], players[2]]
    if kind == Rematch.LOSERS_OUT:
        return _losers_out(match, newcomers, by)
    if seats := queued_seats(match, kind, by):
        return seats
    raise Conflict(_("A table needs four players who are free. Say who is here."))


def _losers_out(match: Match, newcomers: Sequence[str], by: Actor) -> Sequence[Sitter]:
    if match.result is None or match.result.winner is None:
        raise Conflict(_("Nobody lost this match, so nobody goes out."))
    if len(newcomers) > 2:
        raise Invalid(_("Name at most two players to come in."))
    players: list[Sitter] = list(match.players)
    named = [name for name in newcomers if name_key(name)]
    if not named and (seats := queued_seats(match, Rematch.LOSERS_OUT, by)):
        return seats
    turns = (policy.next_out(match) for policy in policies() if len(named) == 1)
    if (seat := next((seat for seat in turns if seat is not None), None)) is not None:
        players[seat] = named[0]
    else:
        players[SIDES.index(other(match.result.winner)) :: 2] = [*newcomers, None, None][:2]
    return players


def _sides(match: Match, kind: Rematch, players: Sequence[Sitter]) -> dict[str, str]:
    """A side keeps its name for as long as it keeps its players."""
    names = {"a": match.name_a, "b": match.name_b}
    for index, side in enumerate(SIDES):
        went_out = (
            kind == Rematch.LOSERS_OUT and side != match.winner and not any(players[index::2])
        )
        if kind == Rematch.SWAP or went_out or {*players[index::2]} != {*match.players[index::2]}:
            names[side] = ""
    return names


def latest_at_table(match: Match) -> Match:
    """The match being played now at this one's table. Deleted ones are passed over."""
    latest = match
    while latest.deleted_at and latest.previous:
        latest = latest.previous
    for start in (latest, match) if latest != match else (match,):
        following = start.rematch
        while following:
            if not following.deleted_at and (latest.deleted_at or following.pk > latest.pk):
                latest = following
            following = following.rematch
    return match if latest.deleted_at else latest
