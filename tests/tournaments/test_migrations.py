"""A tournament that the release left in mid-round plays on."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.tournaments.events import make_night
from tournaments.models import SeriesMatch


def migrate(*targets):
    executor = MigrationExecutor(connection)
    return executor.migrate(targets or executor.loader.graph.leaf_nodes()).apps


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_what_each_side_said_of_a_result_outlives_the_upgrade(club):
    night = make_night(club, "swiss", 6, rounds=3, confirmation="opponent").play(1).pair()
    night.finish(night.tables[0])
    night.hand(night.tables[1])
    disputed, points = night.tables[2].match.pk, [row.points for row in night.standings.rows]
    try:
        released = migrate(("tournaments", "0001_initial")).get_model("tournaments", "Pairing")
        released.objects.filter(match=disputed).update(stance_a="agreed", stance_b="disputed")
    finally:
        migrate()

    said = SeriesMatch.objects.filter(pairing__round__number=2).order_by("pairing__table")
    assert list(said.values_list("stance_a", "stance_b", "approved")) == [
        ("", "", True),
        ("", "", False),
        ("agreed", "disputed", False),
    ]
    tournament = night.tournament
    assert (tournament.published_rounds, tournament.first_open_round) == (2, 2)
    assert [table.state for table in night.tables] == ["confirmed", "playing", "ready"]
    assert [row.points for row in night.standings.rows] == points
    assert night.play().tournament.status == "finished"


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_match_that_was_queuing_still_waits_for_its_table(club):
    night = make_night(club, "swiss", 8, tables=2).pair()
    night.finish(night.tables[0])
    try:
        migrate(("tournaments", "0001_initial"))
    finally:
        migrate()
    assert [table.state for table in night.tables] == ["confirmed", "ready", "ready", "queued"]
    night.finish(night.tables[1])
    assert (night.tables[3].number, night.tables[3].state) == (2, "ready")
