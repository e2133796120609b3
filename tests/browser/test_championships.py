"""A championship with a longer final, and a league into its next season."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.hall import Organiser, expect_words, open_sheet, press, report
from tests.browser.table import expect_totals, tap_hand, wait_until_live

TEAMS = ("Cedars", "Pines", "Olives", "Figs", "Oaks", "Palms")


def type_score(line, a, b):
    line.locator("[name=a]").fill(str(a))
    line.locator("[name=b]").fill(str(b))
    line.locator("[name=b]").press("Enter")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def submit(page, name):
    with page.expect_navigation():
        button(page, name).click()
    wait_until_live(page)


def fixture(desk, *teams):
    lines = desk.locator(".desk-table")
    for team in teams:
        lines = lines.filter(has_text=team)
    return lines


def test_groups_to_31_and_a_final_of_three_to_61(device, server):
    organiser = Organiser(server, format="round_robin", groups=2, playoff=2, rules={"target": 31})
    cedars, pines, *_others = organiser.enter(*TEAMS[:4])
    desk = organiser.open_desk(device(laptop=True))
    press(desk, "Settings")
    desk.get_by_label("The final plays").select_option(label="Best of 3")
    desk.get_by_label("Total that wins in the final").fill("61")
    submit(desk, "Save")
    submit(desk, "Pair round 1")

    phone = organiser.hand_card(cedars, device())
    open_sheet(phone)
    tap_hand(phone, "a", 13, bid=13)
    tap_hand(phone, "a", 7, bid=7)
    expect_words(phone, "You won, 33 to 0")
    type_score(fixture(desk, "Pines"), 31, 12)
    expect(desk.get_by_role("heading", name="Round 1 is complete")).to_be_visible()
    submit(desk, "Pair round 2")

    expect_words(phone, "Best of 3, first match")
    wait_until_live(phone)
    for totals in (26, 52):
        tap_hand(phone, "a", 13, bid=13)
        expect_totals(phone, totals, 0)
    tap_hand(phone, "a", 9, bid=9)
    expect_words(phone, "1-0, second match")

    # The winning hand was mistyped: it goes back, and comes on again by itself.
    press(phone, "Last result wrong?")
    wait_until_live(phone)
    expect_totals(phone, 61, 0)
    phone.locator("[form=undo]:visible").click()
    expect_words(phone, "Best of 3, first match")
    tap_hand(phone, "a", 10, bid=9)
    expect_words(phone, "1-0, second match")

    rivals = organiser.hand_card(pines, device())
    expect_words(rivals, "0-1, second match")
    report(rivals, {"Cedars": 40, "Pines": 63})
    expect_words(phone, "1-1, third match")
    expect(fixture(desk, "Cedars")).to_contain_text("1-1, third match")

    press(desk, "Whole series")
    expect(desk.get_by_label("Match 1 · Cedars")).to_have_value("62")
    desk.get_by_label("Match 3 · Cedars").fill("55")
    desk.get_by_label("Match 3 · Pines").fill("64")
    button(desk.get_by_role("dialog"), "Save").click()
    expect(desk.locator(".podium .first")).to_contain_text("Pines")
    expect_words(rivals, "Final place: 1 of 4")
    expect_words(rivals, "You won the series. 2-1 in matches")


def test_a_league_of_two_divisions_out_of_order_and_into_its_next_season(device, server):
    organiser = Organiser(server, format="round_robin", groups=2, venue="The hall")
    cedars, *_others = organiser.enter(*TEAMS)
    today = datetime.now(UTC).date()
    desk = organiser.open_desk(device(laptop=True))
    press(desk, "Settings")
    desk.get_by_label("Date and time").fill(f"{today - timedelta(days=3)}T19:00")
    desk.get_by_label("A league: every fixture at once").check()
    submit(desk, "Save")
    press(desk, "Choose the groups")
    for index, team in enumerate(TEAMS):
        desk.get_by_role("group", name=team).get_by_label(str(1 + index // 3)).check()
    submit(desk, "Save")
    submit(desk, "Publish the fixtures")
    expect(desk.locator("#overdue-fixtures > li")).to_have_count(2)

    fixture(desk, "Pines", "Olives").get_by_role("link", name="More").click()
    press(desk.get_by_role("dialog"), "Change the date or venue")
    desk.get_by_label("Date and time").fill(f"{today + timedelta(days=40)}T20:30")
    desk.get_by_role("textbox", name="Venue").fill("Café Younes")
    button(desk.get_by_role("dialog"), "Save").click()
    expect(desk.locator("#overdue-fixtures > li")).to_have_count(1)

    phone = organiser.hand_card(cedars, device())
    expect_words(phone, "Round 2, table 1, against Pines")
    press(phone, "against Olives")
    expect_words(phone, "Round 3, table 1, against Olives")
    report(phone, {"Cedars": 41, "Olives": 18})
    expect_words(phone, "You won, 41 to 18")
    expect(desk.get_by_role("heading", name="Fixtures played: 1 of 6")).to_be_visible()

    visitor = device()
    visitor.goto(f"/t/{organiser.id}/fixtures/")
    expect(visitor.locator(".fixtures li", has_text="Café Younes")).to_contain_text("20:30")

    # The team that is earlier in TEAMS wins the rest, from the last round back.
    for number in (3, 2, 1):
        desk.get_by_role("link", name=f"Round {number}", exact=True).click()
        expect(desk.get_by_role("heading", name=f"Round {number} of 3")).to_be_visible()
        wait_until_live(desk)
        for line in desk.locator(".desk-table").all():
            if not line.locator("[name=a]").input_value():
                a, b = map(TEAMS.index, line.locator("[data-name]").all_inner_texts())
                type_score(line, *((41, 20) if a < b else (20, 41)))
                expect(line).to_contain_class("state-confirmed")
    expect(desk.locator(".podium li")).to_contain_text(["Cedars", "Pines", "Olives"])
    expect(visitor.get_by_role("heading", name="To play")).to_be_hidden()

    press(desk, "Copy for next time")
    desk.get_by_label("Tournament name").fill("Next winter")
    submit(desk, "Make the copy")
    expect(desk.get_by_role("heading", name="Next winter")).to_be_visible()
    for team, group in zip(TEAMS, "112122", strict=True):
        expect(desk.locator(".entry", has_text=team)).to_contain_text(f"Group {group}")
