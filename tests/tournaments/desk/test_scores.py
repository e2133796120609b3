import pytest

from tests.tournaments.desk.organiser import BY_SCRIPT, words


@pytest.fixture
def desk(desk_for):
    desk = desk_for("swiss", 4)
    desk.night.pair()
    return desk


def result(desk):
    match = desk.night.tables[0].match
    return match.total_a, match.total_b, match.winner


def test_a_score_is_read_in_arabic_digits_and_with_either_minus_sign(desk):
    page = desk.score(desk.night.tables[0], " ٤١", "−۱۲")
    assert result(desk) == (41, -12, "a")
    assert page.redirect_chain[0][0].endswith(f"#table-{desk.night.tables[0].pairing.pk}")


@pytest.mark.parametrize(
    ("a", "b", "problem"),
    [
        ("41", "", "Type the final score of both sides."),
        ("41", "3o", "“3o” is not a whole number."),
        ("41", "4141414", "A total in this game is -9999 to 9999, not 4141414."),
    ],
)
@pytest.mark.parametrize("headers", [None, BY_SCRIPT])
def test_a_slip_is_named_and_what_was_typed_is_kept(desk, a, b, problem, headers):
    page = desk.score(desk.night.tables[0], a, b, headers=headers)
    assert page.status_code == 400
    assert problem in words(page)
    assert f'name="b" value="{b}"' in page.text
    assert result(desk) == (0, 0, "")


def test_a_hand_entered_meanwhile_is_no_conflict(desk):
    table = desk.night.tables[0]
    desk.night.hand(table)
    desk.score(table, 41, 20)
    assert result(desk) == (41, 20, "a")


@pytest.mark.parametrize("correcting", [False, True])
def test_a_result_entered_meanwhile_is_a_conflict_that_names_it(desk, correcting):
    if correcting:
        desk.night.finish(desk.night.tables[0], (41, 0))
    seen = desk.night.tables[0]
    desk.night.finish(desk.night.tables[0], (12, 45))
    page = desk.score(seen, 41, 20, headers=BY_SCRIPT)
    assert "It now stands at 12 to 45. Save again to replace that" in words(page)
    assert f'name="revision" value="{desk.night.tables[0].match.revision}"' in page.text
    assert result(desk) == (12, 45, "b")


def test_level_totals_in_a_knockout_ask_for_the_winner(desk_for):
    desk = desk_for("knockout", 2)
    table = desk.night.pair().tables[0]
    page = desk.score(table, 30, 30, headers=BY_SCRIPT)
    assert "This match cannot be drawn." in words(page)
    assert "Winner: Team 2" in words(page)
    page = desk.score(table, 30, 30, winner="b", headers=BY_SCRIPT)
    assert result(desk) == (30, 30, "b")
    assert '<option value="b" selected>' in page.text


def test_in_arbaa_turub_the_winner_may_have_the_lower_total(desk_for):
    desk = desk_for("swiss", 2, game="arbaa_turub")
    table = desk.night.pair().tables[0]
    assert "Winner: by the totals" in words(desk.open())
    desk.score(table, 20, 25, winner="a")
    assert result(desk) == (20, 25, "a")


def test_a_walkover_can_be_given_and_cleared(desk):
    desk.at_table("desk-walkover", desk.night.tables[0], winner="b")
    assert result(desk) == (0, 0, "b")
    assert "Neither came" in words(desk.at_table("desk-walkover", desk.night.tables[0]))
    desk.at_table("desk-reopen", desk.night.tables[0])
    assert desk.night.tables[0].state == "ready"


def test_a_match_moved_to_a_busy_table_queues(desk):
    page = desk.press("desk-move", desk.night.tables[1].pairing.pk, table="١")
    assert "Not started 1 Waiting for a table 1" in words(page)


def test_a_correction_that_voids_a_later_match_needs_agreement(desk_for):
    desk = desk_for("knockout", 4)
    semi_final = desk.night.play(1).tables[0]
    desk.night.hand(desk.night.pair().tables[0])
    question = desk.score(semi_final, 20, 41)
    assert question.status_code == 409
    assert "round 2, table 1 (Team 1 against Team 2)" in words(question)
    assert 'name="a" value="20"' in question.text
    assert desk.night.tables[0].name_a == "Team 1"
    desk.score(semi_final, 20, 41, void_later="1")
    assert desk.night.tables[0].name_a == "Team 4"
    assert "Match voided" in words(desk.open("desk-history"))


def test_a_score_typed_for_a_team_that_has_since_been_replaced_is_refused(desk_for):
    desk = desk_for("knockout", 4)
    semi_final = desk.night.play(1).tables[0]
    final = desk.night.pair().tables[0]
    desk.score(semi_final, 20, 41)
    assert "Other teams are at this table now." in words(desk.score(final, 41, 20))
    assert result(desk) == (0, 0, "")


@pytest.mark.parametrize(
    ("game", "totals", "winner", "refusal"),
    [
        ("tarneeb", (441, 20), "", "441 is out of reach in a match to 41."),
        ("tarneeb", (41, -188), "", "-188 is out of reach in a match to 41."),
        ("arbaa_turub", (0, 3), "a", "The side named as winner has won no hand."),
    ],
)
def test_a_slip_of_the_finger_is_not_a_result(desk_for, game, totals, winner, refusal):
    desk = desk_for("swiss", 4, game=game)
    page = desk.score(desk.night.pair().tables[0], *totals, winner=winner)
    assert refusal in words(page)
    assert desk.night.tables[0].match.result is None
