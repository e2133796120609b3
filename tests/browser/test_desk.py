"""An organiser's night, with the keyboard and one page."""

import pytest
from playwright.sync_api import expect

from clubs.keys import new_public_id
from tests.browser.hall import Organiser

TEAMS = [f"{n}. North {chr(64 + n)} & South {chr(64 + n)}" for n in range(1, 12)]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def line(page, table):
    return page.locator(f".desk-table[data-table='{table}']")


def box(page, table, side="a"):
    return line(page, table).locator(f"[name={side}]")


def type_in(page, *texts):
    for text in texts:
        page.keyboard.type(text)
        page.keyboard.press("Enter")


def paste_entries(page, lines):
    page.get_by_role("link", name="Import a list").click()
    page.get_by_label("Or paste").fill("\n".join(lines))
    button(page, "Preview").click()
    expect(heading(page, f"{len(lines)} entries to add")).to_be_visible()
    button(page, "Import").click()


def pair(page, number):
    with page.expect_navigation():
        button(page, f"Pair round {number}").click()
    expect(page.locator("#connection")).to_have_text("Live")


def type_scores(page, tables):
    expect(page.get_by_role("searchbox")).to_be_focused()
    type_in(page, "", *["41", "20"] * tables)


@pytest.fixture
def desk(device):
    """A new organiser of a new club, at the form for a new tournament."""
    page = device(laptop=True)
    page.goto("/clubs/new/")
    page.get_by_label("Username").fill(f"organiser-{new_public_id()[:8]}")
    page.get_by_label("Password").fill("forty-one to thirty")
    button(page, "Sign up").click()
    page.get_by_label("Club name").fill("Cedar Club")
    button(page, "Create the club").click()
    page.get_by_role("link", name="New tournament").click()
    page.get_by_label("Tournament name").fill("Thursday Cup")
    return page


def test_a_swiss_of_thirteen_with_a_playoff_from_sign_up_to_champion(desk):
    desk.get_by_label("Hours available").fill("4.5")
    desk.get_by_label("Teams expected").fill("13")
    expect(desk.get_by_text("Suggested: Swiss · 4 rounds · then a playoff of 4.")).to_be_visible()
    expect(desk.get_by_label("Teams in the playoff")).to_have_value("4")
    expect(desk.get_by_label("Groups", exact=True)).to_be_hidden()
    button(desk, "Create the tournament").click()

    expect(desk.locator("#connection")).to_have_text("Live")
    expect(desk.get_by_label("Player 1")).to_be_focused()
    type_in(desk, "Rami", "Omar", "ليلى", "هدى", "rami", "Sami")
    expect(desk.get_by_role("alert")).to_contain_text("rami is already in the team Rami & Omar")
    expect(desk.get_by_label("Player 2")).to_have_value("Sami")
    paste_entries(desk, TEAMS)
    expect(heading(desk, "13 entries are ready to play")).to_be_visible()

    button(desk, "Seed as entered").click()
    expect(desk.get_by_text("The seeds are in their new order.")).to_be_visible()

    button(desk, "Review as a draft").click()
    desk.get_by_label("ليلى").check()
    desk.get_by_label("North A").check()
    button(desk, "Swap the two ticked").click()
    expect(desk.locator(".drafted").nth(1)).to_contain_text("North A")
    button(desk, "Publish round 1").click()
    expect(desk.locator("#connection")).to_have_text("Live")
    expect(button(desk, "Pair round 2")).to_be_disabled()

    type_scores(desk, 6)
    for number, tables in [(2, 6), (3, 6), (4, 6), (5, 2), (6, 1)]:
        pair(desk, number)
        expect(desk.locator(".desk-table")).to_have_count(tables)
        first_named = line(desk, 1).locator("[data-name]").first.inner_text()
        type_scores(desk, tables)

    expect(heading(desk, "The tournament is over")).to_be_visible()
    expect(desk.locator(".podium .first")).to_have_text(f"Champion {first_named}")


def test_two_desks_never_disturb_or_overwrite_each_other(desk):
    button(desk, "Create the tournament").click()
    paste_entries(desk, TEAMS[:8])
    pair(desk, 1)
    other = desk.context.new_page()
    other.goto(desk.url)
    expect(other.locator("#connection")).to_have_text("Live")

    box(desk, 1).focus()
    type_in(desk, "٤١")
    desk.keyboard.type("-")
    box(other, 1).focus()
    type_in(other, "12", "45", "41", "30")
    expect(heading(desk, "Waiting for 2 tables")).to_be_visible()
    expect(box(desk, 2, "b")).to_have_value("30")

    type_in(desk, "٧")
    expect(line(desk, 1).get_by_role("alert")).to_contain_text("It now stands at 12 to 45")
    expect(box(desk, 1, "b")).to_have_value("-٧")
    expect(box(desk, 3)).to_be_focused()
    box(desk, 1, "b").press("Enter")
    expect(box(other, 1, "b")).to_have_value("-7")

    desk.keyboard.type("/")
    type_in(desk, "٤", "9", "41")
    expect(desk.get_by_role("searchbox")).to_be_focused()
    expect(heading(other, "Waiting for 1 table")).to_be_visible()

    line(desk, 3).get_by_role("link", name="More for table 3").click()
    button(desk, "Neither side turned up").click()
    expect(line(other, 3)).to_contain_text("Neither came")
    pair(other, 2)
    expect(heading(desk, "Round 2 of 4")).to_be_visible()


