"""A whole night, from the doors to the prizes, in which the organiser enters no score."""

from playwright.sync_api import expect

from tests.browser.hall import Organiser, expect_words, open_sheet, press, report, win_by_hands
from tests.browser.table import expect_totals, tap_hand, wait_until_live, wait_until_sent

TEAMS = {
    "Cedars": ("Rami", "Omar"),
    "Pines": ("Lina", "Dana"),
    "Olives": ("سمير", "هادي"),
    "Figs": ("Nour", "Maya"),
}


def arrive(phone, tournament_id, team):
    phone.goto(f"/t/{tournament_id}/register/")
    phone.get_by_label("Your name").fill(TEAMS[team][0])
    phone.get_by_label("Your partner's name").fill(TEAMS[team][1])
    phone.get_by_label("Team name").fill(team)
    press(phone, "Register")
    wait_until_live(phone)
    press(phone, "Check in")
    expect_words(phone, "You are checked in")
    return phone


def side_of(phone, team):
    return "a" if phone.locator(".column.side-a h2").inner_text() == team else "b"


def test_three_rounds_with_a_desk_a_projector_and_five_phones(device, server):
    organiser = Organiser(
        server, rounds=3, confirmation="opponent", registration=True, check_in=True
    )
    desk = organiser.open_desk(device(laptop=True))
    projector = device(laptop=True, viewport={"width": 1920, "height": 1080})
    projector.goto(f"/t/{organiser.id}/projector/")
    screen = projector.locator("#screen")
    cedars, pines, olives, figs = (arrive(device(), organiser.id, team) for team in TEAMS)
    expect(screen).to_contain_text("Figs")

    def table(number):
        return desk.locator(f"li.desk-table[data-table='{number}']")

    press(cedars, "Give it to your partner")
    link = cedars.get_by_role("textbox", name="Your card's private link").input_value()
    press(cedars, "Your card")
    partner = device()
    partner.goto(link)

    # Round 1: one table scores hand by hand, and the other reports a score that is disputed.
    press(desk, "Pair round 1")
    expect_words(partner, "Round 1, table 1, against Olives")
    expect(screen.locator(".round")).to_have_text("Round 1")
    open_sheet(cedars)
    tap_hand(cedars, "a", 13, bid=13)
    expect_totals(partner, 26, 0)
    expect(screen.locator(".pairing", has_text="Cedars").first).to_contain_text("26")
    tap_hand(cedars, "a", 13, bid=7)
    expect_words(cedars, "Waiting for Olives to confirm")
    expect(table(1)).to_contain_text("Awaiting confirmation")
    expect_words(olives, "You lost, 0 to 42")
    press(olives, "Confirm the result")
    expect_words(cedars, "Only an organiser can change it now")
    expect(cedars.get_by_role("button", name="Undo")).to_be_hidden()

    report(pines, {"Pines": 41, "Figs": 13})
    press(figs, "Dispute it")
    expect(table(2)).to_contain_text("Disputed")
    expect(desk.get_by_role("button", name="Pair round 2")).to_be_disabled()
    press(figs, "Call the organiser")
    expect(table(2)).to_contain_text("Calling")
    press(desk, "Answered")
    expect(figs.get_by_role("button", name="Call the organiser")).to_be_visible()
    expect_words(pines, "The other team disputes this")
    report(pines, {"Pines": 41, "Figs": 31}, "Report a different score")
    expect_words(figs, "You lost, 31 to 41")
    press(figs, "Confirm the result")

    # Round 2: time runs out, and the leader after one more hand wins.
    press(desk, "Pair round 2")
    expect_words(cedars, "Round 2, table 1, against Pines")
    expect_totals(cedars, 0, 0)
    open_sheet(olives)
    leaders = {cedars: side_of(cedars, "Cedars"), olives: side_of(olives, "Olives")}
    for phone, side in leaders.items():
        tap_hand(phone, side, 9, bid=8)
        wait_until_sent(phone)
    press(desk, "Start the clock")
    expect(cedars.get_by_role("timer")).to_contain_text("Time left")
    press(desk, "Pause")
    for page in (cedars, figs, projector):
        expect(page.get_by_role("timer")).to_contain_text("Clock paused")
    organiser.post("clock/start/", {"seconds": 1})
    expect(projector.get_by_role("timer")).to_contain_text("Time is up")
    for phone, side in leaders.items():
        expect_words(phone, "Time is up: this is the last hand")
        tap_hand(phone, {"a": "b", "b": "a"}[side], 7, bid=7)
        expect_words(phone, "You won, 9 to 7")
    press(pines, "Confirm the result")

    # Round 3 pairs itself on the last confirmation.
    organiser.call("PATCH", f"tournaments/{organiser.id}/", {"auto_advance": True})
    press(figs, "Confirm the result")
    expect(screen.locator(".round")).to_have_text("Round 3")
    expect_words(cedars, "against Figs")
    win_by_hands(cedars, side_of(cedars, "Cedars"))
    press(figs, "Confirm the result")
    expect_words(olives, "against Pines")
    report(pines, {"Pines": 44, "Olives": -8})
    expect_words(olives, "You lost, −8 to 44")
    press(olives, "Confirm the result")

    expect(desk.get_by_role("heading", name="The tournament is over")).to_be_visible()
    expect(screen.locator(".podium .place-1")).to_contain_text("Cedars")
    for place, phone in enumerate((cedars, pines, olives, figs), start=1):
        expect_words(phone, f"Final place: {place} of 4")
    rows = organiser.get("standings/")["rows"]
    assert [(row["name"], row["points"]) for row in rows] == list(
        zip(TEAMS, (6, 4, 2, 0), strict=True)
    )
