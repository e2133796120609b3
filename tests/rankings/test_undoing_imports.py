"""Taking an import back, and replacing a score. Each runs in one transaction, and in steps."""

import pytest
from django.utils import timezone

from clubs.models import Club, Player, Team
from rankings.services import imports, undoing
from scoring.models import Change, Match
from scoring.selectors.listing import changed_since, deleted_since
from tests.rankings.history import ROW, bring_in, deal, file_of, play, random_file, report

pytestmark = pytest.mark.usefixtures("size")
GUESTS = "2024-10-26,Rami,Sami,Lina,Nour,41,0"
MENDED = "2024-10-25,Dana,Lina,Omar,Rami,8,43"


@pytest.fixture(params=["at once", "in steps"])
def size(request, monkeypatch):
    if request.param == "in steps":
        monkeypatch.setattr(imports, "FEW_ROWS", 0)
        monkeypatch.setattr(undoing, "FEW_ROWS", 0)
    return request.param


@pytest.fixture
def undo(api, club, organiser, catch_up):
    def delete(answer, of=club):
        catch_up()
        path = f"clubs/{of.slug}/results/imports/{answer.json()['import']}/"
        return api.using(organiser.token).delete(path).status_code

    return delete


def names(club):
    return sorted(club.players.values_list("name", flat=True))


def scores(club):
    return [tuple(match.totals) for match in club.matches.order_by("pk")]


def test_undoing_leaves_the_club_as_it_was(club, send, undo, read, catch_up):
    def everything():
        rankings = read("rankings/")["rows"]
        return rankings, [m._base_manager.count() for m in (Club, Match, Change, Player, Team)]

    play(club, hours=0)
    before = everything()
    imported = send(random_file(40))
    assert everything() != before
    assert (undo(imported), undo(imported)) == (204, 204)
    assert (scores(club), len(names(club))) == ([(41, 20)], 4)
    assert everything() == before
    assert send(random_file(40)).json()["added"] == 40


def test_the_same_file_can_come_straight_back_before_the_worker_has_cleared_up(
    club, send, undo, catch_up
):
    play(club, ["Rami", "Omar", "Lina", "Dana"], hours=0)
    undo(send(file_of(ROW)))
    send(file_of(ROW))
    catch_up()
    assert scores(club) == [(41, 20), (43, -8)]
    assert Team.objects.count() == club.teams.count() == 4


def test_a_player_stays_while_anything_else_needs_them(club, send, undo):
    first, second = send(file_of(ROW)), send(file_of(GUESTS))
    undo(first)
    assert (names(club), scores(club)) == (["Lina", "Nour", "Rami", "Sami"], [(41, 0)])
    club.players.filter(name="Nour").update(hidden=True)
    undo(second)
    assert names(club) == ["Nour"]


def test_a_match_that_has_hands_by_now_stays(api, club, send, undo, organiser):
    imported = send(file_of(ROW, GUESTS))
    match = club.matches.earliest("pk")
    api.using(organiser.token).post(f"matches/{match.public_id}/reopen/")
    deal(match, ("a", 8, 9))
    undo(imported)
    assert (scores(club), names(club)) == ([(9, 0)], ["Dana", "Lina", "Omar", "Rami"])


def test_a_program_that_asks_what_has_changed_hears_of_both(club, send, undo):
    began = timezone.now()
    imported = send(file_of(ROW))
    (match,) = changed_since(club, began)
    undo(imported)
    assert deleted_since(club, began) == [match.public_id]


def test_an_import_is_undone_only_in_its_own_club(send, undo, organiser):
    other = Club.objects.create(slug="other")
    other.memberships.create(account=organiser, role="owner")
    assert undo(send(file_of(ROW)), of=other) == 404


def test_the_list_has_the_imports_that_did_something(send, undo, read, organiser):
    first, _nothing, last = (send(file_of(row)) for row in (ROW, ROW, GUESTS))
    undo(first)
    listed = read("results/imports/", organiser.token)["results"]
    assert [(each["id"], each["stage"], each["can_be_undone"]) for each in listed] == [
        (last.json()["import"], "done", True),
        (first.json()["import"], "undone", False),
    ]


def test_a_corrected_row_is_offered_and_replaces_only_when_asked(club, send, undo):
    send(file_of(ROW))
    offer = send(file_of(MENDED), "game=tarneeb&dry_run=true").json()
    assert offer["corrections"] == [{"row": 2, "match": club.matches.get().public_id}]
    assert (offer["added"], "ended -8 to 43" in offer["warnings"][0]["detail"]) == (1, True)

    replaced = send(file_of(MENDED), "game=tarneeb&replace=2")
    assert (replaced.json()["added"], replaced.json()["replaced"]) == (0, 1)
    assert [send(file_of(row)).json()["added"] for row in (ROW, MENDED)] == [0, 0]
    assert scores(club) == [(43, 8)]

    undo(replaced)
    assert scores(club) == [(43, -8)]
    assert send(file_of(MENDED), "game=tarneeb&replace=true").json()["replaced"] == 1


def test_a_second_match_of_the_same_four_corrects_nothing(club, send):
    play(club, totals=(43, -8), hours=0)
    night = file_of(MENDED, ROW).replace("2024-10-25", "2024-03-01")
    answer = send(night, "game=tarneeb&replace=true").json()
    assert (answer["corrections"], scores(club)) == ([], [(43, -8), (8, 43)])


def test_a_score_changed_again_since_is_not_put_back(club, send, undo):
    send(file_of(ROW))
    replaced = send(file_of(MENDED), "game=tarneeb&replace=true")
    report(club.matches.get(), (43, 9))
    undo(replaced)
    assert scores(club) == [(43, 9)]


def test_a_failure_at_the_last_step_leaves_nothing(club, monkeypatch, catch_up):
    monkeypatch.setattr(imports, "_announce", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bring_in(club, file_of(ROW))
    assert (scores(club), names(club), club.teams.count()) == ([], [], 0)
    catch_up()
    assert [model._base_manager.count() for model in (Club, Match, Player)] == [1, 0, 0]


def test_a_player_who_joins_meanwhile_is_the_one_in_the_file(club, monkeypatch, size):
    facts = imports._facts if size == "at once" else imports.in_steps

    def after_a_newcomer(*arguments):
        done = facts(*arguments)
        club.players.get_or_create(name="Rami", name_key="rami")
        return done

    monkeypatch.setattr(imports, facts.__name__, after_a_newcomer)
    bring_in(club, file_of(ROW))
    assert club.matches.get().seat0 == club.players.get(name="Rami")


def test_a_score_replaced_twice_is_put_back_in_turn(club, send, undo):
    send(file_of(ROW))
    first = send(file_of(MENDED), "game=tarneeb&replace=true")
    second = send(file_of(MENDED.replace(",8,", ",9,")), "game=tarneeb&replace=true")
    assert (undo(first), scores(club)) == (409, [(43, 9)])
    assert (undo(second), scores(club)) == (204, [(43, 8)])
    assert (undo(first), scores(club)) == (204, [(43, -8)])


def test_a_sheet_with_no_dates_is_warned_of_its_old_rows(club, send):
    sheet = "Team 1,Team 2,Score\nRami & Omar,Lina & Dana,41-20"
    assert send(sheet, "game=tarneeb&date=2025-03-14").json()["warnings"] == []
    grown = send(f"{sheet}\nRami & Omar,Lina & Dana,41-21", "game=tarneeb&date=2025-03-21")
    ((row, detail),) = [each.values() for each in grown.json()["warnings"]]
    assert (row, "of a match on 2025-03-14" in detail) == (2, True)
