import re
from itertools import pairwise

import pytest

from tests.tournaments.events import make_night
from tests.tournaments.public.reader import read
from tournaments.presenters.public.bracket import draw_bracket
from tournaments.presenters.public.showing import Showing
from tournaments.presenters.public.slides import slides_of


def drawn(night):
    return draw_bracket(Showing(night.catch_up().tournament))


def names(box):
    return [side.name for side in box.sides]


def test_a_knockout_names_who_is_awaited(club):
    drawing = drawn(make_night(club, "knockout", 5, third_place=True))
    assert [(box.stage, *names(box)) for box in drawing.matches] == [
        ("Quarter-finals", "Team 4", "Team 5"),
        ("Semi-finals", "Team 1", "Winner of match 1"),
        ("Semi-finals", "Team 2", "Team 3"),
        ("Third place", "Loser of match 2", "Loser of match 3"),
        ("Final", "Winner of match 2", "Winner of match 3"),
    ]
    assert names(drawing.trees[0].columns[0].boxes[0]) == ["Team 1", "Bye"]


def test_a_loser_who_will_drop_onto_a_bye_is_followed_past_it(club):
    _winners, losers = drawn(make_night(club, "double_knockout", 3)).trees
    assert [names(box) for box in losers.boxes] == [
        ["Bye", "Loser of match 1"],
        ["Loser of match 2", "Loser of match 1"],
    ]


def test_a_second_final_is_drawn_only_while_it_may_be_needed(club):
    night = make_night(club, "double_knockout", 4)
    assert re.search("Second final Match 7 If needed", read(night.catch_up(), "bracket/"))
    assert "Second final" not in read(night.play(), "bracket/")


def test_the_bracket_is_also_told_in_words(club):
    page = read(make_night(club, "knockout", 4).play(1).pair().catch_up(), "bracket/")
    assert "Match 1 · Semi-finals Team 1 against Team 4 ( 41 : 20 ). Won by Team 1 ." in page
    assert "Match 3 · Final · Table 1 Team 1 against Team 2 ." in page


def test_a_playoff_is_shown_as_it_would_be_drawn_now(club):
    night = make_night(club, size=4, rounds=2, playoff=2)
    assert drawn(night) is None
    assert drawn(night.play(1)).provisional
    assert not drawn(night.play(1).pair()).provisional


@pytest.mark.parametrize("kind", ["knockout", "double_knockout"])
@pytest.mark.parametrize("size", [2, 11, 70])
def test_pages_of_a_large_bracket_hold_every_match_and_join_up(club, kind, size):
    drawing = drawn(make_night(club, kind, size, third_place=kind == "knockout" and size > 2))
    parts = drawing.parts(most_rows=8, most_columns=5)
    numbers = {box.number for part in parts for box in part.boxes} - {None}
    assert numbers == set(range(1, len(drawing.matches) + 1))
    for part in parts:
        assert len(part.columns) <= 5
        assert len(part.columns[0].boxes) <= 8
        for before, after in pairwise(part.columns):
            assert len(before.boxes) == len(after.boxes) * (2 if after.joins else 1)


def test_the_projector_shows_every_team_once_in_order_of_name(club):
    night = make_night(club, size=65).pair()
    slides = [slide for slide in slides_of(Showing(night.tournament)) if slide.kind == "seats"]
    seats = [seat for slide in slides for column in slide.columns for seat in column]
    assert [seat.entry.name for seat in seats] == [f"Team {n}" for n in range(1, 66)]
    assert [sum(map(len, slide.columns)) for slide in slides] == [22, 22, 21]
    assert (seats[0].table, seats[0].opponents, seats[-1].note) == (1, "Team 33", "Bye")
