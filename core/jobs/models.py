from django.db import models


class AbstractSnapshot(models.Model):
    """A table that Celery computes. It is stale while `computed` trails `wanted`.

    `settings.SNAPSHOT_MODEL` names the concrete model. It adds a foreign key to the table's owner,
    and makes `kind` and `subject` unique together.
    """

    kind = models.CharField(max_length=20)
    subject = models.CharField(max_length=40)
    wanted = models.PositiveBigIntegerField(default=1)
    computed = models.PositiveBigIntegerField(default=0)
    computed_at = models.DateTimeField(null=True, blank=True)
    data = models.JSONField(default=dict)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def current(self) -> bool:
        return self.computed >= self.wanted
