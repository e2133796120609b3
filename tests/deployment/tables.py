"""A table of players, scoring through a real server's API."""

from tests.servers import eventually

MADE = {"side": "a", "bid": 8, "tricks": 8}
LONG_MATCH = {"target": 501}
PLAYERS = ["Rami", "Lina", "Omar", "Dana"]


class Table:
    def __init__(self, server, credential=None, **details):
        self.server = server
        body = {"game": "tarneeb", "players": PLAYERS, "rules": LONG_MATCH, **details}
        started = server.api("POST", "matches/", body, credential)
        assert started.status_code == 201, started.text
        self.started = started.json()
        self.id, self.key, self.club = (self.started[name] for name in ("id", "key", "club"))
        self.stream = f"/live/matches/{self.id}/"

    def enter(self, hand=MADE, *, through=None, **extra):
        return (through or self.server).api(
            "POST", f"matches/{self.id}/hands/", hand | extra, self.key
        )

    def finish(self):
        ended = self.server.api("POST", f"matches/{self.id}/end/", None, self.key)
        assert ended.status_code == 200, ended.text

    def match(self):
        return self.server.api("GET", f"matches/{self.id}/", None, self.key).json()

    def night(self):
        return self.server.api("GET", f"clubs/{self.club}/night/").json()

    def winners(self):
        """Who has won tonight, once the night's table has caught up."""
        night = eventually(lambda: (night := self.night()).get("current") and night)
        return {row["name"] for row in night["rows"] if row["won"]}


def until(events, wanted):
    """Read a stream up to the first state that is wanted."""
    return next(state for _id, state in events if wanted(state))
