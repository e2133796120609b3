"""A sheet that can be checked."""

import re

import pytest

from scoring.models import Match
from tests.markup import flat


def test_each_total_has_the_hands_points_beside_it(client, table):
    table.hand("a", 8, 6)
    table.hand("a", 7, 13)
    assert re.findall("<b>(.+?)</b><i>(.+?)</i>", client.get(table.page).text) == [
        ("−8", "−8"),
        ("7", "+7"),
        ("8", "+16"),
    ]


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({}, "Tarneeb · Standard · First to 41"),
        ({"preset": "egyptian", "rules": {"target": 61}}, "Tarneeb · Egyptian · First to 61"),
        (
            {"preset": "classic_31", "rules": {"kaboot_bonus": False, "doubling": True}},
            "Tarneeb · Classic 31 · First to 31 · Kaboot scores 16: No · "
            "The defenders may double the contract",
        ),
    ],
)
def test_one_line_says_which_rules_are_in_force(client, new_table, settings, line):
    assert f"<caption>{line}</caption>" in client.get(new_table(**settings).page).text


@pytest.mark.parametrize(
    ("direction", "name"), [("clockwise", "West"), ("counter_clockwise", "East")]
)
def test_a_dealer_without_a_name_is_never_a_number(client, new_table, direction, name):
    page = client.get(new_table(players=[], dealer=1, rules={"direction": direction}).page).text
    assert f"<bdi>{name}</bdi> deals" in page
    assert "Seat" not in page


def test_a_double_is_offered_only_under_its_house_rule_and_shows_on_the_sheet(client, new_table):
    plain, egyptian = new_table(), new_table(preset="egyptian")
    assert 'name="doubled"' not in client.get(plain.created["score_url"], follow=True).text
    assert 'name="doubled"' in client.get(egyptian.created["score_url"], follow=True).text
    hand = {"side": "a", "bid": 8, "tricks": 6, "doubled": "on"}
    sheet = client.post(egyptian.page + "hands/", hand, follow=True).text
    assert "<b>−16</b><i>−16</i><small>bid 8 doubled, took 6</small>" in sheet
    assert re.search(
        'name="doubled"[^>]* checked', flat(client.get(egyptian.page + "hands/1/").text)
    )


def test_a_match_older_than_a_house_rule_plays_by_its_default(scorer, table):
    older = {name: value for name, value in table.now["rules"].items() if name != "doubling"}
    Match.objects.update(rules=older)
    assert table.hand("a", 8, 9, doubled=True).status_code == 400
    table.api.patch(table.path, {"rules": {"target": 51}})
    history = scorer.get(table.page + "history/").text
    assert "Total that wins: 51" in history
    assert "double the contract" not in history


def test_with_four_names_the_first_tap_names_the_bidder_without_a_script(scorer, table):
    pad = flat(scorer.get(f"/m/{table.id}/score/?pick=b9-3").text)
    assert 'value="b9-3" aria-label="Dana: bid 9"' in pad
    assert re.findall(r'name="bidder" value="(\d)"[^>]*checked', pad) == ["3"]
    assert re.findall(r'data-step="(\w*)" ?>', pad) == ["b9"]
