"""Creating a tournament, changing what is safe to change, and deleting it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, TypedDict, Unpack, cast

from django.db.models import F
from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.spreadsheets import MAX_ENTRIES
from clubs.topics import club_topic, recheck_viewers
from core.db.transactions import writing
from core.errors import Conflict, Invalid
from core.live.bus import publish
from core.text.names import clean_name
from scoring.models import Match, Snapshot
from scoring.rules import house_rules_of, rules_for
from scoring.services.batches import erase_matches, lock_matches
from tournaments import pairing as formats
from tournaments.computed import STANDINGS
from tournaments.models import (
    FIELD,
    FORMAT_LABELS,
    RANK_BY_LABELS,
    Confirmation,
    Deed,
    Pairing,
    Schedule,
    Skip,
    Stage,
    Tournament,
)
from tournaments.selectors.events import load_event
from tournaments.services.changes import checked_text, record, running, tell_rankings
from tournaments.services.field import fill_places
from tournaments.services.matches import renew_fixtures
from tournaments.services.progress import drop_draft, take_stock
from tournaments.services.storage import redate_rounds

MOST_ROUNDS = 500
MOST_TABLES = 1000
MOST_MINUTES = 600
MOST_FEE = 100_000_000
LONGEST_ABOUT = 4000
_YEARS = range(1901, 3000)
_RANGES = {
    "round_count": (1, MOST_ROUNDS),
    "every_days": (1, 365),
    "groups": (1, MAX_ENTRIES),
    "playoff": (0, MAX_ENTRIES),
    "tables": (1, MOST_TABLES),
    "round_minutes": (1, MOST_MINUTES),
    "capacity": (2, MAX_ENTRIES),
}
_SHAPE_THE_DRAW = {"format", "round_count", "legs", "groups", "playoff", "third_place", "schedule"}
_SHAPE_THE_RANKS = {"rank_by", "tiebreaks", "win_points", "draw_points", "loss_points"}


class Options(TypedDict, total=False):
    """What is left out stays as it is. None means the default, or no limit."""

    name: str
    game: str
    format: str
    starts_at: datetime | None
    venue: str
    about: str | None
    fee: Decimal | None
    currency: str | None
    rules: Mapping[str, object] | None
    rounds: int | None
    legs: int | None
    groups: int | None
    playoff: int | None
    third_place: bool
    best_of: int | None
    stages: Mapping[str, Mapping[str, Any] | None] | None
    schedule: str | None
    every_days: int | None
    points: Mapping[str, float] | None
    rank_by: str | None
    tiebreaks: Sequence[str] | None
    confirmation: str
    tables: int | None
    round_minutes: int | None
    auto_advance: bool
    registration: bool
    capacity: int | None
    waiting_list: bool
    approval: bool
    check_in: bool


def create_tournament(*, club: Club, by: Actor, **options: Unpack[Options]) -> Tournament:
    """It needs a `name`, a `game` and a `format`."""
    require_role(by, club, Role.ORGANISER)
    tournament = Tournament(club=club)
    _apply(tournament, options)
    with writing():
        tournament.save()
        record(tournament, Deed.CREATED, by)
        publish(club_topic(club.pk))
        tournament.refresh_from_db(fields=["revision"])
    return tournament


class WouldReopen(Conflict):
    """The change gives a finished tournament more to play."""


def edit_tournament(
    *,
    tournament: Tournament,
    by: Actor,
    revision: int | None = None,
    may_reopen: bool = True,
    **options: Unpack[Options],
) -> Tournament:
    """New house rules hold from the next round. Fewer `rounds` can finish the tournament."""
    with running(tournament, by) as tournament:
        if revision not in (None, tournament.revision):
            raise Conflict(
                _("Someone else has changed this tournament. Look at it again, then retry.")
            )
        before = _columns(tournament)
        event = load_event(tournament)
        _apply(tournament, options)
        changed = {name for name, value in _columns(tournament).items() if value != before[name]}
        if not changed:
            return tournament
        _check_room(tournament, was_mixer=event.settings.table_size == 4)
        if tournament.status != Stage.OPEN:
            fewer_legs = tournament.legs < before["legs"]
            _check_under_way(
                replace(event, settings=tournament.settings), changed, fewer_legs=fewer_legs
            )
            if "check_in" in changed and tournament.check_in:
                tournament.entries.filter(status__in=FIELD).update(checked_in=True)
        tournament.save(update_fields=changed)
        record(tournament, Deed.EDITED, by, changed=sorted(changed))
        if changed & {*_SHAPE_THE_DRAW, "tables", "check_in"}:
            drop_draft(tournament)
        elif changed & _SHAPE_THE_RANKS:
            drop_draft(tournament, only_bracket=True)
        if tournament.has_fixtures and changed & {"rules", "best_of"}:
            renew_fixtures(tournament, by)
        if tournament.has_fixtures and changed & {"starts_at", "every_days"}:
            redate_rounds(tournament, Tournament(club=tournament.club, **before))
        if changed & {"name", "venue"}:
            Pairing.objects.filter(round__tournament=tournament).update(moves=F("moves") + 1)
        if "starts_at" in changed and tournament.status != Stage.OPEN:
            tell_rankings(tournament)  # its matches may now be another season's
        fill_places(tournament)
        take_stock(tournament)
        if before["status"] == Stage.FINISHED != tournament.status and not may_reopen:
            raise WouldReopen(
                _("The tournament has finished. This change would reopen it, for more rounds.")
            )
        tournament.refresh_from_db(fields=["revision"])
        return tournament


def options_of(tournament: Tournament) -> Options:
    """What would create another like it."""
    points = asdict(tournament.settings.points)
    named_otherwise = {"rounds": tournament.round_count, "points": points}
    plain = Options.__annotations__.keys() - named_otherwise.keys()
    return cast(Options, {name: getattr(tournament, name) for name in plain} | named_otherwise)


def locked_options(tournament: Tournament) -> set[str]:
    """The options that can no longer change, for a form to leave out."""
    if tournament.status == Stage.OPEN:
        return set()
    drawn = tournament.rounds.filter(in_bracket=True).published().exists()
    return {"game", "format", "groups", "schedule"} | (
        {"rounds", "legs", "playoff"} if drawn else set()
    )


def delete_tournament(*, tournament: Tournament, by: Actor) -> None:
    """Its entries, rounds, matches and history go with it. The club keeps its players."""
    with running(tournament, by) as tournament:
        matches = Match.objects.filter(event=tournament.public_id)
        lock_matches(matches)
        Snapshot.objects.filter(kind=STANDINGS.kind, subject=str(tournament.pk)).delete()
        tournament.delete()
        erase_matches(club=tournament.club, matches=matches)
        tell_rankings(tournament)
        publish(club_topic(tournament.club_id))
        recheck_viewers(tournament.club_id)


def check_number(label: object, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Invalid(
            _("“%(label)s” is a number from %(low)s to %(high)s, not %(value)s."),
            label=label,
            low=lowest,
            high=highest,
            value=value,
        )


def checked_date(when: datetime | None) -> datetime | None:
    if when and when.year not in _YEARS:
        raise Invalid(_("Check the year in the date."))
    return when and when.astimezone(UTC)


def _columns(tournament: Tournament) -> dict[str, Any]:
    return {f.attname: getattr(tournament, f.attname) for f in Tournament._meta.concrete_fields}


def _apply(tournament: Tournament, options: Options) -> None:
    given: dict[str, Any] = dict(options)
    if unknown := given.keys() - Options.__annotations__.keys():
        raise TypeError(f"A tournament has no option {unknown}.")
    game = given.get("game", tournament.game)
    own = tournament.rules if game == tournament.game else tournament.club.default_rules.get(game)
    given["rules"] = house_rules_of(rules_for(game, own or {}, given.get("rules") or {}))
    if "rounds" in given:
        given["round_count"] = given.pop("rounds")
    if "points" in given:
        points = given.pop("points")
        for outcome in ("win", "draw", "loss"):
            if points is None or outcome in points:
                given[f"{outcome}_points"] = points and points[outcome]
    if given.get("tiebreaks") is not None:
        given["tiebreaks"] = list(map(str, given["tiebreaks"]))
        same_format = tournament.pk and given.get("format") == tournament.format
        if same_format and given["tiebreaks"] == list(tournament.settings.tiebreak_order):
            del given["tiebreaks"]  # sent back as it was read, so it goes on following the format
    stages = given.pop("stages", tournament.stages if game == tournament.game else None)
    blank = Tournament()
    for name, value in given.items():
        setattr(tournament, name, getattr(blank, name) if value is None else value)
    tournament.name = clean_name(tournament.name)
    tournament.venue = checked_text(tournament.venue, 200)
    tournament.about = checked_text(tournament.about, LONGEST_ABOUT, lines=True)
    tournament.currency = checked_text(tournament.currency, 12)
    tournament.stages = {}
    _check(tournament)
    _set_stages(tournament, stages or {}, given="stages" in options)


def _set_stages(tournament: Tournament, stages: Mapping[str, Any], *, given: bool) -> None:
    """A stage that the format has lost goes with it, but asking for one is a mistake."""
    possible = formats.stages_in(tournament.settings)
    if given and (extra := [name for name in stages if stages[name] and name not in possible]):
        raise Invalid(
            _("This tournament has no “%(stage)s” stage. Give it a playoff, or leave that out."),
            stage=extra[0],
        )
    for name in possible:
        stage = stages.get(name) or {}
        own = {"best_of": stage["best_of"]} if stage.get("best_of") is not None else {}
        if rules := stage.get("rules"):
            inherited = tournament.terms_of(name)[1]
            checked = house_rules_of(rules_for(tournament.game, inherited, rules))
            own["rules"] = {rule: checked[rule] for rule in rules}
        if own:
            tournament.stages[name] = own
    formats.check_settings(tournament.settings)


def _check(tournament: Tournament) -> None:
    if not tournament.name:
        raise Invalid(_("Give the tournament a name."))
    if tournament.format not in FORMAT_LABELS:
        raise Invalid(_("The format is one of %(formats)s."), formats=", ".join(FORMAT_LABELS))
    if tournament.confirmation not in Confirmation.values:
        raise Invalid(_("Confirmation is “none” or “opponent”."))
    if tournament.schedule not in Schedule.values:
        raise Invalid(_("The schedule is “rounds” or “fixtures”."))
    if tournament.rank_by not in RANK_BY_LABELS:
        raise Invalid(_("The ranking is by “points” or “scored”."))
    if (fee := tournament.fee) is not None and not (0 <= fee <= MOST_FEE and fee == round(fee, 3)):
        raise Invalid(
            _("The fee is an amount from 0 to %(most)s, with three decimals at most."),
            most=MOST_FEE,
        )
    tournament.starts_at = checked_date(tournament.starts_at)
    for name, (lowest, highest) in _RANGES.items():
        if (value := getattr(tournament, name)) is not None:
            check_number(setting_label(name), value, lowest, highest)
    # The names are checked before `settings` reads them as tie-breaks.
    names, tournament.tiebreaks = tournament.tiebreaks, None
    formats.check_settings(replace(tournament.settings, tiebreaks=names))
    tournament.tiebreaks = names


def setting_label(column: str) -> str:
    return str(getattr(Tournament._meta.get_field(column), "verbose_name", column))


def _check_room(tournament: Tournament, *, was_mixer: bool) -> None:
    entries = tournament.entries
    if tournament.is_mixer != was_mixer and entries.exists():
        raise Conflict(
            _("A mixer takes single players, and other formats teams. Remove the entries first.")
        )
    if entry := entries.filter(group__gt=tournament.groups).first():
        raise Invalid(
            _("%(name)s is in group %(number)s. Change that first."),
            name=entry.name_for(insider=True),
            number=entry.group,
        )
    if tournament.has_fixtures and Skip.objects.filter(entry__tournament=tournament).exists():
        raise Conflict(_("In a league nobody misses a round. Take those requests back first."))
    if tournament.tables and (entry := entries.filter(fixed_table__gt=tournament.tables).first()):
        raise Invalid(
            _("%(name)s has table %(table)s as a fixed table. Change that first."),
            name=entry.name_for(insider=True),
            table=entry.fixed_table,
        )


def _check_under_way(event: formats.Event, changed: set[str], *, fewer_legs: bool) -> None:
    settings = event.settings
    if changed & {"game", "format", "groups"}:
        raise Conflict(
            _("The game, the format and the groups are fixed by round 1. Take it back first.")
        )
    if "schedule" in changed:
        raise Conflict(_("The schedule is fixed by round 1. Take it back first."))
    if event.bracket_rounds and changed & {"round_count", "legs", "playoff"}:
        raise Conflict(_("The bracket is already drawn. Take its rounds back to change that."))
    planned = formats.planned_rounds(event) if fewer_legs else settings.rounds
    if planned is not None and planned < len(event.league):
        raise Conflict(
            _("Round %(number)s is already published. Take it back, or keep that many rounds."),
            number=len(event.league),
        )
    if "round_count" in changed:
        formats.check_settings(replace(settings, playoff=0), len(event.entries))
    if "playoff" in changed:
        formats.check_settings(replace(settings, rounds=None), len(event.entries))
    if "third_place" in changed and (drawn := formats.bracket(event)) and drawn.repairs:
        raise Conflict(_("The third-place match is already paired. Take its round back first."))
