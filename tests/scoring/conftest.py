import pytest

NAMES = ["Rami", "Lina", "Omar", "Dana"]


class Table:
    """A match, and a program that holds its key."""

    def __init__(self, api, **body):
        answer = api.post("matches/", {"game": "tarneeb", "dealer": 0, "players": NAMES, **body})
        assert answer.status_code == 201, answer.json()
        self.created = answer.json()
        self.id, self.key = self.created["id"], self.created["key"]
        self.path, self.page = f"matches/{self.id}/", f"/m/{self.id}/"
        self.api = api.using(self.key)

    def post(self, action, body=None):
        return self.api.post(self.path + action, body)

    def hand(self, side, bid, tricks, **more):
        return self.post("hands/", {"side": side, "bid": bid, "tricks": tricks, **more})

    def win(self):
        self.hand("a", 13, 13)
        return self.hand("a", 7, 13)

    @property
    def now(self):
        return self.api.get(self.path).json()


@pytest.fixture
def new_table(api):
    return lambda by=None, **body: Table(api.using(by), **body)


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def scorer(client, table):
    """A browser that has opened the table's scoring link."""
    client.get(table.created["score_url"])
    return client
