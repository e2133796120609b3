"""Chromium, stripped of what static/js/ios15.js supplies. The linter in .ci/ios checks the rest."""

from playwright.sync_api import expect

from tests.browser.hall import Organiser, press
from tests.browser.table import expect_totals, shared_link, start, tap_hand, wait_until_sent

STRIP = """
    for (const name of ["open", "showModal", "close"]) delete HTMLDialogElement.prototype[name];
    delete window.HTMLDialogElement;
    delete SubmitEvent.prototype.submitter;
    delete HTMLFormElement.prototype.requestSubmit;
    delete Array.prototype.at;
"""


def test_the_pad_scores_and_asks_its_question(device, server):
    phone = device()
    phone.add_init_script(STRIP)
    match_id = start(phone)
    key = shared_link(phone, match_id, "Keep score too").split("/")[-2]
    phone.context.set_offline(True)
    tap_hand(phone, "a", 9, bid=8)
    server.api("POST", f"matches/{match_id}/hands/", {"side": "b", "bid": 7, "tricks": 10}, key)
    phone.context.set_offline(False)
    phone.locator("dialog.imitated [data-choice=both]").click()
    wait_until_sent(phone)
    expect(phone.locator("dialog")).to_be_hidden()
    expect_totals(phone, 9, 10)


def test_the_desk_opens_and_closes_a_panel(device, server):
    organiser, tablet = Organiser(server), device(laptop=True)
    organiser.enter("Cedars", "Pines")
    tablet.add_init_script(STRIP)
    organiser.open_desk(tablet).get_by_role("link", name="Cedars").first.click()
    expect(tablet.locator("dialog.imitated h1")).to_contain_text("Cedars")
    press(tablet, "Close")
    expect(tablet.locator("dialog")).to_be_hidden()
