from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def gather_choices(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """An import that was under way at the upgrade carries on as it was asked to."""
    uploads = apps.get_model("rankings", "Upload").objects.using(schema_editor.connection.alias)
    for pk, sheet, order in list(uploads.values_list("pk", "sheet", "date_order")):
        uploads.filter(pk=pk).update(choices={"sheet": sheet or None, "date_order": order or None})


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0003_places_and_parts"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="choices",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="made",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="upload",
            name="replace_rows",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="upload",
            name="replaced",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="upload",
            name="stage",
            field=models.CharField(
                choices=[
                    ("reading", "Reading"),
                    ("saving", "Saving"),
                    ("done", "Done"),
                    ("failed", "Failed"),
                    ("undone", "Undone"),
                ],
                default="reading",
                max_length=7,
            ),
        ),
        migrations.RunPython(gather_choices, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="upload",
            name="date_order",
        ),
        migrations.RemoveField(
            model_name="upload",
            name="sheet",
        ),
    ]
