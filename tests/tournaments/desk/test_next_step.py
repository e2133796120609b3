import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring import services as scoring
from scoring.protocols import Write
from scoring.rules import Score
from tests.tournaments.desk.organiser import can_press, words
from tests.tournaments.events import DESK, holder
from tournaments import services


def report_from_card(night, table, totals=(41, 20)):
    write = Write(holder(night.entry(table.a[0].seed)))
    scoring.report_result(match_id=table.match.public_id, totals=Score(*totals), write=write)


def test_one_entry_cannot_be_paired_and_the_desk_says_why(desk_for):
    page = desk_for("swiss", 1).open()
    assert "A tournament needs at least 2 entries. Add more before pairing." in words(page)
    assert not can_press(page, "Pair round 1")


def test_the_desk_warns_of_everyone_who_would_be_left_out(desk_for):
    desk = desk_for("swiss", 5, check_in=True, registration=True, approval=True)
    services.register(tournament=desk.night.tournament, players=["Rami", "Omar"], by=DESK)
    desk.press("desk-add", first="Lina")
    for seed in (1, 2, 3):
        page = desk.press("desk-check-in", desk.night.entry(seed).pk)
    assert "3 entries are ready to play" in words(page)
    assert "2 entries have not checked in, and will not be paired." in words(page)
    assert "1 registration is waiting for your approval." in words(page)
    assert "1 player has no partner yet." in words(page)
    assert can_press(page, "Pair round 1")


def test_the_next_round_waits_and_the_desk_shows_for_which_tables(desk_for):
    desk = desk_for("swiss", 10, confirmation="opponent")
    night = desk.night.pair()
    done, unconfirmed, disputed, playing, _idle = night.tables
    night.finish(done)
    night.hand(playing)
    for table in (unconfirmed, disputed):
        report_from_card(night, table)
    rival = Write(holder(night.entry(disputed.b[0].seed)))
    services.dispute_result(match_id=disputed.match.public_id, write=rival)
    page = desk.open()
    expected = "Waiting for 4 tables Disputed 3 Awaiting confirmation 2 Playing 4 Not started 5"
    assert expected in words(page)
    assert "Playing 8 : 0" in words(page)
    assert not can_press(page, "Pair round 2")


def test_a_reopened_match_of_an_earlier_round_is_named_with_its_round(desk_for):
    desk = desk_for("swiss", 4)
    old = desk.night.play(1).tables[1]
    desk.night.play(1)
    page = desk.at_table("desk-reopen", old)
    assert "Waiting for 1 table Round 1 Not started 2" in words(page)


def test_confirming_all_leaves_a_result_that_has_changed_since(desk_for):
    desk = desk_for("swiss", 4, confirmation="opponent")
    night = desk.night.pair()
    for table in night.tables:
        report_from_card(night, table)
    seen = " ".join(f"{t.match.public_id}:{t.match.revision}" for t in night.tables)
    second = night.tables[1]
    rival = Write(holder(night.entry(second.b[0].seed)))
    services.dispute_result(match_id=second.match.public_id, write=rival)
    assert "1 result confirmed." in words(desk.press("desk-confirm-all", sure=1, results=seen))
    assert [table.state for table in night.tables] == ["confirmed", "disputed"]
    assert can_press(desk.at_table("desk-confirm", night.tables[1]), "Pair round 2")


def test_a_call_shows_with_its_table_until_it_is_answered(desk_for):
    desk = desk_for("swiss", 4)
    entry = desk.night.pair().entry(2)
    services.call_organiser(entry=entry, by=holder(entry))
    assert "Table 2 is calling you: Team 2" in words(desk.open("desk-history"))
    assert "calling" not in words(desk.press("desk-answer", entry.pk)).lower()


@pytest.mark.parametrize(
    ("shape", "options", "rounds"),
    [
        (("swiss", 5), {"rounds": 2, "playoff": 4, "third_place": True}, 4),
        (("round_robin", 6), {"groups": 2, "playoff": 2}, 4),
        (("knockout", 5), {}, 3),
        (("mixer", 5), {"rounds": 2}, 2),
    ],
)
def test_the_button_leads_through_every_format_to_a_winner(desk_for, shape, options, rounds):
    desk = desk_for(*shape, **options)
    for number in range(1, rounds + 1):
        assert can_press(desk.open(), f"Pair round {number}")
        page = desk.press("desk-pair", number)
        assert ("This is the last round." in words(page)) == (number == rounds)
        desk.night.finish_round().catch_up()
    winner = desk.night.standings.rows[0].entry.name
    assert f"The tournament is over Champion {winner}" in words(desk.open())


@pytest.mark.parametrize("name", ["desk", "desk-entries", "desk-history", "desk-settings"])
def test_the_query_count_does_not_grow_with_the_field(desk_for, name):
    counts = []
    for size in (5, 41):
        desk = desk_for("swiss", size)
        desk.night.play(1).pair()
        with CaptureQueriesContext(connection) as queries:
            assert desk.open(name).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 30


def test_while_people_arrive_the_desk_does_not_ask_for_fewer_rounds(desk_for):
    desk = desk_for("swiss", 16, rounds=5, check_in=True)
    for seed in (1, 2, 3, 4):
        page = desk.press("desk-check-in", desk.night.entry(seed).pk)
    assert "Too few have checked in yet. If no more are coming: Everyone would" in words(page)


def test_a_correction_marks_a_swiss_draft_as_out_of_date(desk_for):
    desk, notice = desk_for("swiss", 4), "The points have changed since it was paired."
    night = desk.night.play(1).pair(draft=True)
    assert notice not in words(desk.open())
    night.finish(night.tables[0], (20, 41))
    assert notice in words(desk.open())
    desk.press("desk-discard", 2)
    assert notice not in words(desk.press("desk-draft", 2))


def test_the_desk_names_whom_a_correction_would_put_in_the_playoff(desk_for):
    desk = desk_for("round_robin", 4, playoff=2)
    night = desk.night
    for _ in range(3):
        night.pair().finish_round()
        if {e.seed for e in night.table_of(2).a + night.table_of(2).b} == {2, 3}:
            decider = night.table_of(2)
    night.pair()
    assert "would now be in it" not in words(desk.open())
    night.finish(decider, (20, 41) if decider.a[0].seed == 2 else (41, 20))
    assert "These would now be in it: Team 3 " in words(desk.open())
