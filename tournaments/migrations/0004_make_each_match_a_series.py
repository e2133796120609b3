"""Each table's one match becomes the first of its series, and takes what the sides said of it."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery

SAID = ("stance_a", "stance_b", "approved")


def forwards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    pairing = apps.get_model("tournaments", "Pairing")
    link = apps.get_model("tournaments", "SeriesMatch")
    rows = pairing.objects.exclude(match=None).order_by("pk").values("pk", "match_id", *SAID)
    link.objects.bulk_create([link(pairing_id=row.pop("pk"), **row) for row in rows], 1000)
    apps.get_model("tournaments", "Tournament").objects.update(
        published_rounds=F("current_round"), first_open_round=F("current_round")
    )


def backwards(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    links = apps.get_model("tournaments", "SeriesMatch").objects
    own = links.filter(match=OuterRef("match"))
    apps.get_model("tournaments", "Pairing").objects.exclude(match=None).update(
        **{name: Subquery(own.values(name)) for name in SAID}
    )


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_series_and_fixtures")]
    operations = [migrations.RunPython(forwards, backwards)]
