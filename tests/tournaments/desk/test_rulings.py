"""The page of rulings, and what the public then sees."""

import re

import pytest
from django.test import Client

from tests.tournaments.desk.organiser import words
from tournaments import services


@pytest.fixture
def desk(desk_for):
    """Team 1 and Team 2 finish level."""
    desk = desk_for("swiss", 4, rounds=1)
    desk.night.play()
    return desk


def first_tie(desk):
    return re.search(r'name="on" value="(tie\w+)"', desk.open("desk-rulings").text)[1]


def settle(desk, prefix, places, reason="A cut of the cards"):
    boxes = {f"{prefix}-{desk.night.entry(seed).pk}": place for seed, place in places.items()}
    return desk.press("desk-rulings", on=prefix, **boxes, **{f"{prefix}-reason": reason})


def test_a_settled_tie_shows_with_its_reason_on_the_page_on_paper_and_in_the_file(desk):
    assert "Settle the tie" in words(desk.open())
    settle(desk, first_tie(desk), {1: "٢", 2: "1"}, reason="<b>A cut</b>")
    assert [desk.night.row(seed).rank for seed in (1, 2)] == [2, 1]
    for name in ("tournament", "tournament-print-standings"):
        page = words(Client().get(desk.url(name)))
        assert "Tie settled: (1) Team 2 (2) Team 1 <b>A cut</b>" in page
    assert "Tie settled: <b>A cut</b>" in desk.open("tournament-export", "standings", "csv").text
    desk.press("desk-ruling-take-back", desk.night.tournament.rulings.get().pk)
    desk.night.catch_up()
    assert "Tie settled" not in words(Client().get(desk.url("tournament")))


@pytest.mark.parametrize(
    ("places", "problem"), [({1: "1", 2: "1"}, "same number"), ({1: "1"}, "at least two")]
)
def test_a_slip_in_the_order_is_named_and_the_reason_is_kept(desk, places, problem):
    page = settle(desk, first_tie(desk), places)
    assert problem in words(page)
    assert 'value="A cut of the cards"' in page.text
    assert not desk.night.tournament.rulings.exists()


def test_a_tie_that_has_changed_since_the_page_was_drawn_is_not_settled(desk):
    prefix = first_tie(desk)
    services.penalise(entry=desk.night.entry(1), points=1, reason="Late", by=desk.night.by)
    assert "This tie has changed" in words(settle(desk, prefix, {1: "1", 2: "2"}))
    assert not desk.night.tournament.rulings.exists()


def test_disqualifying_asks_first(desk):
    sent = {"disqualified-entry": desk.night.entry(1).pk, "disqualified-reason": "Signals"}
    assert desk.press("desk-rulings", on="disqualified", **sent).status_code == 409
    assert not desk.night.row(1).disqualified
    desk.press("desk-rulings", on="disqualified", sure="1", **sent)
    assert desk.night.row(1).rank == 4
    assert "Disqualified: Team 1 Signals" in words(Client().get(desk.url("tournament")))


def test_a_drop_outs_results_are_voided(desk_for):
    desk = desk_for("round_robin", 4)
    entry = desk.night.play(2).entry(1)
    services.withdraw(entry=entry, by=desk.night.by)
    desk.press("desk-rulings", on="voided", **{"voided-entry": entry.pk, "voided-reason": "Left"})
    assert desk.night.row(1).points == 0
    assert "Results voided: Team 1 Left" in words(desk.open("tournament"))
    assert "Does not count" in desk.open("tournament-crosstable").text


def test_a_ranking_by_the_total_scored_shows_that_total(desk_for):
    desk = desk_for("round_robin", 2, rank_by="scored")
    desk.night.pair().finish(desk.night.tables[0], (47, 33))
    desk.night.catch_up()
    for name in ("desk", "tournament", "tournament-print-standings", "tournament-projector"):
        assert re.search(r"Total scored.* 47 .* 33", words(desk.open(name))), name
    assert "Total scored" in desk.open("tournament-export", "standings", "csv").text
