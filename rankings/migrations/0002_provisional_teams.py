from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def mark_provisional(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    teams = apps.get_model("rankings", "TeamRating").objects.using(schema_editor.connection.alias)
    teams.filter(played__lt=10).update(provisional=True)


class Migration(migrations.Migration):
    dependencies = [("rankings", "0001_initial")]

    operations = [migrations.RunPython(mark_provisional, migrations.RunPython.noop, elidable=True)]
