import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0004_names_and_keys_from_before"),
        ("scoring", "0004_keys_that_are_replaced_or_carried_over"),
        ("tournaments", "0002_name_late_hands_in_the_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeriesMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(default=1, verbose_name="number")),
                (
                    "stance_a",
                    models.CharField(
                        blank=True,
                        choices=[("agreed", "Agreed"), ("disputed", "Disputed")],
                        max_length=8,
                    ),
                ),
                (
                    "stance_b",
                    models.CharField(
                        blank=True,
                        choices=[("agreed", "Agreed"), ("disputed", "Disputed")],
                        max_length=8,
                    ),
                ),
                ("approved", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="StandIn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField(verbose_name="round")),
                ("place", models.PositiveSmallIntegerField()),
            ],
            options={
                "ordering": ["number", "place"],
            },
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="first_player_once",
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="second_player_once",
        ),
        migrations.AddField(
            model_name="entry",
            name="group",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="group"),
        ),
        migrations.AddField(
            model_name="pairing",
            name="best_of",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="best of"),
        ),
        migrations.AddField(
            model_name="pairing",
            name="last_match",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="pairing",
            name="moves",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pairing",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="starts at"),
        ),
        migrations.AddField(
            model_name="pairing",
            name="venue",
            field=models.CharField(blank=True, max_length=200, verbose_name="venue"),
        ),
        migrations.AddField(
            model_name="round",
            name="starts_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="starts at"),
        ),
        migrations.AddField(
            model_name="round",
            name="venue",
            field=models.CharField(blank=True, max_length=200, verbose_name="venue"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="best_of",
            field=models.PositiveSmallIntegerField(default=1, verbose_name="best of"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="every_days",
            field=models.PositiveSmallIntegerField(default=7, verbose_name="days between rounds"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="first_open_round",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="published_rounds",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="schedule",
            field=models.CharField(
                choices=[
                    ("rounds", "One round after another"),
                    (
                        "fixtures",
                        "A league: every fixture at once, with dates, played in any order",
                    ),
                ],
                default="rounds",
                max_length=8,
                verbose_name="schedule",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="stages",
            field=models.JSONField(blank=True, default=dict, verbose_name="playoff and final"),
        ),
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
                    ("stood_in", "Stand-in for one round"),
                    ("stood_down", "Stand-in taken back"),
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
                    ("rescheduled", "Date or venue changed"),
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
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "withdrawn"), _negated=True),
                fields=("tournament", "first"),
                name="first_player_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("status", "withdrawn"), _negated=True),
                fields=("tournament", "second"),
                name="second_player_once",
            ),
        ),
        migrations.AddField(
            model_name="seriesmatch",
            name="match",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="in_series",
                to="scoring.match",
            ),
        ),
        migrations.AddField(
            model_name="seriesmatch",
            name="pairing",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="series",
                to="tournaments.pairing",
            ),
        ),
        migrations.AddField(
            model_name="standin",
            name="entry",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="stand_ins",
                to="tournaments.entry",
            ),
        ),
        migrations.AddField(
            model_name="standin",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="clubs.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seriesmatch",
            constraint=models.UniqueConstraint(
                fields=("pairing", "number"), name="a_series_is_in_order"
            ),
        ),
        migrations.AddConstraint(
            model_name="standin",
            constraint=models.UniqueConstraint(
                fields=("entry", "number", "place"), name="one_stand_in_to_a_place"
            ),
        ),
    ]
