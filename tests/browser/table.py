"""What a person does at the table."""

from playwright.sync_api import expect


def start(page, game="Tarneeb", *, names=(), target=None):
    page.goto("/")
    if names or target:
        page.get_by_role("button", name=f"Names and rules {game}").click()
        for seat, name in enumerate(names, start=1):
            page.get_by_role("combobox", name=f"Seat {seat}").fill(name)
        if target:
            page.get_by_label("Our own").check()
            page.get_by_label("Total that wins").fill(str(target))
        page.get_by_role("button", name="Start scoring").click()
    else:
        page.get_by_role("button", name=f"{game} Start scoring").click()
    wait_until_live(page)
    return page.url.split("/")[-3]


def wait_until_live(page):
    expect(page.locator("#connection")).to_have_attribute("data-state", "live")


def tap_opening(page, side, bid=""):
    """Where the players are named, it is the first of that side who bids."""
    page.locator(f"[name=pick][value^='{side}{bid}']").first.click()


def tap_tricks(page, tricks):
    page.locator(f"[name=tricks][value='{tricks}']:visible").click()


def tap_hand(page, side, tricks, bid=""):
    tap_opening(page, side, bid)
    tap_tricks(page, tricks)


def expect_totals(page, a, b):
    expect(page.locator("#board .total")).to_have_text([str(n).replace("-", "−") for n in (a, b)])


def wait_until_sent(page):
    expect(page.locator("#waiting")).to_be_hidden()


def shared_link(page, match_id, title):
    """The path of a link on the share page, read in another tab of the same phone."""
    tab = page.context.new_page()
    tab.goto(f"/m/{match_id}/share/")
    url = tab.get_by_role("textbox", name=title).input_value()
    tab.close()
    return "/" + url.split("/", 3)[3]


def stop_the_clock(page):
    """No timer set from now on runs, so a passing notice stays to be looked at."""
    page.evaluate("window.setTimeout = () => 0; null")
