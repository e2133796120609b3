from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def link_rematches_back(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    matches = apps.get_model("scoring", "Match").objects.using(schema_editor.connection.alias)
    before = matches.filter(rematch=models.OuterRef("pk")).values("pk")
    matches.filter(models.Exists(before)).update(previous=models.Subquery(before))


class Migration(migrations.Migration):
    dependencies = [("scoring", "0002_late_hands_and_the_bid_in_play")]

    operations = [migrations.RunPython(link_rematches_back, migrations.RunPython.noop)]
