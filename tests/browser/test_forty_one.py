"""41 at the table: its pad, and a whole match on two phones."""

from playwright.sync_api import expect

from tests.browser.table import shared_link, wait_until_live, wait_until_sent

NAMES = ("Rami", "Lina", "Omar", "Dana")


def tap_bids(page, *bids):
    """In speaking order."""
    for bid in bids:
        page.locator(f"[data-bid='{bid}']").tap()


def tap_hand(page, *bids, failed=()):
    tap_bids(page, *bids)
    for name in failed:
        page.get_by_role("checkbox", name=name).tap()
    page.get_by_role("button", name="Save the hand" if failed else "All made it").tap()


def expect_totals(page, *, rami, omar, lina, dana):
    totals = [str(total).replace("-", "−") for total in (rami, omar, lina, dana)]
    expect(page.locator("#board .total")).to_have_text(totals)


def start_lebanese_400(page):
    page.goto("/")
    page.get_by_role("button", name="Names and rules Forty-One").tap()
    page.get_by_role("radio", name="Lebanese 400").check()
    for seat, name in enumerate(NAMES, start=1):
        page.get_by_role("combobox", name=f"Seat {seat}").fill(name)
    page.get_by_role("radio", name="Dana").check()
    page.get_by_role("button", name="Start scoring").tap()
    wait_until_live(page)
    return page.url.split("/")[-3]


def test_lebanese_400_to_a_win_on_two_phones_one_of_them_offline_for_a_while(device, server):
    first, second = device(), device()
    match_id = start_lebanese_400(first)
    second.goto(shared_link(first, match_id, "Keep score"))
    wait_until_live(second)
    expect(second.locator("#sheet caption")).to_contain_text("Lebanese 400")

    expect(first.locator("[data-bid='1']")).to_be_disabled()
    tap_hand(first, 5, 2, 2, 2)
    expect_totals(second, rami=10, omar=2, lina=2, dana=2)

    second.context.set_offline(True)
    tap_bids(second, 2, 2, 2, 2)
    expect(second.locator("[data-sum]")).to_have_text("8 bid, 11 needed")
    second.get_by_role("button", name="Throw it in").tap()

    tap_bids(second, 3, 2, 7, 2)
    second.get_by_role("button", name="Save the hand").tap()
    expect(second.get_by_text("These bids need 14 tricks, and there are 13.")).to_be_visible()
    second.get_by_role("checkbox", name="Omar").tap()
    second.get_by_role("button", name="Save the hand").tap()
    expect_totals(second, rami=24, omar=-1, lina=4, dana=4)

    tap_hand(second, 2, 2, 2, 5)
    second.get_by_role("button", name="Undo").tap()
    tap_hand(second, 2, 9, 2, 2, failed=["Omar"])
    expect_totals(second, rami=51, omar=-3, lina=6, dana=6)
    needed = "Rami is home, but Omar must get back to zero"
    expect(second.locator(".headline")).to_have_text(needed)
    expect(second.locator("#sheet tr.waiting")).to_have_count(3)
    expect_totals(first, rami=10, omar=2, lina=2, dana=2)

    second.context.set_offline(False)
    wait_until_sent(second)
    expect(first.locator(".headline")).to_have_text(needed)
    # On 51, Rami must bid 5, and the four bids must come to 14.
    expect(first.locator("[data-bid]:enabled").first).to_have_text("5")
    expect(first.locator("[data-sum]")).to_have_text("0 bid, 14 needed")
    tap_hand(first, 5, 3, 3, 3, failed=["Dana"])
    for phone in (first, second):
        expect(phone.locator(".headline")).to_have_text("Rami & Omar win!")
        expect_totals(phone, rami=56, omar=0, lina=9, dana=3)
    wait_until_sent(first)
    match = server.api("GET", f"matches/{match_id}/").json()
    assert (match["winner"], match["seat_totals"], len(match["hands"])) == ("a", [56, 9, 0, 3], 5)


def test_a_hand_that_the_server_has_is_undone(device, server):
    phone = device()
    match_id = start_lebanese_400(phone)
    tap_hand(phone, 5, 2, 2, 2, failed=["Lina"])
    wait_until_sent(phone)
    phone.get_by_role("button", name="Undo").tap()
    expect_totals(phone, rami=0, omar=0, lina=0, dana=0)
    wait_until_sent(phone)
    assert server.api("GET", f"matches/{match_id}/").json()["hands"] == []
