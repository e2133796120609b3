from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_make_each_match_a_series")]
    operations = [
        migrations.RemoveField(
            model_name="pairing",
            name="approved",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="stance_a",
        ),
        migrations.RemoveField(
            model_name="pairing",
            name="stance_b",
        ),
    ]
