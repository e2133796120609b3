"""A series at the desk: its settings, its line, and its slip."""

import pytest

from tests.pages import OpenPage
from tests.tournaments.desk.organiser import words


def slip(desk, table):
    return OpenPage(desk.client, desk.url("desk-slip", table.pairing.pk), having="sides")


def scores(*totals):
    lines = enumerate(totals, 1)
    return {
        f"{side}{n}": total for n, line in lines for side, total in zip("ab", line, strict=True)
    }


@pytest.fixture
def final(desk_for):
    desk = desk_for("knockout", 2, best_of=3)
    desk.night.pair()
    return desk


def test_the_line_takes_one_match_after_another(final):
    final.score(final.night.tables[0], 41, 20)
    assert "1-1, third match" in words(final.score(final.night.tables[0], 30, 44))


def test_a_score_typed_for_a_match_that_has_since_ended_is_not_given_to_the_next(final):
    seen = final.night.tables[0]
    final.night.finish(seen)
    assert "now at match 2" in words(final.score(seen, 41, 20))
    assert final.night.tables[0].series.wins == (1, 0)


def test_a_slip_gives_the_whole_series_and_can_be_corrected(final):
    table = final.night.tables[0]
    slip(final, table).save(**scores((41, 20), (-8, 43), (45, 40)))
    assert (final.night.tables[0].series.wins, final.night.row(1).scored) == ((2, 1), 78)
    slip(final, table).save(**scores((41, 20), (43, -8), ("", "")))
    assert final.night.tables[0].series.wins == (2, 0)
    assert "Not counted" in words(final.open("desk-table", table.pairing.pk))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ([(41, 20), ("", ""), (41, 3)], "Type both scores of match 2."),
        ([(41, 20), (41, "")], "Type both scores of match 2."),
        ([(41, 20), (41, 5), (3, 41)], "Match 2 decided the series."),
        ([(41, 20), (14, 5)], "Did the match end early?"),
    ],
)
def test_a_slip_that_looks_wrong_changes_nothing(final, typed, said):
    assert said in words(slip(final, final.night.tables[0]).save(**scores(*typed)))
    assert final.night.tables[0].series.counted == 0


def test_a_slip_does_not_replace_or_leave_out_a_result_that_it_has_not_seen(final):
    page = slip(final, final.night.tables[0])
    final.night.finish(final.night.tables[0])
    assert page.save(**scores((20, 41), (20, 41))).status_code == 400
    final.night.finish(final.night.tables[0], (20, 41))
    assert "Match 2 has a result too" in words(page.save(**scores((41, 20))))
    assert final.night.tables[0].series.wins == (1, 1)


def test_the_final_has_its_own_length_and_rules_and_loses_them_with_the_playoff(desk_for):
    desk = desk_for("round_robin", 4, playoff=2, rules={"target": 31})

    def settings(**changes):
        return OpenPage(desk.client, desk.url("desk-settings")).save(**changes)

    settings(final_best_of=3, final_target=61)
    assert desk.night.tournament.stages == {"final": {"best_of": 3, "rules": {"target": 61}}}
    rules = OpenPage(desk.client, desk.url("desk-final-rules"))
    rules.save(**{"rules-preset": "custom", "rules-max_hands": 12})
    settings(final_target=51)
    assert desk.night.tournament.stages["final"]["rules"] == {"target": 51, "max_hands": 12}

    settings(playoff="")
    assert desk.night.tournament.stages == {}
    assert "Give it a playoff" in words(settings(final_best_of=5))


def test_a_slip_shows_a_result_that_came_meanwhile_and_then_replaces_it(final):
    page = slip(final, final.night.tables[0])
    final.night.finish(final.night.tables[0], (41, 10))
    final.night.finish(final.night.tables[0], (12, 41))
    asked = page.save(**scores((41, 10), (41, 12)))
    assert "Match 2 now stands at \u206812\u2069 to \u206841\u2069" in words(asked)
    assert "Match 1 now" not in words(asked)
    OpenPage(final.client, page.url, asked, having="sides").save()
    assert final.night.tables[0].series.wins == (2, 0)
