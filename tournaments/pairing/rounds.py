"""The next round of any format, paired by the rules or by hand."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import Conflict, Invalid
from core.errors import gettext_noop as _
from tournaments.tiebreaks import Bye, ByeKind, Outcome, Pairing, Round

from .event import Event, bracket, groups, league_is_over, league_table, planned_rounds
from .knockout import Bracket, SlotState
from .mixer import pair_mixer
from .round_robin import pair_round_robin
from .settings import Format, Settings, check_settings
from .swiss import Contender, pair_swiss

MOST_FIXTURES = 1000


def next_round(event: Event) -> Round:
    """Raises Conflict while a result is missing or no round is left, Invalid for a bad field."""
    _check_ready(event)
    if league_is_over(event):
        return _bracket_round(_bracket_to_play(event))
    away = tuple(Bye(e.id, e.away) for e in event.entries if e.away and not e.withdrawn)
    present = [e.id for e in event.entries if not (e.away or e.withdrawn)]
    if event.settings.format == Format.ROUND_ROBIN:
        round_ = _round_robin_round(event, present)
    elif len(present) < event.settings.table_size:
        round_ = Round(())
    elif event.settings.format == Format.SWISS:
        round_ = _swiss_round(event, set(present))
    else:
        round_ = pair_mixer(present, event.rounds)
    if not round_.pairings:
        raise Invalid(_("Too many entries are away to make a match. Bring one back, then pair."))
    return replace(round_, byes=round_.byes + away)


def fixture_rounds(event: Event) -> list[Round]:
    """Every round that a round robin still owes, whatever has been played."""
    check_field(event)
    meetings = sum(len(group) * (len(group) - 1) // 2 for group in groups(event))
    if not event.settings.rounds and meetings * event.settings.legs > MOST_FIXTURES:
        raise _too_many_fixtures()
    published = len(event.rounds)
    while not league_is_over(event):
        event = replace(event, rounds=(*event.rounds, _round_robin_round(event, event.active)))
        if sum(len(round_.pairings) for round_ in event.rounds) > MOST_FIXTURES:
            raise _too_many_fixtures()
    return list(event.rounds[published:])


def _too_many_fixtures() -> Invalid:
    return Invalid(
        _("A league has at most %(most)s fixtures. Split it into more groups."), most=MOST_FIXTURES
    )


def hand_made_round(event: Event, pairings: Sequence[Pairing], byes: Sequence[Bye] = ()) -> Round:
    """Check the organiser's own next round and complete it: anyone not named is absent."""
    _check_ready(event)
    drawn = _bracket_to_play(event) if league_is_over(event) else None
    named = _check_names(event, pairings, byes)
    if drawn is not None:
        return _hand_made_bracket_round(event, drawn, pairings)
    for bye in byes:
        check_bye(event.settings, bye.kind)
    line_up = groups(event) if event.settings.format == Format.ROUND_ROBIN else ()
    if line_up and not all(any(set(p.entries) <= set(g) for g in line_up) for p in pairings):
        raise Invalid(_("Entries play within their own group. Pair each with a group-mate."))
    rest = [
        Bye(entry.id, entry.away or ByeKind.ABSENT)
        for entry in event.entries
        if not entry.withdrawn and entry.id not in named
    ]
    return Round(tuple(pairings), (*byes, *rest), line_up)


def check_bye(settings: Settings, kind: ByeKind) -> None:
    if kind == ByeKind.HALF_BYE and not settings.has_half_byes:
        raise Invalid(_("A round robin plays a missed match later, so it has no half byes."))


def check_late_entry(event: Event) -> None:
    """Refuse one more entry if the tournament has no place left for it."""
    if event.bracket_rounds:
        raise Conflict(_("The bracket is already drawn. Take its rounds back to add an entry."))
    if not event.rounds:
        return
    if event.settings.format != Format.ROUND_ROBIN:
        if len(event.rounds) >= planned_rounds(event):
            raise Conflict(_("The last round is already paired. Add a round, then the entry."))
    elif league_is_over(event) and not (event.settings.fixtures and event.waiting_for):
        raise Conflict(_("The last round is already paired. Take it back to add an entry."))


def takes_late_entries(event: Event) -> bool:
    try:
        check_late_entry(event)
    except Conflict:
        return False
    return True


def check_field(event: Event) -> None:
    """Refuse a field with which round 1 cannot be paired."""
    if event.rounds:
        return
    check_settings(event.settings, len(event.active))
    for number, group in enumerate(groups(event), 1):
        if len(group) < 2:
            raise Invalid(
                _("Group %(number)s needs at least 2 entries. Move some into it."), number=number
            )


