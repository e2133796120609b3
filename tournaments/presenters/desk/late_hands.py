"""What the desk is told about hands that arrived late."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.text.bidi import set_apart
from scoring.presenters.wording import hand_in_words
from scoring.rules import SIDES, HandFacts
from scoring.selectors.sheets import Sheet, load_sheet
from scoring.services.late_hands import with_held_hands
from tournaments.selectors.late_hands import LateTable


@dataclass(frozen=True)
class LateNotice:
    late: LateTable
    sides: list[str]
    hands: list[str]
    now: str
    if_counted: str


def late_notice(late: LateTable) -> LateNotice:
    match, sheet = late.match, load_sheet(late.match)
    held = map(HandFacts.from_dict, match.held_hands)
    return LateNotice(
        late,
        sides=[match.side_name(side, insider=True) for side in SIDES],
        hands=[hand_in_words(match, hand, insider=True) for hand in held],
        now=_outcome(sheet),
        if_counted=_outcome(with_held_hands(sheet)),
    )


def _outcome(sheet: Sheet) -> str:
    match, replay = sheet.match, sheet.replay
    totals = {side: set_apart(str(replay.totals.of(side))) for side in SIDES}
    score = _("A walkover") if match.walkover else _("%(a)s to %(b)s") % totals
    if replay.winner:
        winner = set_apart(match.side_name(replay.winner, insider=True))
        return _("%(score)s, won by %(side)s") % {"score": score, "side": winner}
    return score if replay.finished else _("%(score)s, and not over yet") % {"score": score}
