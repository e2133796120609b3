"""A penalty, or the totals of a match begun on paper, as a line on the sheet."""

import pytest

from clubs.models import Player

FROM_PAPER = {"adjust": {"a": 23, "b": -7}, "note": "From paper"}


def test_it_is_a_line_with_its_note(table):
    (line,) = table.post("hands/", FROM_PAPER).json()["hands"]
    assert {name: line[name] for name in FROM_PAPER} == FROM_PAPER
    assert (line["outcome"], line["points"]) == ("adjusted", {"a": 23, "b": -7})


def test_it_is_not_one_of_a_limit_of_hands(new_table):
    assert (
        new_table(rules={"max_hands": 1}).post("hands/", FROM_PAPER).json()["status"] == "playing"
    )


def test_where_it_sinks_both_sides_the_lower_loses(new_table):
    table = new_table(rules={"lose_at": -20})
    assert table.post("hands/", {"adjust": {"a": -21, "b": -30}}).json()["winner"] == "a"


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ({"adjust": {"a": 0, "b": 0}}, "change at least one total"),
        ({"adjust": {"a": 1000, "b": 0}}, "at most 999"),
        ({"adjust": [1, 2, 3, 4]}, "a number for each side"),
        (FROM_PAPER | {"note": "x" * 121}, "at most 120"),
        (FROM_PAPER | {"side": "a", "bid": 7, "tricks": 7}, "a line of its own"),
        ({"side": "a", "bid": 7, "tricks": 7, "note": "Lucky"}, "Only an adjustment takes a note"),
    ],
)
def test_a_refusal_gives_the_reason(table, hand, reason):
    answer = table.post("hands/", hand)
    assert answer.status_code == 400
    assert reason in answer.json()["detail"]


def test_a_game_that_counts_hands_has_none(client, new_table):
    table = new_table(game="arbaa_turub")
    assert "has no adjustments" in table.post("hands/", FROM_PAPER).json()["detail"]
    assert "/adjust/" not in client.get(table.created["score_url"], follow=True).text


def test_it_is_added_corrected_and_removed_on_pages(scorer, table):
    typed = {"adjust0": "٢٣", "adjust1": "-7", "note": "<b>Paper", "client_id": "once"}
    for _ in range(2):
        sheet = scorer.post(table.page + "adjust/", typed, follow=True).text
    assert table.now["totals"] == {"a": 23, "b": -7}
    assert "<bdi>&lt;b&gt;Paper</bdi>" in sheet
    assert 'value="-7"' in scorer.get(table.page + "hands/1/").text

    sheet = scorer.post(table.page + "hands/1/", {"adjust0": "32", "revision": 2}, follow=True).text
    assert table.now["totals"] == {"a": 32, "b": 0}
    assert "<del>+23</del>" in sheet
    assert "Adjustment · Rami &amp; Omar +32" in scorer.get(table.page + "history/").text

    scorer.post(table.page + "hands/1/", {"remove": "", "revision": 3})
    assert table.now["hands"] == []


def test_a_page_opened_before_another_phones_adjustment_keeps_what_was_typed(scorer, table):
    table.post("hands/", FROM_PAPER)
    page = scorer.post(table.page + "adjust/", {"adjust0": "23", "revision": 1})
    assert "Someone else has changed this match" in page.text
    assert 'value="23"' in page.text
    assert len(table.now["hands"]) == 1


def test_a_hidden_players_name_in_a_note_is_for_insiders(api, client, table):
    table.post("hands/", {"adjust": {"a": -5, "b": 0}, "note": "Rami revoked"})
    Player.objects.filter(name="Rami").update(hidden=True)
    assert table.now["hands"][0]["note"] == "Rami revoked"
    for page in (table.page, table.page + "history/"):
        assert "revoked" in client.get(page).text
        assert "Rami" not in client.get(page).text
    for path in (table.path, table.path + "history/"):
        assert "Rami" not in api.get(path).text
