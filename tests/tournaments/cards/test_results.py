"""Reporting, confirming and disputing, from the card and from the score sheet."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.cards.phones import Phone, words
from tests.tournaments.events import DESK, holder, make_night
from tournaments import services
from tournaments.services.clock import call_time


@pytest.fixture
def night(club):
    return make_night(club, size=4, confirmation="opponent").pair()


@pytest.fixture
def sides(night):
    table = night.tables[0]
    return table, Phone(night.entry(table.a[0].seed)), Phone(night.entry(table.b[0].seed))


def test_one_team_reports_and_the_other_confirms(night, sides):
    table, ours, theirs = sides
    ours.on(table, "report", a="٤٢", b="-9")
    assert "You won, 42 to −9 Waiting for Team 3 to confirm" in ours.card
    assert "Confirm the result" not in ours.card
    for page in (theirs.card, words(theirs.sheet(table))):
        assert "You lost, −9 to 42 Your turn" in page
    assert "css/locked" not in ours.sheet(table).content.decode()
    theirs.on(table, "confirm", revision=night.tables[0].match.revision)
    assert night.tables[0].settled
    assert "Only an organiser can change it now" in ours.card
    assert "Report a different score" not in ours.card
    assert "css/locked" in ours.sheet(table).content.decode()
    revision = night.tables[0].match.revision
    assert ours.on(table, "report", a=50, b=0, revision=revision).status_code == 403


def test_a_dispute_is_mended_by_a_score_that_the_other_team_confirms(night, sides):
    table, ours, theirs = sides
    ours.on(table, "report", a=41, b=20)
    theirs.on(table, "dispute")
    assert night.tables[0].state == "disputed"
    assert "The other team disputes this" in ours.card
    assert "You have disputed this" in theirs.card
    assert "Disputed" in words(Phone().get(table.match.get_absolute_url()))
    theirs.on(table, "report", a=41, b=30, revision=night.tables[0].match.revision)
    assert "You won, 41 to 30 Your turn" in ours.card


def test_nobody_confirms_a_score_that_they_have_not_seen(night, sides):
    table, ours, theirs = sides
    ours.on(table, "report", a=41, b=20)
    seen = night.tables[0].match.revision
    ours.on(table, "report", a=41, b=0, revision=seen)
    assert theirs.on(table, "confirm", revision=seen).status_code == 409
    assert not night.tables[0].settled


def test_a_second_different_report_shows_the_first_and_keeps_both(night, sides):
    table, ours, theirs = sides
    ours.on(table, "report", a=41, b=20)
    answer = theirs.on(table, "report", a=41, b=33)
    assert "The result now is Team 1 41, Team 3 20" in words(answer)
    assert 'value="33"' in answer.content.decode()
    theirs.on(table, "report", a=41, b=20)
    assert night.tables[0].settled


def test_a_card_cannot_touch_another_team_s_match(night, sides):
    _, ours, _ = sides
    other = night.tables[1]
    for action in ("report", "confirm", "dispute"):
        assert ours.on(other, action, a=41, b=20).status_code == 403
    assert night.tables[1].match.result is None


@pytest.mark.parametrize(
    ("options", "body", "sentence"),
    [
        ({}, {"a": "many", "b": 2}, "is not a whole number"),
        ({}, {"a": 10**6, "b": 2}, "A total in this game is"),
        ({}, {}, "This field is required"),
        ({"format": "knockout"}, {"a": 30, "b": 30}, "this match needs a winner"),
        ({"game": "arbaa_turub"}, {"a": 3, "b": 2}, "This field is required"),
        ({"game": "arbaa_turub"}, {"a": 3, "b": 2, "winner": "draw"}, "A draw has level totals"),
    ],
)
def test_a_wrong_score_is_refused_with_its_cause(club, options, body, sentence):
    night = make_night(club, size=2, **options).pair()
    answer = Phone(night.entry(1)).on(night.tables[0], "report", **body)
    assert (answer.status_code, night.tables[0].match.result) == (400, None)
    assert sentence in words(answer)


@pytest.mark.parametrize(("game", "asks"), [("tarneeb", False), ("arbaa_turub", True)])
def test_the_form_asks_who_won_only_where_totals_do_not_show_it(club, game, asks):
    night = make_night(club, size=2, game=game).pair()
    phone = Phone(night.entry(1))
    page = words(phone.get(f"{phone.url}{night.tables[0].match.public_id}/report/"))
    assert "Send the score" in page
    assert ("Who won?" in page) == asks


def test_arbaa_turub_can_be_won_with_fewer_hands(club):
    night = make_night(club, size=4, game="arbaa_turub").pair()
    phone = Phone(night.entry(1))
    phone.on(night.tables[0], "report", a=2, b=5, winner="a")
    assert "You won, 2 to 5 This result counts" in phone.card


def test_the_sheet_tells_of_the_last_hand_and_of_one_more_when_level(club):
    night = make_night(club, "knockout", 2, round_minutes=30).pair()
    table, phone = night.tables[0], Phone(night.entry(1))
    night.hand(table, "a", by=holder(night.entry(1)))
    night.tournament.rounds.update(clock_ends_at=timezone.now() - timedelta(seconds=1))
    call_time(night.round.round.pk)
    assert "Time is up: this is the last hand" in words(phone.sheet(table))
    night.hand(table, "b", by=holder(night.entry(1)))
    assert "play one more hand" in words(phone.sheet(table))


def test_time_is_not_up_for_a_match_that_was_waiting_for_its_table(club):
    night = make_night(club, size=4, tables=1, round_minutes=30).pair()
    night.tournament.rounds.update(clock_ends_at=timezone.now() - timedelta(seconds=1))
    call_time(night.round.round.pk)
    playing, queued = (Phone(night.entry(table.a[0].seed)) for table in night.tables)
    assert "Time is up" in playing.card
    night.finish(night.tables[0])
    assert "Time is up" not in queued.card


def test_a_watcher_gets_a_way_back_and_nothing_of_the_cards(night):
    page = Phone().get(night.tables[0].match.get_absolute_url())
    assert f'href="/t/{night.id}/"' in page.content.decode()
    assert "Thursday Cup Round 1, table 1" in words(page)
    assert "csrfmiddlewaretoken" not in page.content.decode()
    assert "Your card" not in words(page)


def test_a_voided_match_keeps_its_history_for_members_and_leads_a_team_back(night, member, client):
    table, phone = night.tables[0], Phone(night.entry(1))
    services.take_back_round(tournament=night.tournament, number=1, by=DESK)
    path = table.match.get_absolute_url()
    assert "Your card" in words(phone.get(path))
    assert phone.get(path + "history/").status_code == 404
    client.force_login(member(night.tournament.club, "scorer"))
    assert client.get(path + "history/").status_code == 200
