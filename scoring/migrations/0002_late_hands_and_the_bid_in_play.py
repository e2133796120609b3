import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scoring", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="hand",
            name="entered_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="hand",
            name="phone",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="match",
            name="held_hands",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="match",
            name="in_play",
            field=models.JSONField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="previous",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scoring.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="time_up_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="change",
            name="action",
            field=models.CharField(
                choices=[
                    ("created", "Match started"),
                    ("hand_added", "Hand entered"),
                    ("hand_corrected", "Hand corrected"),
                    ("hand_removed", "Hand removed"),
                    ("hand_held", "Late hand kept for the organiser"),
                    ("held_counted", "Late hands counted"),
                    ("held_set_aside", "Late hands set aside"),
                    ("edited", "Details changed"),
                    ("ended", "Ended early"),
                    ("reopened", "Reopened"),
                    ("result", "Result entered"),
                    ("rematch", "Next match started"),
                    ("deleted", "Match deleted"),
                    ("restored", "Match brought back"),
                    ("confirmed", "Result confirmed"),
                    ("disputed", "Result disputed"),
                    ("time_called", "The clock changed the last hand"),
                    ("repeated", "Sent again"),
                ],
                max_length=16,
            ),
        ),
    ]
