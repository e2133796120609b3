from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="historyline",
            name="deed",
            field=models.CharField(
                choices=[
                    ("created", "Tournament created"),
                    ("edited", "Settings changed"),
                    ("entered", "Entry added"),
                    ("registered", "Registered"),
                    ("admitted", "Given a place"),
                    ("imported", "Entries imported"),
                    ("entry_edited", "Entry changed"),
                    ("removed", "Entry removed"),
                    ("substituted", "Substitute came in"),
                    ("key_replaced", "Card replaced"),
                    ("seeded", "Seeds changed"),
                    ("teams_drawn", "Singles drawn into teams"),
                    ("checked_in", "Checked in"),
                    ("checked_out", "Check-in taken back"),
                    ("skipped", "Will miss a round"),
                    ("unskipped", "Will play a round after all"),
                    ("withdrawn", "Withdrew"),
                    ("reinstated", "Came back"),
                    ("penalised", "Penalty given"),
                    ("pardoned", "Penalty taken back"),
                    ("drafted", "Round drafted"),
                    ("swapped", "Swapped in the draft"),
                    ("discarded", "Draft discarded"),
                    ("published", "Round published"),
                    ("taken_back", "Round taken back"),
                    ("moved", "Moved to another table"),
                    ("result", "Result entered"),
                    ("corrected", "Result corrected"),
                    ("confirmed", "Result confirmed"),
                    ("disputed", "Result disputed"),
                    ("match_edited", "Match changed"),
                    ("late_held", "Late hand kept for the organiser"),
                    ("late_set_aside", "Late hands set aside"),
                    ("repaired", "Bracket put right"),
                    ("voided", "Match voided"),
                    ("called", "Called the organiser"),
                    ("answered", "Call closed"),
                    ("clock_started", "Clock started"),
                    ("clock_paused", "Clock paused"),
                    ("clock_stopped", "Clock turned off"),
                    ("time_added", "Time added"),
                    ("time_called", "Time ran out"),
                    ("announced", "Announcement made"),
                    ("retracted", "Announcement taken down"),
                ],
                max_length=16,
            ),
        ),
    ]
