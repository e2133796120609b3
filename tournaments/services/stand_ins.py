"""Someone who plays one round in another's place."""

from django.db.models import Q
from django.utils.translation import gettext as _

from clubs.access import Actor
from clubs.services.earlier_names import note_team_change
from clubs.services.lineups import player_named
from core.errors import Conflict, Invalid
from core.text.names import clean_name
from tournaments.models import Deed, Entry, EntryStatus, Pairing, StandIn
from tournaments.services.changes import record, running_entry
from tournaments.services.matches import has_scores, locked_matches, update_matches
from tournaments.services.settings import MOST_ROUNDS, check_number


def add_stand_in(entry: Entry, place: int, name: str, number: int, by: Actor) -> None:
    """For `substitute`, which holds the lock."""
    tournament = entry.tournament
    check_number(_("Round"), number, 1, MOST_ROUNDS)
    _check_still_to_play(entry, number)
    if not (name := clean_name(name)):
        raise Invalid(_("Give the stand-in's name."))
    player = player_named(tournament.club, name)
    playing = tournament.entries.filter(status=EntryStatus.ENTERED)
    if own := playing.filter(Q(first=player) | Q(second=player)).first():
        raise Invalid(
            _("%(name)s plays for %(team)s, and so cannot stand in."), name=name, team=str(own)
        )
    that_round = StandIn.objects.filter(entry__tournament=tournament, number=number, player=player)
    if that_round.exclude(entry=entry, place=place).exists():
        raise Invalid(
            _("%(name)s is already standing in for round %(number)s."), name=name, number=number
        )
    entry.stand_ins.update_or_create(number=number, place=place, defaults={"player": player})
    note_team_change(tournament.club_id, [player.pk], entry.name, "")
    update_matches(entry, by)
    change = {"left": [entry.player_ids[place]], "came": [player.pk]}
    record(tournament, Deed.STOOD_IN, by, entries=[entry.pk], round=number, **change)


def remove_stand_ins(*, entry: Entry, number: int, by: Actor) -> None:
    """The entry's own players play that round after all."""
    with running_entry(entry, by) as (tournament, entry):
        if entry.stand_ins.filter(number=number).delete()[0]:
            _check_still_to_play(entry, number)
            update_matches(entry, by)
            record(tournament, Deed.STOOD_DOWN, by, entries=[entry.pk], round=number)


def _check_still_to_play(entry: Entry, number: int) -> None:
    tournament = entry.tournament
    if number > tournament.published_rounds and tournament.finished_at is None:
        return
    pairing = Pairing.objects.filter(Pairing.seating(entry.pk), round__number=number).first()
    if pairing is None:
        raise Conflict(_("This entry has no match in round %(number)s."), number=number)
    match = locked_matches([pairing])[pairing.match_id]
    if has_scores(match) or match.result:
        raise Conflict(
            _("That match has scores. To say who played it, open its “Names and rules”.")
        )
