"""What scoring costs a phone on a poor signal, in bytes on the wire."""

import pytest

from tests.browser.table import expect_totals, tap_hand, wait_until_live, wait_until_sent


def weight(request):
    return sum(request.sizes().values())


@pytest.mark.parametrize("locale", ["en", "ar"])
def test_the_first_load_and_a_hand_late_in_a_long_match(device, server, locale):
    names = ["رامي حداد", "Lina Khoury", "عمر ناصر", "Dana Saleh"]
    body = {"game": "tarneeb", "players": names, "rules": {"target": 501}}
    match = server.api("POST", "matches/", body).json()
    for side in "ab" * 10:
        hand = {"side": side, "bid": 7, "tricks": 8}
        server.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
    page, requests, streamed = device(locale=locale), [], []
    page.on("requestfinished", lambda request: requests.append(request))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda e: streamed.append(e["data"].encode()))

    page.goto(f"/m/{match['id']}/key/{match['key']}/")
    wait_until_live(page)
    first_load = sum(map(weight, requests)) + sum(map(len, streamed))
    assert len(requests) > 10
    assert first_load <= 100_000

    requests.clear()
    streamed.clear()
    tap_hand(page, "a", 9, bid=8)
    wait_until_sent(page)
    expect_totals(page, 89, 80)
    while not streamed:
        page.wait_for_timeout(20)
    (sent,) = requests
    exchange = weight(sent) + sum(map(len, streamed))
    print(
        f"first load {first_load} bytes; a hand {exchange} bytes, {weight(sent)} without its echo"
    )
    assert exchange <= 10_000
