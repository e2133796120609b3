"""A paired round into rows, with its tables and matches, and back again."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import F, Q
from django.utils import timezone

from clubs.access import Actor
from tournaments import pairing as formats
from tournaments import tiebreaks as plain
from tournaments.models import Bye, Pairing, Round, SeriesMatch, Tournament
from tournaments.services.matches import make_matches, save_pairings
from tournaments.services.queue import fixed_tables, waits_for


def load_round(round_: Round) -> plain.Round:
    return plain.Round(
        tuple(
            plain.Pairing(p.side_a, p.side_b, slot=p.slot) for p in round_.pairings.order_by("pk")
        ),
        tuple(plain.Bye(b.entry_id, plain.ByeKind(b.kind)) for b in round_.byes.order_by("pk")),
        tuple(map(tuple, round_.line_up)),
    )


def save_round(
    tournament: Tournament, event: formats.Event, drawn: plain.Round, by: Actor, *, draft: bool
) -> Round:
    round_ = Round(
        tournament=tournament,
        number=len(event.rounds) + 1,
        in_bracket=drawn.in_bracket,
        line_up=drawn.line_up,
        starts_at=tournament.date_of_round(len(event.rounds) + 1),
    )
    fixed = fixed_tables(tournament)
    pairings = [
        Pairing(
            round=round_,
            table=seating.table,
            ahead=seating.ahead,
            waits_for=waits_for(each.entries, fixed) if seating.ahead else "",
            slot=each.slot,
            **dict(zip(("a_id", "a2_id"), each.a, strict=False)),
            **dict(zip(("b_id", "b2_id"), each.b, strict=False)),
        )
        for each, seating in zip(drawn.pairings, _seatings(round_, drawn, fixed), strict=True)
    ]
    if not draft:
        _open(tournament, round_, pairings, event, by)
    round_.save()
    for pairing in pairings:
        pairing.round = round_  # which now has an id
    save_pairings(pairings)
    Bye.objects.bulk_create(Bye(round=round_, entry_id=b.entry, kind=b.kind) for b in drawn.byes)
    return round_


def open_draft(tournament: Tournament, draft: Round, event: formats.Event, by: Actor) -> None:
    pairings = list(draft.pairings.order_by("pk"))
    _open(tournament, draft, pairings, event, by)
    draft.save()
    save_pairings(pairings)


def _seatings(round_: Round, drawn: plain.Round, fixed: dict[int, int]) -> list[formats.Seating]:
    """Fixtures need not share an evening or a room, so none waits for another's table."""
    if round_.is_fixtures:
        return formats.assign_tables(drawn.pairings)
    return formats.assign_tables(drawn.pairings, fixed=fixed, tables=round_.tournament.tables)


def redate_rounds(tournament: Tournament, before: Tournament) -> None:
    """Follow a new start or interval, in the rounds that were neither moved by hand nor begun."""
    scored = Q(match__hand_count__gt=0) | Q(match__reported_a__isnull=False)
    links = SeriesMatch.objects.filter(scored, pairing__round__tournament=tournament)
    for round_ in tournament.rounds.exclude(pk__in=links.values("pairing__round")):
        if round_.starts_at == before.date_of_round(round_.number):
            round_.starts_at = tournament.date_of_round(round_.number)
            round_.save(update_fields=["starts_at"])
            round_.pairings.filter(starts_at=None).update(moves=F("moves") + 1)


def _open(
    tournament: Tournament,
    round_: Round,
    pairings: Sequence[Pairing],
    event: formats.Event,
    by: Actor,
) -> None:
    """Make the matches and hand the clock on to this round. The caller saves the rows."""
    round_.published_at = timezone.now()
    make_matches(tournament, pairings, by, gone=event.withdrawn)
    tournament.rounds.update(clock_ends_at=None, clock_left=None)
    if tournament.round_minutes and not round_.is_fixtures:
        round_.clock_ends_at = round_.published_at + timedelta(minutes=tournament.round_minutes)
