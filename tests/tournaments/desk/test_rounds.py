import pytest

from tests.markup import flat
from tests.tournaments.desk.organiser import can_press, words
from tournaments import selectors


def seeds(view):
    return [[entry.seed for entry in table.a + table.b] for table in view.tables]


def draft(desk):
    return selectors.draft_round(desk.night.tournament)


def test_a_draft_is_swapped_published_and_taken_back(desk_for):
    desk = desk_for("swiss", 5)
    assert can_press(desk.press("desk-draft", 1), "Publish round 1")
    ticked = [desk.night.entry(seed).pk for seed in (1, 5)]
    assert "Tick exactly two entries" in words(desk.press("desk-swap", 1, entries=ticked[:1]))
    desk.press("desk-swap", 1, entries=ticked)
    desk.press("desk-publish", 1)
    assert seeds(desk.night.round) == [[5, 3], [2, 4]]
    assert "Round 1 is a draft" in words(desk.press("desk-take-back", 1))
    assert seeds(draft(desk)) == [[5, 3], [2, 4]]
    assert can_press(desk.press("desk-discard", 1), "Pair round 1")


def test_discarding_a_draft_that_someone_has_published_leaves_the_round(desk_for):
    desk = desk_for("swiss", 4)
    desk.night.pair()
    assert "Round 1 is already published." in words(desk.press("desk-discard", 1))
    assert desk.night.tournament.current_round == 1


def test_pressing_twice_makes_one_round(desk_for):
    desk = desk_for("swiss", 4)
    desk.press("desk-pair", 1)
    assert "Someone else may have paired it." in words(desk.press("desk-pair", 1))
    assert desk.night.tournament.rounds.count() == 1


def test_pairing_by_hand_takes_names_or_seeds(desk_for):
    desk = desk_for("swiss", 5)
    desk.press("desk-by-hand", 1, **{"table2-1": "team  5", "table2-2": "٢", "bye-1": "1"})
    assert seeds(draft(desk)) == [[5, 2]]
    resting = {bye.entry.seed: bye.kind for bye in draft(desk).byes}
    assert resting == {1: "bye", 3: "absent", 4: "absent"}
    assert 'name="table1-1" value="Team 5"' in flat(desk.open("desk-by-hand", 1).text)


def test_a_mixer_is_paired_by_hand_four_to_a_table(desk_for):
    desk = desk_for("mixer", 4)
    desk.press("desk-by-hand", 1, **{f"table1-{n}": 5 - n for n in range(1, 5)})
    assert draft(desk).tables[0].name_a == "Player 4 & Player 3"


@pytest.mark.parametrize(
    ("places", "problem"),
    [
        (["1", "2", "1", "3"], "Team 1 is in this round twice."),
        (["1", "Cedars", "", ""], "Nobody who can play is called “Cedars”"),
        (["1", "2", "3", ""], "Fill this place, or empty the whole table."),
        (["", "", "", ""], "A round needs at least one match."),
    ],
)
def test_a_bad_pairing_by_hand_is_explained_and_changes_nothing(desk_for, places, problem):
    desk = desk_for("swiss", 4)
    boxes = ["table1-1", "table1-2", "table2-1", "table2-2"]
    page = desk.press("desk-by-hand", 1, **dict(zip(boxes, places, strict=True)))
    assert problem in words(page)
    assert draft(desk) is None


def test_a_night_that_runs_late_goes_straight_to_its_playoff(desk_for):
    desk = desk_for("swiss", 8, rounds=4, playoff=2)
    desk.night.play(2)
    assert words(desk.open("desk-drop")).endswith("End after round 2 End after round 3")
    assert "Next comes the playoff of the top 2." in words(desk.press("desk-last-round", 2))
    assert "Final Not started" in words(desk.press("desk-pair", 3))


def test_the_clock_is_started_paused_lengthened_and_turned_off(desk_for):
    desk = desk_for("swiss", 4)
    desk.night.pair()
    assert can_press(desk.press("desk-clock-start", minutes="٣٠"), "Pause")
    assert can_press(desk.press("desk-clock-pause"), "Resume")
    paused = desk.night.round.round.clock_left
    desk.press("desk-clock-add", minutes=5)
    assert (desk.night.round.round.clock_left - paused).total_seconds() == 300
    assert can_press(desk.press("desk-clock-start"), "Pause")
    assert can_press(desk.press("desk-clock-stop"), "Start the clock")


def test_an_announcement_stays_text_and_the_history_says_who_made_it(desk_for, organiser):
    desk = desk_for("swiss", 0)
    assert "&lt;b&gt;Tea" in desk.press("desk-announce", text="<b>Tea").text
    page = desk.press("desk-take-down", desk.night.tournament.announcements.get().pk)
    assert "&lt;b&gt;Tea" not in page.text
    assert f"Announcement made <b>Tea {organiser.username}" in words(desk.open("desk-history"))
