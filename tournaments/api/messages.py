"""The messages that send the teams their cards."""

from rest_framework import serializers as s

from core.api.operations import operation
from core.api.shapes import Shape
from tournaments.api.base import TournamentView
from tournaments.presenters.cards.messages import CardMessage, card_messages


class CardMessageSerializer(Shape):
    entry = s.IntegerField(source="entry.pk")
    contact = s.CharField(source="entry.contact", allow_blank=True)
    url = s.CharField(help_text="The card's private link.")
    text = s.CharField(help_text="For a chat, in the language asked for. It ends with `url`.")
    whatsapp = s.CharField(help_text="Opens WhatsApp with the text.")


class CardMessagesView(TournamentView):
    @operation(answer=CardMessageSerializer, many=True)
    def get(self) -> list[CardMessage]:
        """For organisers: each entry's card, as a message for that team alone."""
        return card_messages(self.to_run(), self.origin)
