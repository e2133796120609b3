"""Where a player's name stands in the text that people have typed."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from clubs.models import Club, Player, name_mask
from clubs.protocols import Text, roster_policies, texts_in


@dataclass(frozen=True)
class Mention:
    text: Text
    without: str
    """The text with the player's alias in place of their name."""


def mentions_of(player: Player) -> list[Mention]:
    mask = name_mask(player.club_id, pk=player.pk)
    texts = list(_texts(player.club))
    teams = {(text.value, text.players) for text in texts if player.pk in (text.players or ())}
    found = []
    for text in texts:
        if text.players is None:
            without = mask.text(text.value, [(name, ids or ()) for name, ids in teams])
        else:
            without = mask.team_name(text.value, text.players)
        if without != text.value:
            found.append(Mention(text, without[: text.longest]))
    return found


def replacements(mentions: list[Mention]) -> list[dict[str, str]]:
    """For someone to read: each once, under the first kind of text that has it."""
    seen: dict[tuple[str, str], str] = {}
    for mention in mentions:
        seen.setdefault((mention.text.value, mention.without), mention.text.kind)
    return [{"kind": kind, "before": old, "after": new} for (old, new), kind in seen.items()]


def _texts(club: Club) -> Iterator[Text]:
    own = Club.objects.filter(pk=club.pk)
    for field in ("name", "description", "contact"):
        yield from texts_in(own, field, _("Club"), shown_as_typed=field == "name")
    yield from texts_in(club.teams.all(), "name", _("Team name"), players=("first", "second"))
    for policy in roster_policies():
        yield from policy.texts(club)
