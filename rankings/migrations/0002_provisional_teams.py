from django.db import migrations


def mark_provisional(apps, schema_editor):
    teams = apps.get_model("rankings", "TeamRating").objects.using(schema_editor.connection.alias)
    teams.filter(played__lt=10).update(provisional=True)


class Migration(migrations.Migration):
    dependencies = [("rankings", "0001_initial")]

    operations = [migrations.RunPython(mark_provisional, migrations.RunPython.noop, elidable=True)]
