"""A team's card, as a message that an organiser sends to it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from core.sharing.links import link_message, whatsapp_url
from tournaments.models import Entry, EntryStatus, Tournament
from tournaments.selectors.entries import entries_of


@dataclass(frozen=True)
class CardMessage:
    entry: Entry
    origin: str

    @property
    def url(self) -> str:
        return self.origin + self.entry.card_url

    @property
    def text(self) -> str:
        about = self.entry.tournament.name, self.entry
        return link_message(self.url, _("Team card"), about, private=True)

    @property
    def whatsapp(self) -> str:
        return whatsapp_url(self.text, self.entry.contact)


def card_messages(tournament: Tournament, origin: str) -> list[CardMessage]:
    entries = entries_of(tournament).exclude(status=EntryStatus.WITHDRAWN).prefetch_related(None)
    return [CardMessage(entry, origin) for entry in entries]
