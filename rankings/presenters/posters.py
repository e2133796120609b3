"""A leaderboard and a player, for a chat."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _

from clubs.models import Player
from core.sharing.posters import LINES_IN_TEXT, Line, Poster
from core.text.bidi import isolate
from rankings.selectors.leaderboards import Leaderboard
from scoring.models import game_choices


def leaderboard_poster(board: Leaderboard, *, teams: bool) -> Poster:
    board = replace(board, insider=False)
    notes = _caveats(board)
    rows = board.leaders(LINES_IN_TEXT, teams=teams)
    if not rows:
        notes.append(_("Nobody is rated yet."))
    elif not board.ledger.tells_players_apart:
        notes.append(_("The order may still be down to luck."))
    return Poster(
        reverse("team-rankings" if teams else "rankings", args=[board.club.slug]),
        isolate(board.club),
        f"{_('Rankings')} · {_scope(board)}",
        [Line(row["name"], str(row["rating"]), str(row["place"])) for row in rows],
        notes,
        more=board.by_place(teams=teams).filter(active=True).count() - len(rows),
        query=board.query,
    )


def player_poster(board: Leaderboard, player: Player) -> Poster:
    notes, lines = _caveats(board), []
    if standing := board.players().filter(player=player).first():
        of = _("%(count)s of %(total)s")
        rank = of % {"count": standing.place, "total": board.players().filter(active=True).count()}
        lines = [
            Line(_("Rating"), str(standing.rating)),
            Line(_("Rank"), rank if standing.active else _("inactive")),
            Line(_("Matches won"), of % {"count": standing.won, "total": standing.played}),
        ]
        notes += [_("This rating is provisional.")] * standing.provisional
    else:
        notes.append(_("No rated match yet."))
    return Poster(
        reverse("player", args=[board.club.slug, player.pk]),
        isolate(player.name_for(insider=False)),
        f"{isolate(board.club)} · {_scope(board)}",
        lines,
        notes,
        query=board.query,
    )


def _scope(board: Leaderboard) -> str:
    return f"{dict(game_choices())[board.game]} · {isolate(board.period)}"


def _caveats(board: Leaderboard) -> list[str]:
    return [] if board.current else [_("Catching up")]
