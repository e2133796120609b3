"""What scoring costs a phone on a poor signal, in bytes on the wire."""

import pytest

from tests.browser.table import (
    expect_totals,
    tap_opening,
    tap_tricks,
    wait_until_live,
    wait_until_sent,
)


def weight(requests, events):
    return sum(sum(request.sizes().values()) for request in requests) + sum(map(len, events))


def is_furniture(request):
    """Fetched once, when the browser likes: an icon or a backdrop may follow the first tap."""
    return "/static/img/" in request.url or "manifest" in request.url


def wait_for(page, condition):
    """Playwright delivers events only while it is the one waiting."""
    for _ in range(1000):
        if condition():
            return
        page.wait_for_timeout(20)
    pytest.fail("waited 20 seconds")


@pytest.mark.parametrize("locale", ["en", "ar"])
def test_the_first_load_and_a_hand_late_in_a_long_match(device, server, locale):
    names = ["رامي حداد", "Lina Khoury", "عمر ناصر", "Dana Saleh"]
    body = {"game": "tarneeb", "players": names, "rules": {"target": 501}}
    match = server.api("POST", "matches/", body).json()
    for side in "ab" * 10:
        hand = {"side": side, "bid": 7, "tricks": 8}
        server.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
    page, requests, streamed = device(locale=locale), [], []
    page.on("request", lambda request: requests.append(request))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.eventSourceMessageReceived", lambda e: streamed.append(e["data"].encode()))
    streams = set()
    network.on("Network.eventSourceMessageReceived", lambda e: streams.add(e["requestId"]))

    page.goto(f"/m/{match['id']}/key/{match['key']}/")
    wait_until_live(page)
    wait_for(page, lambda: streamed)
    asked, heard = len(requests), len(streamed)

    packed = []
    network.on("Network.dataReceived", lambda e: e["requestId"] in streams and packed.append(e))
    tap_opening(page, "a", 8)
    wait_for(page, lambda: streamed[heard:])
    heard_bid = len(streamed)
    tap_tricks(page, 9)
    wait_until_sent(page)
    expect_totals(page, 89, 80)
    wait_for(page, lambda: streamed[heard_bid:])

    # The stream never finishes, and is weighed by its events.
    loaded = [request for request in requests[:asked] if request.resource_type != "eventsource"]
    loaded += filter(is_furniture, requests[asked:])
    bid, hand = [request for request in requests[asked:] if request not in loaded]
    assert len(loaded) > 10
    assert [request.url.split("/")[-2] for request in (bid, hand)] == ["in-play", "hands"]
    first_load, exchange = weight(loaded, streamed[:heard]), weight([hand], streamed[heard_bid:])
    # The events travel compressed, which the two figures above take no credit for.
    echoes = sum(event["encodedDataLength"] for event in packed)
    both_taps = weight([bid, hand], []) + echoes
    print(f"first load {first_load} bytes; a hand {exchange}; both taps, compressed {both_taps}")
    assert first_load <= 100_000
    assert exchange <= 10_000
    assert echoes > 0
    assert both_taps <= 10_000
