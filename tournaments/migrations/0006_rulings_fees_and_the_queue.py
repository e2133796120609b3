import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_drop_stances_from_pairings"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="contact",
            field=models.CharField(blank=True, max_length=250, verbose_name="contact"),
        ),
        migrations.AddField(
            model_name="entry",
            name="shares_paid",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="pairing",
            name="waits_for",
            field=models.CharField(
                blank=True,
                choices=[("any", "The first free table"), ("own", "Its own table")],
                max_length=3,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="about",
            field=models.TextField(blank=True, max_length=4000, verbose_name="description"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="currency",
            field=models.CharField(blank=True, max_length=12, verbose_name="currency"),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fee",
            field=models.DecimalField(
                blank=True, decimal_places=3, max_digits=12, null=True, verbose_name="fee"
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rank_by",
            field=models.CharField(
                choices=[
                    ("points", "Match points"),
                    ("scored", "The total of points scored, as at a whist drive"),
                ],
                default="points",
                max_length=6,
                verbose_name="ranking",
            ),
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
                    ("tie_settled", "Tie settled"),
                    ("tie_unsettled", "Ruling on a tie taken back"),
                    ("disqualified", "Disqualified"),
                    ("requalified", "Disqualification taken back"),
                    ("results_voided", "Results voided"),
                    ("results_restored", "Results count again"),
                    ("paid", "Fee paid"),
                    ("unpaid", "Payment taken back"),
                    ("drafted", "Round drafted"),
                    ("swapped", "Swapped in the draft"),
                    ("discarded", "Draft discarded"),
                    ("published", "Round published"),
                    ("taken_back", "Round taken back"),
                    ("seated", "Given a free table"),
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
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("tie", "Tie settled"),
                            ("disqualified", "Disqualified"),
                            ("voided", "Results voided"),
                        ],
                        max_length=12,
                    ),
                ),
                ("reason", models.CharField(max_length=200, verbose_name="reason")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrew_entry", models.BooleanField(default=False)),
                ("order", models.JSONField(blank=True, default=list)),
                ("level", models.JSONField(blank=True, default=list)),
                ("in_bracket", models.BooleanField(default=False)),
                (
                    "entry",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="tournaments.entry",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rulings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("entry", "kind"), name="one_ruling_of_a_kind"),
                    models.CheckConstraint(
                        condition=models.Q(("reason", ""), _negated=True),
                        name="a_ruling_has_a_reason",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("entry", None), ("kind", "tie")),
                            models.Q(
                                models.Q(("kind", "tie"), _negated=True), ("entry__isnull", False)
                            ),
                            _connector="OR",
                        ),
                        name="only_a_tie_has_no_entry",
                    ),
                ],
            },
        ),
    ]
