from playwright.sync_api import expect

from tests.rankings.history import FOUR

SHEET = """Kaartavond 2025
Datum;Plaats;Noord;Oost;Zuid;Westen;Wij;Zij
14-03-2025;Café;Sami;Nour;Hala;Ziad;41;20
;Café;Nour;Sami;Hala;Rami;-8;44
21-03-2025;Thuis;Ziad;Hala;Rami;Sami;43;37
"""


def test_a_file_with_unknown_headings_is_mapped_imported_and_undone(device, server):
    group = server.api("POST", "matches/", {"game": "tarneeb", "players": FOUR}).json()
    club = f"/c/{group['club']}"
    host = device()
    host.goto(f"{club}/key/{group['host_key']}/")
    host.goto(f"{club}/results/import/")
    file = {"name": "avond.csv", "mimeType": "text/csv", "buffer": SHEET.encode("cp1252")}
    host.get_by_label("Choose a file").set_input_files(file)
    host.get_by_role("button", name="Preview").click()
    expect(host.get_by_role("alert")).to_contain_text("not sure what each column holds")
    expect(host.get_by_label("Plaats")).to_have_value("")

    # Partners sit opposite, which nothing in the cells could show.
    host.get_by_label("Oost").select_option(label="Side B: player 1")
    host.get_by_label("Zuid").select_option(label="Side A: player 2")
    host.get_by_role("button", name="Preview").click()
    expect(host.locator(".sample .side-a").first).to_contain_text("Sami & Hala")
    host.get_by_role("button", name="Import 3 matches").click()
    expect(host.get_by_text("3 matches were imported")).to_be_visible()

    host.get_by_role("link", name="Undo the import").click()
    expect(host.get_by_text("3 matches are removed for good")).to_be_visible()
    host.get_by_role("button", name="Undo the import").click()
    expect(host.get_by_text("The import is undone.", exact=True)).to_be_visible()
    players = server.api("GET", f"clubs/{group['club']}/players/", None, group["host_key"])
    assert sorted(each["name"] for each in players.json()["results"]) == sorted(FOUR)

    host.get_by_role("link", name="Import past results").click()
    host.get_by_label("Choose a file").set_input_files(file)
    host.get_by_role("button", name="Preview").click()
    expect(host.locator(".sample .side-a").first).to_contain_text("Sami & Hala")
