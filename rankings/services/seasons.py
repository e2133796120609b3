"""Making, changing and deleting a club's seasons."""

from collections.abc import Sequence
from datetime import date
from itertools import pairwise

from django.utils.translation import gettext as _

from clubs.access import Actor, require_role
from clubs.models import Club, Role
from clubs.services.locks import lock_club
from core.db.transactions import writing
from core.errors import Invalid
from core.text.names import clean_name, name_key
from rankings.computed.table import note_club_change
from rankings.models import Season, usual_points

MOST_SEASONS = 200
MOST_PLACES = 256
MOST_POINTS = 10_000
MOST_RESULTS = 1000
_YEARS = range(1900, 2200)


def create_season(
    *,
    club: Club,
    name: str,
    starts_on: date,
    ends_on: date,
    by: Actor,
    points: Sequence[int] | None = None,
    best_results: int | None = None,
) -> Season:
    season = Season(
        club=club,
        name=name,
        starts_on=starts_on,
        ends_on=ends_on,
        points=usual_points() if points is None else list(points),
        best_results=best_results,
    )
    return change_season(season=season, by=by)


def change_season(*, season: Season, by: Actor, **changes: object) -> Season:
    """`changes` are any of the arguments that describe a season to `create_season`."""
    require_role(by, season.club, Role.ORGANISER)
    for field, value in changes.items():
        setattr(season, field, value)
    season.name = clean_name(season.name)
    _check_dates(season)
    _check_points(season)
    with writing():
        lock_club(season.club)
        _check_among_others(season)
        season.save()
        note_club_change(season.club_id)
    return season


def delete_season(*, season: Season, by: Actor) -> None:
    """Its matches and tournaments stay."""
    require_role(by, season.club, Role.ORGANISER)
    with writing():
        season.delete()


def _check_dates(season: Season) -> None:
    if season.starts_on.year not in _YEARS or season.ends_on.year not in _YEARS:
        raise Invalid(_("A season lies between the years 1900 and 2199."))
    if season.ends_on < season.starts_on:
        raise Invalid(_("A season's last day cannot come before its first."))


def _check_points(season: Season) -> None:
    points = season.points
    if not 1 <= len(points) <= MOST_PLACES or not all(0 <= p <= MOST_POINTS for p in points):
        raise Invalid(
            _("Give points from 0 to %(most)s, for 1 to %(places)s places."),
            most=MOST_POINTS,
            places=MOST_PLACES,
        )
    if any(lower > higher for higher, lower in pairwise(points)):
        raise Invalid(_("List the points from first place down: no place may beat the one above."))
    if season.best_results is not None and not 1 <= season.best_results <= MOST_RESULTS:
        raise Invalid(
            _("From 1 to %(most)s results can count. Leave it empty to count them all."),
            most=MOST_RESULTS,
        )


def _check_among_others(season: Season) -> None:
    others = Season.objects.filter(club=season.club_id).exclude(pk=season.pk)
    names = [name_key(name) for name in others.values_list("name", flat=True)]
    if not season.name:
        raise Invalid(_("Give the season a name."))
    if name_key(season.name) in names:
        raise Invalid(_("There is already a season called %(name)s."), name=season.name)
    if len(names) >= MOST_SEASONS:
        raise Invalid(_("A club has at most %(most)s seasons."), most=MOST_SEASONS)
