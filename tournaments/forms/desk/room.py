"""The clock and announcements."""

from django import forms
from django.utils.translation import gettext_lazy as _

from core.web.fields import WholeNumberField
from tournaments.forms.desk.fields import WordsField


class MinutesForm(forms.Form):
    minutes = WholeNumberField(label=_("Minutes"), required=False)


class AnnouncementForm(forms.Form):
    text = WordsField(label=_("Announcement"), max_length=300)
