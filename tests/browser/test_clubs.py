from playwright.sync_api import expect

from clubs.keys import new_public_id


def sign_up(page):
    page.get_by_label("Username").fill(new_public_id())
    page.get_by_label("Password").fill("seven-of-spades")
    page.get_by_role("button", name="Sign up").click()


def test_a_newcomer_starts_a_club_imports_its_players_and_invites_a_scorer(device):
    laptop = device(laptop=True, timezone_id="Asia/Beirut")
    laptop.goto("/")
    laptop.get_by_role("link", name="Start a club").click()
    sign_up(laptop)
    laptop.get_by_label("Club name").fill("نادي الأرز")
    laptop.get_by_label("Private").check()
    laptop.get_by_role("button", name="Create the club").click()

    laptop.get_by_role("link", name="Add players").click()
    laptop.get_by_role("link", name="Import a list").click()
    saved_by_excel = "الاسم;الهاتف\r\nأحمد درويش;1\r\nلينا خوري;2\r\n".encode("cp1256")
    file = {"name": "members.csv", "mimeType": "text/csv", "buffer": saved_by_excel}
    laptop.get_by_label("Choose a file").set_input_files(file)
    laptop.get_by_role("button", name="Preview").click()
    expect(laptop.get_by_role("heading", name="2 new players")).to_be_visible()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.get_by_role("heading", name="2 players")).to_be_visible()

    laptop.get_by_role("link", name="Settings").click()
    expect(laptop.get_by_label("Time zone")).to_have_value("Asia/Beirut")
    laptop.get_by_role("link", name="Members", exact=True).click()
    laptop.get_by_role("button", name="Make a link").click()
    link = laptop.get_by_role("textbox", name="Invitation link").input_value()

    phone = device()
    phone.goto(link)
    phone.get_by_role("link", name="Sign up and join").click()
    sign_up(phone)
    phone.get_by_role("link", name="Players", exact=True).click()
    phone.get_by_role("searchbox").fill("احمد")
    phone.get_by_role("searchbox").press("Enter")
    expect(phone.locator(".roster li")).to_have_text(["أحمد درويش"])
