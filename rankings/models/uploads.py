"""Imports of results."""

from datetime import datetime

from django.conf import settings
from django.db import models
from django.urls import reverse

from clubs.keys import new_public_id
from clubs.models import Club
from scoring.models import game_choices


class Upload(models.Model):
    """An import of results: the file until the worker has read it, and then what it did."""

    class Stage(models.TextChoices):
        READING = "reading"
        SAVING = "saving"
        DONE = "done"
        FAILED = "failed"
        UNDONE = "undone"

    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    game = models.CharField(max_length=20, choices=game_choices)
    content = models.BinaryField()
    choices = models.JSONField(default=dict)  # how to read it
    replace_rows = models.JSONField(default=list)
    language = models.CharField(max_length=10, blank=True)
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.READING)
    added = models.PositiveIntegerField(default=0)
    made = models.JSONField(default=dict)  # players' ids, and spans of teams' and matches'
    replaced = models.JSONField(default=list)  # the former score of each match that it corrected
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.public_id

    def get_absolute_url(self) -> str:
        return reverse("results-upload", args=[self.club.slug, self.public_id])

    @property
    def can_be_undone(self) -> bool:
        changed = self.added or self.replaced
        return self.stage == self.Stage.DONE and bool(self.made and changed)

    @property
    def local_time(self) -> datetime:
        """Without its zone, or a template would turn it back into the server's."""
        return self.created_at.astimezone(self.club.zone).replace(tzinfo=None)
