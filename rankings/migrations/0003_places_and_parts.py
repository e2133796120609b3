from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F


def ask_for_rebuilds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The method has changed. Until the worker has caught up, pages show the old ranks."""
    database = schema_editor.connection.alias
    for name in ("PlayerRating", "TeamRating"):
        lines = apps.get_model("rankings", name).objects.using(database)
        lines.update(place=F("rank"), places_moved=F("moved"))
    tables = apps.get_model("scoring", "Snapshot").objects.using(database).filter(kind="ratings")
    pending = apps.get_model("rankings", "Pending")
    pending.objects.using(database).bulk_create(
        pending(club_id=club, game=subject.partition(":")[2], replay=True)
        for club, subject in tables.values_list("club", "subject")
    )
    tables.update(wanted=F("wanted") + 1)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0006_inactive_players"),
        ("rankings", "0002_provisional_teams"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="playerrating",
            name="players_by_rank",
        ),
        migrations.RemoveIndex(
            model_name="teamrating",
            name="teams_by_rank",
        ),
        migrations.AddField(
            model_name="ledger",
            name="inactive_after_days",
            field=models.PositiveSmallIntegerField(default=180),
        ),
        migrations.AddField(
            model_name="playerrating",
            name="active",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="playerrating",
            name="last_played",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="playerrating",
            name="place",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="playerrating",
            name="places_moved",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="teamrating",
            name="active",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="teamrating",
            name="last_played",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="teamrating",
            name="place",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="teamrating",
            name="places_moved",
            field=models.IntegerField(null=True),
        ),
        migrations.AddIndex(
            model_name="playerrating",
            index=models.Index(fields=["ledger", "place", "debut"], name="players_by_place"),
        ),
        migrations.AddIndex(
            model_name="teamrating",
            index=models.Index(fields=["ledger", "place", "debut"], name="teams_by_place"),
        ),
        migrations.RunPython(ask_for_rebuilds, migrations.RunPython.noop),
    ]
