"""A match, for a chat."""

from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Visibility
from core.sharing.posters import Line, Poster, figure
from core.text.bidi import isolate
from scoring.models import Match
from scoring.presenters.board import Board
from scoring.protocols import Series, series_in_event
from scoring.rules import SIDES
from scoring.rules.phrases import Phrase
from scoring.selectors.sheets import load_sheet


def match_poster(match: Match) -> Poster:
    board, series = Board(load_sheet(match), insider=False), series_in_event(match)
    club, scored = match.club, not match.walkover
    lines = [
        Line(total.player or column.name, figure(total.total) if scored else "", won=column.won)
        for column in board.columns
        for total in column.totals
    ]
    game = match.get_game_display()
    own_name = club.name if club.visibility == Visibility.PUBLIC else ""
    title = series.event if series and series.event else own_name
    day = formats.date_format(match.played_at.astimezone(club.zone), "j M Y")
    facts = [game if title else "", series.place if series else "", day]
    return Poster(
        match.get_absolute_url(),
        isolate(title) if title else game,
        " · ".join(filter(None, facts)),
        lines,
        _state(board) + _matches_won(board, series),
    )


def _state(board: Board) -> list[str]:
    replay, count = board.replay, board.replay.hands_played
    if not replay.finished:
        words = ngettext("In play, after %(count)s hand", "In play, after %(count)s hands", count)
        unplayed = _("In play") if any(replay.totals) else _("No hands yet")
        return [words % {"count": count} if count else unplayed]
    if replay.winner:
        outcome = board.narrator.text(Phrase("wins", {"side": replay.winner}))
    else:
        outcome = board.headline
    return [outcome, *board.turn, *[_("Awaiting confirmation")] * (board.match.confirmed is False)]


def _matches_won(board: Board, series: Series | None) -> list[str]:
    if not (series and series.wins):
        return []
    wins = (f"{isolate(board.sides[side])} {series.wins.of(side)}" for side in SIDES)
    return [f"{_('Matches won')}: {' · '.join(wins)}"]
