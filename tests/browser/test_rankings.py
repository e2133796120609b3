"""The morning after: a club's history is imported, and a player looks themselves up."""

import pytest
from playwright.sync_api import expect

from tests.rankings.history import FOUR, random_file


@pytest.fixture
def group(server):
    return server.api("POST", "matches/", {"game": "tarneeb", "players": FOUR}).json()


def test_from_a_spreadsheet_to_a_players_page_and_a_fair_match(device, group):
    host = device(laptop=True)
    host.goto(f"/c/{group['club']}/key/{group['host_key']}/")
    host.get_by_role("link", name="Rankings").click()
    host.get_by_role("link", name="Import past results").click()
    file = {"name": "old.csv", "mimeType": "text/csv", "buffer": random_file(200).encode()}
    host.get_by_label("Choose a file").set_input_files(file)
    host.get_by_role("button", name="Preview").click()
    host.get_by_role("button", name="Import 200 matches").click()
    host.get_by_role("link", name="See the rankings").click()
    expect(host.get_by_text("Skill shows here")).to_be_visible()

    phone = device(viewport={"width": 320, "height": 568})
    phone.goto(f"/c/{group['club']}/rankings/")
    phone.get_by_role("searchbox").fill("hala")
    phone.keyboard.press("Enter")
    expect(phone.locator("tbody tr")).to_have_count(1)
    phone.get_by_role("link", name="Hala").click()
    expect(phone.get_by_role("img", name="The rating went from")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 320

    host.get_by_role("link", name="Fair partners").click()
    for name in ("Rami", "Lina", "Hala", "Ziad"):
        host.get_by_role("checkbox", name=name).check()
    host.get_by_role("button", name="Find the fairest partners").click()
    host.get_by_role("link", name="Start this match").first.click()
    host.get_by_role("button", name="Start").click()
    expect(host.get_by_text("Chance of winning")).to_be_visible()


def test_a_clubs_home_page_follows_a_result_into_the_rankings(device, server):
    token = server.kaboot("token", "rankings-owner").stdout.strip()
    slug = server.api("POST", "clubs/", {"name": "Olive Club"}, token).json()["slug"]
    phone = device()
    phone.goto(f"/c/{slug}/")
    body = {"game": "tarneeb", "players": FOUR, "club": slug}
    match = server.api("POST", "matches/", body, token).json()
    expect(phone.get_by_role("heading", name="In play")).to_be_visible()
    server.api("POST", f"matches/{match['id']}/result/", {"totals": {"a": 8, "b": 41}}, token)
    expect(phone.locator("tbody tr").first).to_contain_text("Lina")
    expect(phone.get_by_role("heading", name="In play")).to_be_hidden()


def test_a_long_name_hides_no_figure_on_a_small_phone(device, server):
    body = {"game": "tarneeb", "players": ["W" * 77, *FOUR[1:]]}
    match = server.api("POST", "matches/", body).json()
    for _ in range(3):
        hand = {"side": "a", "bid": 7, "tricks": 13}
        server.api("POST", f"matches/{match['id']}/hands/", hand, match["key"])
    phone = device(viewport={"width": 320, "height": 568})
    phone.goto(f"/m/{match['id']}/")
    expect(phone.locator(".key.side-a")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 320

    phone.goto(f"/c/{match['club']}/night/")
    expect(phone.locator("tbody tr")).to_have_count(4)
    assert phone.locator(".night").bounding_box()["width"] < 320
