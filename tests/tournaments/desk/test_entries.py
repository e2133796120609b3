import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.errors import Invalid
from tests.tournaments.desk.organiser import BY_SCRIPT, words
from tests.tournaments.events import DESK
from tournaments import services
from tournaments.tiebreaks import Bye, ByeKind, Pairing


def names(desk):
    return [str(entry) for entry in desk.night.tournament.entries.order_by("seed", "pk")]


def test_a_refused_entry_comes_back_as_it_was_typed(desk_for):
    desk = desk_for("swiss", 1)
    typed = {"first": "Rami", "second": "north 1", "name": "Cedars"}
    page = desk.press("desk-add", **typed)
    assert "north 1 is already in the team Team 1." in words(page)
    assert 'value="Cedars"' in page.text
    notice = desk.press("desk-add", headers=BY_SCRIPT, **typed)
    assert notice.status_code == 400
    assert words(notice) == "north 1 is already in the team Team 1. A player can be in only one."
    assert names(desk) == ["Team 1"]


def test_a_team_name_with_one_player_is_not_taken_for_a_single(desk_for):
    page = desk_for("swiss", 0).press("desk-add", first="Rami", name="Cedars")
    assert "Give the names of the team's two players." in words(page)


def test_two_ticked_singles_become_a_team_and_the_rest_are_drawn(desk_for):
    desk = desk_for("swiss", 0)
    for name in ("Rami", "Omar", "Lina", "Huda"):
        desk.press("desk-add", first=name)
    ids = list(desk.night.tournament.entries.order_by("pk").values_list("pk", flat=True))
    desk.press("desk-draw", sure=1, singles=[ids[0], ids[3]])
    assert "1 team drawn." in words(desk.press("desk-draw", sure=1, balanced="1"))
    teams = [set(name.split(" & ")) for name in names(desk)]
    assert teams == [{"Rami", "Huda"}, {"Omar", "Lina"}]


def test_a_file_is_previewed_then_imported_and_never_twice(desk_for):
    desk = desk_for("swiss", 0)
    content = "Team Name;Player 1;Player 2\r\nالأرز;رامي;عمر\r\n;Lina;Huda\r\n".encode("cp1256")
    preview = desk.press("desk-import", file=SimpleUploadedFile("teams.csv", content))
    assert "2 رامي عمر الأرز 3 Lina Huda" in words(preview)
    assert names(desk) == []
    carried = dict(re.findall(r'name="(kept|seen)" value="([^"]*)"', preview.text))
    assert "2 entries added." in words(desk.press("desk-import", confirm="", **carried))
    assert names(desk) == ["الأرز", "Lina & Huda"]
    again = desk.press("desk-import", text="1. Lina & Huda")
    assert "There is nothing new in this list" in words(again)


def test_a_list_that_clashes_with_the_field_names_the_row(desk_for):
    desk = desk_for("swiss", 1)
    page = desk.press("desk-import", text="Rami & Omar\nLina & North 1")
    assert "Row 2: North 1 is already in the entry Team 1." in words(page)


def test_a_name_a_seed_and_a_fixed_table_are_changed(desk_for):
    desk = desk_for("swiss", 3)
    details = {"entry-name": "Cedars", "entry-seed": "1", "entry-fixed_table": "2"}
    page = desk.press("desk-entry-edit", desk.night.entry(3).pk, **details)
    assert "1 Cedars North 3 · South 3 Stays at table 2" in words(page)
    desk.press("desk-seed", method="order")
    assert names(desk) == ["Team 1", "Team 2", "Cedars"]


def test_registrations_are_admitted_checked_in_or_removed(desk_for):
    desk = desk_for("swiss", 0, registration=True, approval=True, capacity=2, check_in=True)
    first, second, third = (
        services.register(tournament=desk.night.tournament, players=[f"A{n}", f"B{n}"], by=DESK)
        for n in range(3)
    )
    assert "On the waiting list A2 & B2 Admit" in words(desk.open())
    desk.press("desk-admit", third.pk)
    desk.press("desk-admit", first.pk)
    desk.press("desk-remove", second.pk, sure=1)
    assert "2 entries are ready to play" in words(desk.press("desk-check-in-all"))
    assert "1 entry is ready to play" in words(desk.press("desk-check-out", first.pk))
    assert names(desk) == ["A2 & B2", "A0 & B0"]


def test_a_late_entry_plays_the_next_round_and_one_that_skips_it_does_not(desk_for):
    desk = desk_for("swiss", 6)
    night = desk.night.play(1)
    desk.press("desk-add", first="Rami", second="Omar")
    for seed in (1, 2):
        page = desk.press("desk-skip", night.entry(seed).pk, **{"skip-number": 2})
    assert words(page).count("Misses round 2") == 2
    desk.press("desk-skip-cancel", night.entry(2).pk, 2)
    night.pair()
    assert [seed for seed in range(1, 8) if not night.table_of(seed)] == [1]


def test_withdrawing_gives_the_walkover_and_the_team_can_come_back(desk_for):
    desk = desk_for("swiss", 4)
    entry = desk.night.pair().entry(1)
    desk.press("desk-withdraw", entry.pk, sure=1)
    assert desk.night.table_of(1).match.walkover == "b"
    assert "Bring back" in words(desk.open("desk-entry", entry.pk))
    desk.press("desk-reinstate", entry.pk)
    assert desk.night.entry(1).status == "entered"


def test_a_substitute_and_a_penalty_go_into_the_history(desk_for):
    desk = desk_for("swiss", 4)
    entry = desk.night.play(1).entry(1)
    desk.press("desk-substitute", entry.pk, leaving="South 1", joining="Lina")
    assert "This field is required" in words(desk.press("desk-penalise", entry.pk, points="1"))
    desk.press("desk-penalise", entry.pk, points="٠٫٥", reason="Late")
    assert desk.night.row(1).points == 1.5
    history = words(desk.open("desk-history"))
    assert "Team 1 · Lina in place of South 1" in history
    assert "points off: 0.5 · Late" in history
    desk.press("desk-pardon", entry.pk, entry.penalties.get().pk)
    assert desk.night.row(1).points == 2


def test_replacing_a_card_shows_the_new_link(desk_for):
    desk = desk_for("swiss", 2)
    old = desk.night.entry(1)
    assert old.card_url in desk.open("desk-card", old.pk).text
    page = desk.press("desk-card-replace", old.pk, sure=1)
    assert desk.night.entry(1).card_url in page.text
    assert old.key not in page.text


def test_a_round_robin_gives_no_half_bye_for_a_match_that_it_will_play_later(desk_for):
    desk = desk_for("round_robin", 4)
    entry, refusal = desk.night.entry(1), "plays a missed match later"
    assert "half bye" not in words(desk.open("desk-entry", entry.pk))
    page = desk.press("desk-skip", entry.pk, **{"skip-number": 1, "skip-half_bye": "on"})
    assert refusal in words(page)
    assert not entry.skips.exists()
    pairing = Pairing((desk.night.entry(2).pk,), (desk.night.entry(3).pk,))
    with pytest.raises(Invalid, match=refusal):
        desk.night.pair(pairings=[pairing], byes=[Bye(entry.pk, ByeKind.HALF_BYE)])


def test_a_player_of_a_withdrawn_team_can_join_another(desk_for):
    desk = desk_for("swiss", 4)
    gone, team = desk.night.play(1).entry(2), desk.night.entry(1)
    desk.press("desk-withdraw", gone.pk, sure=1)
    swap = {"leaving": "North 1", "joining": "North 2"}
    assert "comes in for" in words(desk.press("desk-substitute", team.pk, **swap))
