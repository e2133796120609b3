"""The desk asks before what is hard to take back, and keeps to what the organiser typed."""

import pytest
from django.urls import reverse

from scoring.protocols import Write
from scoring.rules import Score
from scoring.services import report_result
from tests.pages import OpenPage
from tests.tournaments.desk.organiser import BY_SCRIPT, words
from tests.tournaments.events import holder
from tournaments.presenters.desk.rows import score_row

pytestmark = pytest.mark.django_db


def say_yes(desk, question, field="sure"):
    return OpenPage(desk.client, "", question, having=field).save()


def report(desk, table, a, b):
    write = Write(holder(desk.night.entry(table.a[0].seed)))
    report_result(match_id=table.match.public_id, totals=Score(a, b), write=write)
    return desk.night.tables[0]


def test_withdrawing_asks_and_changes_nothing_until_the_answer_is_yes(desk_for):
    desk = desk_for("swiss", 4)
    night = desk.night.pair()
    revision = night.tournament.revision
    question = desk.press("desk-withdraw", night.entry(1).pk)
    assert "Withdraw \u2068Team 1\u2069?" in words(question)
    assert (night.entry(1).status, night.tournament.revision) == ("entered", revision)
    assert night.table_of(1).match.result is None
    say_yes(desk, question)
    assert night.entry(1).status == "withdrawn"


@pytest.mark.parametrize("route", ["desk-remove", "desk-card-replace"])
def test_a_card_stops_working_only_after_a_yes(desk_for, route):
    desk = desk_for("swiss", 4)
    entry = desk.night.entry(1)
    working = desk.night.tournament.entries.filter(key=entry.key)
    question = desk.press(route, entry.pk)
    assert working.exists()
    say_yes(desk, question)
    assert not working.exists()


def test_nobody_is_asked_about_what_would_be_refused(desk_for):
    desk = desk_for("swiss", 4)
    page = desk.press("desk-remove", desk.night.pair().entry(1).pk)
    assert "it stays on record" in words(page)


def test_a_walkover_asks_before_it_replaces_a_score(desk_for):
    desk = desk_for("swiss", 4)
    desk.night.pair().finish_round()
    question = desk.at_table("desk-walkover", desk.night.tables[0], winner="b")
    assert desk.night.tables[0].match.totals == (41, 20)
    say_yes(desk, question)
    assert desk.night.tables[0].match.walkover == "b"


def test_a_score_that_ends_no_match_is_queried_once(desk_for):
    desk = desk_for("swiss", 4)
    table = desk.night.pair().tables[0]
    page = desk.score(table, 4, 20)
    assert "does not end a match to 41" in words(page)
    line = OpenPage(desk.client, "", page, having="early")
    assert "does not end a match to 41" in words(line.save(a=5))
    assert desk.night.tables[0].match.result is None
    line.save()
    assert desk.night.tables[0].match.totals == (4, 20)


def test_a_team_is_asked_about_such_a_score_too(desk_for):
    desk = desk_for("swiss", 4)
    night = desk.night.pair()
    match, entry = night.table_of(1).match, night.entry(1)
    desk.client.logout()
    desk.client.get(entry.card_url)
    question = desk.press("card-report", entry.pk, match.public_id, a=4, b=20)
    assert "Did the match end early?" in words(question)
    assert night.table_of(1).match.result is None
    say_yes(desk, question, "early")
    assert night.table_of(1).match.totals == (4, 20)


@pytest.mark.parametrize("headers", [None, BY_SCRIPT])
@pytest.mark.parametrize("typed", [(41, 20), (41, 30), (20, 41)])
def test_confirm_settles_the_score_that_is_in_the_boxes(desk_for, typed, headers):
    desk = desk_for("swiss", 4, confirmation="opponent")
    table = report(desk, desk.night.pair().tables[0], 41, 20)
    assert f'form="score-{table.pairing.pk}"' in desk.open().text
    desk.score(table, *typed, confirm=score_row(table).revision, headers=headers)
    table = desk.night.tables[0]
    assert (table.match.totals, table.settled) == (typed, True)


def test_a_suggestion_replaces_only_a_format_that_nobody_chose(client, club, organiser):
    url = reverse("tournament-new", args=[club.slug])

    def suggest(page, size, **typed):
        typed = {"evening-size": size, "suggest": ""} | typed
        return OpenPage(client, url, page.save(**typed), having="suggested")

    page = suggest(OpenPage(client, url, having="suggested"), 6)
    assert page.values["format"] == "round_robin"
    page = suggest(page, 16)
    assert page.values["format"] == "swiss"
    page = suggest(page, 6, format="knockout")
    assert page.values["format"] == "knockout"
    assert "Your choice is kept: Knockout · 3 rounds" in words(page.response)
    assert suggest(page, 6, suggest="take").values["format"] == "round_robin"
