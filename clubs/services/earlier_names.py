"""Noting what players and their teams have been called, in case one is ever hidden."""

from collections.abc import Iterable

from clubs.models import EarlierName, Player


def note_own_name(player: Player, name: str) -> None:
    EarlierName.objects.get_or_create(player=player, name=name, is_team=False)


def note_team_change(club_id: int, players: Iterable[int | None], before: str, after: str) -> None:
    """Call when a team loses a player or its name, with the players that it had until now.

    Those who left it earlier follow it to its new name.
    """
    former = EarlierName.objects.filter(player__club=club_id, name=before, is_team=True)
    names = {before, after} - {""}
    ids = {*filter(None, players), *former.values_list("player", flat=True)} if names else ()
    rows = [EarlierName(player_id=pk, name=name, is_team=True) for pk in ids for name in names]
    EarlierName.objects.bulk_create(rows, ignore_conflicts=True)
