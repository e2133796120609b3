"""Who is here tonight."""

from django.db import models

from clubs.models import Club, Player


class Attendance(models.Model):
    """A player who was ticked as here. A club keeps only its latest list."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+")
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    ticked_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.player)
