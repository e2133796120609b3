"""A tournament on a real server, and what a team does with its card."""

from playwright.sync_api import expect

from clubs.keys import new_public_id
from tests.browser.table import tap_hand, wait_until_live

PASSWORD = "seven-of-spades"


class Organiser:
    """An account with a club and a tournament, made through the API."""

    def __init__(self, server, *, visibility="public", **options):
        self.server, self.username, self.token = server, new_public_id(), None
        account = {"username": self.username, "password": PASSWORD}
        self.token = self.call("POST", "sign-up/", account)["token"]
        club = self.call("POST", "clubs/", {"name": "Cedar Club", "visibility": visibility})
        body = {"name": "Thursday Cup", "game": "tarneeb", "format": "swiss", **options}
        self.id = self.call("POST", f"clubs/{club['slug']}/tournaments/", body)["id"]

    def call(self, method, path, body=None):
        answer = self.server.api(method, path, body, self.token)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def get(self, path):
        return self.call("GET", f"tournaments/{self.id}/{path}")

    def post(self, path, body=None):
        return self.call("POST", f"tournaments/{self.id}/{path}", body or {})

    def enter(self, *names):
        teams = ({"name": name, "players": [f"{name} North", f"{name} South"]} for name in names)
        return [self.post("entries/", team) for team in teams]

    def hand_card(self, entry, phone):
        phone.goto(f"/t/{self.id}/card/{entry['key']}/")
        wait_until_live(phone)
        return phone

    def open_desk(self, laptop):
        laptop.goto("/")
        laptop.locator(".menu summary").click()
        laptop.get_by_role("link", name="Sign in").first.click()
        laptop.get_by_label("Username").fill(self.username)
        laptop.get_by_label("Password").fill(PASSWORD)
        laptop.get_by_role("button", name="Sign in").click()
        expect(laptop.get_by_label("Password")).to_be_hidden()
        laptop.goto(f"/t/{self.id}/desk/")
        wait_until_live(laptop)
        return laptop


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def expect_words(page, words):
    """Not counting what is said again for screen readers."""
    expect(page.locator("[data-spoken]", has_text=words)).to_be_visible()


def open_sheet(phone):
    press(phone, "Keep score")
    expect(phone.locator("#pad")).to_be_visible()
    wait_until_live(phone)


def win_by_hands(phone, side):
    """42 to 0."""
    tap_hand(phone, side, 13, bid=13)
    tap_hand(phone, side, 13, bid=7)


def report(phone, totals, link="Report only the final score"):
    press(phone, link)
    for name, total in totals.items():
        phone.get_by_label(name).fill(str(total))
    press(phone, "Send the score")
