"""What a look at a still page cannot show: keys, announcements, motion and touch keyboards."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Organiser, open_sheet, press
from tests.browser.table import expect_totals, start, tap_hand, wait_until_live, wait_until_sent


def tab_to(page, control):
    for _ in range(40):
        page.keyboard.press("Tab")
        if control.evaluate("control => control.matches(':focus-visible')"):
            return
    pytest.fail(f"Tab never reaches {control}")


def enter_on(page, control):
    tab_to(page, control)
    page.keyboard.press("Enter")


@pytest.fixture
def organiser(server):
    return Organiser(server, confirmation="opponent")


def test_the_first_key_skips_the_masthead_and_escape_closes_the_menu(device):
    page = device(laptop=True)
    page.goto("/")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Skip to the content")).to_be_focused()
    for key in ("Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Tarneeb Start scoring")).to_be_focused()

    menu = page.locator(".menu summary")
    enter_on(page, menu)
    tab_to(page, page.get_by_role("navigation").get_by_role("link", name="Find a club"))
    page.keyboard.press("Escape")
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(menu).to_be_focused()


def test_a_match_is_scored_and_undone_by_keyboard_and_read_out_to_a_watcher(device):
    page, watcher = device(laptop=True), device()
    page.goto("/")
    enter_on(page, page.get_by_role("button", name="Tarneeb Start scoring"))
    wait_until_live(page)
    watcher.goto(page.url.removesuffix("score/"))
    wait_until_live(watcher)

    enter_on(page, page.get_by_role("button", name="Them: bid 8"))
    enter_on(page, page.locator("[name=tricks][value='9']:visible"))
    expect(watcher.locator("[aria-live]")).to_contain_text("Us. 0. Them. 9")
    enter_on(page, page.get_by_role("button", name="Undo"))
    expect_totals(watcher, 0, 0)
    expect(watcher.locator("[aria-live]")).to_contain_text("Us. 0. Them. 0")


def test_a_dialog_at_the_desk_takes_the_focus_and_gives_it_back(device, organiser):
    organiser.enter("Cedars", "Pines")
    organiser.post("rounds/")
    desk = organiser.open_desk(device(laptop=True))
    more = desk.get_by_role("link", name="More for table 1")
    enter_on(desk, more)
    expect(desk.get_by_role("heading", name="Round 1, table 1")).to_be_focused()
    desk.keyboard.press("Escape")
    expect(more).to_be_focused()


def test_a_card_reads_out_its_new_table(device, organiser):
    phone = organiser.hand_card(organiser.enter("Cedars", "Pines")[0], device())
    organiser.post("rounds/")
    expect(phone.locator("[aria-live]")).to_contain_text("Round 1, table 1, against Pines")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_kaboot_is_cheered_without_motion_for_those_who_ask(device, motion, moves):
    page = device(reduced_motion=motion)
    start(page)
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    tap_hand(page, "a", 13, bid=7)
    cheer = page.locator(".cheer b")
    expect(cheer).to_contain_text("Kaboot")
    assert (cheer.evaluate("word => getComputedStyle(word).animationName") != "none") == moves


def test_a_negative_total_is_typed_on_a_phones_number_pad(device, organiser):
    organiser.enter("Cedars", "Pines")
    organiser.post("rounds/")
    desk = organiser.open_desk(device())
    for name, digits in (("Cedars", "41"), ("Pines", "8")):
        box = desk.get_by_role("textbox", name=name)
        box.tap()
        expect(box).to_have_attribute("inputmode", "numeric")
        desk.keyboard.type(digits)
    desk.get_by_role("button", name="Change the sign").tap()
    desk.get_by_role("button", name="Save").tap()
    expect(desk.get_by_text("Finished")).to_be_visible()
    assert organiser.get("rounds/1/")["pairings"][0]["totals"] == {"a": 41, "b": -8}


@pytest.mark.parametrize("language", ["en", "ar"])
def test_both_steps_of_arbaa_turub_fit_a_small_screen_under_every_notice(device, server, language):
    organiser = Organiser(server, game="arbaa_turub", format="mixer")
    names = [f"Abdel Rahman Al Khatib the {n}" for n in ("First", "Second", "Third", "Fourth")]
    entries = [organiser.post("entries/", {"players": [name]}) for name in names]
    organiser.post("rounds/")
    phone = organiser.hand_card(entries[0], device())
    open_sheet(phone)
    tap_hand(phone, "a", 21)
    wait_until_sent(phone)
    organiser.post("announcements/", {"text": "Tea is served in the back room. " * 9})
    organiser.post("clock/start/", {"seconds": 1})
    press(phone, "Call the organiser")
    expect(phone.locator(".calling")).to_be_visible()
    expect(phone.locator(".last-hand")).to_be_visible()
    phone.goto(f"/language/{language}/?next=/{phone.url.split('/', 3)[3]}")
    height = "document.documentElement.scrollHeight"
    assert phone.evaluate(height) == 640
    phone.locator(".winner").first.tap()
    expect(phone.locator(".tricks:visible")).to_be_in_viewport(ratio=1)
    assert phone.evaluate(height) == 640