def _check_ready(event: Event) -> None:
    check_field(event)
    if event.waiting_for:
        raise Conflict(_("A result is missing or unconfirmed. Settle every table, then pair."))


def _bracket_to_play(event: Event) -> Bracket:
    drawn = bracket(event)
    if drawn is None and not event.rounds:
        raise Invalid(_("Too many entries are away to make a match. Bring one back, then pair."))
    if drawn is None or not drawn.playable:
        raise Conflict(_("Every round has been played."))
    return drawn


def _bracket_round(drawn: Bracket) -> Round:
    pairings = tuple(
        Pairing((slot.a,), (slot.b,), slot=slot.position.key)
        for slot in drawn.playable
        if slot.a is not None and slot.b is not None
    )
    wave = drawn.playable[0].position.wave
    byes = tuple(
        Bye(slot.winner)
        for slot in drawn.slots
        if slot.state == SlotState.BYE and slot.position.wave == wave and slot.winner is not None
    )
    return Round(pairings, byes, (drawn.seeded,))


def _round_robin_round(event: Event, present: Sequence[int]) -> Round:
    line_up = groups(event)
    away = set(event.active).difference(present)
    pairings = pair_round_robin(
        line_up, event.settings.legs, event.rounds, withdrawn=event.withdrawn, away=away
    )
    busy = {entry for pairing in pairings for entry in pairing.entries}
    return Round(pairings, tuple(Bye(entry) for entry in present if entry not in busy), line_up)


def _swiss_round(event: Event, present: set[int]) -> Round:
    contenders = [
        Contender(
            row.entry,
            row.points,
            met={opponent for cell in row.cells for opponent in cell.opponents},
            byes=sum(cell.outcome == Outcome.BYE for cell in row.cells),
            yet_to_play=not row.played,
        )
        for row in league_table(event)
        if row.entry in present
    ]
    return pair_swiss(contenders, rounds_after=planned_rounds(event) - len(event.rounds) - 1)


def _check_names(event: Event, pairings: Sequence[Pairing], byes: Sequence[Bye]) -> set[int]:
    if not pairings:
        raise Invalid(_("A round needs at least one match. Pair two entries."))
    side = event.settings.table_size // 2
    if any(len(pairing.a) != side or len(pairing.b) != side for pairing in pairings):
        raise Invalid(_("Each side is one entry, or two players in a mixer."))
    entries = {entry.id: entry for entry in event.entries}
    seated = [entry for pairing in pairings for entry in pairing.entries]
    absent = {bye.entry for bye in byes if bye.kind == ByeKind.ABSENT}
    named: set[int] = set()
    for id_ in (*seated, *(bye.entry for bye in byes)):
        if id_ not in entries:
            raise Invalid(_("This tournament has no entry %(id)s. Choose one of its own."), id=id_)
        name = entries[id_].name or id_
        if id_ in named:
            raise Invalid(_("%(name)s is in this round twice. Name each entry once."), name=name)
        if entries[id_].withdrawn and id_ not in absent:
            raise Invalid(
                _("%(name)s has withdrawn. Bring them back, or leave them out."), name=name
            )
        named.add(id_)
    return named


def _hand_made_bracket_round(event: Event, drawn: Bracket, pairings: Sequence[Pairing]) -> Round:
    """The opening round may be rearranged, which reseeds the bracket; later ones follow it."""
    due = _bracket_round(drawn)
    wanted = [entry for pairing in pairings for entry in pairing.entries]
    if event.bracket_rounds:
        if {frozenset(p.entries) for p in pairings} != {frozenset(p.entries) for p in due.pairings}:
            raise Invalid(_("The bracket decides who meets now. Correct a result to change it."))
        return due
    if len(pairings) != len(due.pairings) or not set(wanted) <= set(drawn.seeded):
        raise Invalid(
            _(
                "Pair only entries that are in the bracket. "
                "Matches needed in its first round: %(count)s."
            ),
            count=len(due.pairings),
        )
    places = [entry for pairing in due.pairings for entry in pairing.entries]
    moved = dict(zip(places, wanted, strict=True))
    resting = (entry for entry in drawn.seeded if entry not in wanted)
    seeded = tuple(moved[entry] if entry in moved else next(resting) for entry in drawn.seeded)
    return Round(
        tuple(Pairing(p.a, p.b, slot=d.slot) for p, d in zip(pairings, due.pairings, strict=True)),
        tuple(Bye(entry) for entry in seeded if entry not in wanted),
        (seeded,),
    )