def test_correcting_a_knockout_winner_asks_before_it_voids_the_final(desk):
    desk.get_by_label("Lose once").check()
    button(desk, "Create the tournament").click()
    paste_entries(desk, TEAMS[:4])
    for number, tables in [(1, 2), (2, 1)]:
        pair(desk, number)
        type_scores(desk, tables)
    expect(desk.locator(".podium .first")).to_contain_text("North A")

    with desk.expect_navigation():
        desk.get_by_role("link", name="Round 1").click()
    box(desk, 1).focus()
    type_in(desk, "20", "41")
    expect(desk.get_by_role("dialog")).to_contain_text("round 2, table 1")
    button(desk, "Void them and make the change").click()
    expect(heading(desk, "Waiting for 1 table")).to_be_visible()
    desk.get_by_role("link", name="Round 2").click()
    expect(line(desk, 1)).to_contain_text("North D")


def test_confirm_settles_a_typed_correction_and_withdrawing_asks_first(device, server):
    organiser = Organiser(server, confirmation="opponent")
    entries = organiser.enter("Cedars", "Pines", "Oaks", "Figs", "Palms", "Vines", "Elms", "Firs")
    keys = {entry["id"]: entry["key"] for entry in entries}
    tables = organiser.post("rounds/")["pairings"]
    for table in tables[:3]:
        path, score = f"matches/{table['match']}/result/", {"totals": {"a": 41, "b": 20}}
        assert server.api("POST", path, score, keys[table["a"]]).is_success
    desk = organiser.open_desk(device(laptop=True))

    box(desk, 1, "b").fill("31")
    button(desk, "Confirm table 1").click()
    box(desk, 2, "b").fill("32")
    button(desk, "Confirm 2 results").click()
    expect(heading(desk, "Waiting for 1 table")).to_be_visible()
    settled = [organiser.call("GET", f"matches/{table['match']}/") for table in tables[:3]]
    assert [match["totals"]["b"] for match in settled] == [31, 32, 20]

    box(desk, 4).focus()
    type_in(desk, "4", "20")
    expect(line(desk, 4).get_by_role("alert")).to_contain_text("does not end a match to 41")
    box(desk, 4).press("Escape")
    expect(box(desk, 4)).to_have_value("")

    for answer in ("Go back", "Withdraw"):
        expect(heading(desk, "Waiting for 1 table")).to_be_visible()
        line(desk, 4).get_by_role("link", name="More for table 4").click()
        button(desk, "Withdraw Figs").click()
        button(desk, answer).click()
        expect(desk.get_by_role("dialog")).to_be_hidden()
    expect(heading(desk, "Round 1 is complete")).to_be_visible()

    desk.context.clear_cookies(name="sessionid")
    desk.get_by_label("For the projector").fill("Tea is ready")
    button(desk, "Announce").click()
    expect(desk.locator("#announce")).to_contain_text("You are signed out")
    expect(desk.get_by_label("For the projector")).to_have_value("Tea is ready")


def test_the_adviser_follows_the_series_and_leaves_a_chosen_format_alone(desk):
    advice = desk.locator("#advice")
    desk.get_by_label("Teams expected").fill("4")
    desk.get_by_label("Hours available").fill("7")
    expect(advice).to_contain_text("2 times through")
    expect(desk.get_by_label("Times through")).to_have_value("2")
    desk.locator("details:has([name=best_of]) summary").click()
    desk.get_by_label("Each table plays").select_option("3")
    expect(advice).to_contain_text("6:45 hours if every series goes its full length")
    expect(desk.get_by_label("Times through")).to_have_value("1")

    desk.locator("[name=format][value=knockout]").check()
    desk.get_by_label("Hours available").fill("8")
    expect(advice).to_contain_text("Your choice is kept: Knockout")
    button(desk, "Use the suggestion").click()
    expect(desk.locator("[name=format][value=round_robin]")).to_be_checked()
    desk.get_by_label("Hours available").fill("1")
    expect(advice).to_contain_text("No format fits in that time")
