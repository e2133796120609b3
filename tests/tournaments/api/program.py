"""A tournament as a program sees it, with entries named by their seeds."""

from tests.api import Api


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def refused(response, status):
    return ok(response, status)["detail"]


class Program:
    def __init__(self, night, desk):
        self.night, self.desk = night, desk
        self.path = f"tournaments/{night.id}/"

    def get(self, path=""):
        return ok(self.desk.get(self.path + path))

    def post(self, path, body=None):
        return self.desk.post(self.path + path, body)

    def patch(self, **body):
        return self.desk.patch(self.path, body)

    def delete(self, path=""):
        return self.desk.delete(self.path + path)

    def id(self, seed):
        return self.night.entry(seed).pk

    def entry(self, seed, action, body=None):
        return self.post(f"entries/{self.id(seed)}/{action}/", body)

    def card(self, seed):
        return Api(self.night.entry(seed).key)

    def pair(self, *pairs, **body):
        if pairs:
            body["pairings"] = [{"a": self.id(a), "b": self.id(b)} for a, b in pairs]
        return ok(self.post("rounds/", body), 201)

    def round(self, number=None):
        return self.get(f"rounds/{number or self.get()['current_round']}/")

    def seeds(self):
        return dict(self.night.tournament.entries.values_list("pk", "seed"))

    def pairs(self, number=None):
        seeds = self.seeds()
        return [(seeds[p["a"]], seeds[p["b"]]) for p in self.round(number)["pairings"]]

    def seated(self, number=None):
        return {seed for pair in self.pairs(number) for seed in pair}

    def byes(self, number=None):
        seeds = self.seeds()
        return {seeds[bye["entry"]]: bye["kind"] for bye in self.round(number)["byes"]}

    def table(self, seed, number=None):
        own = self.id(seed)
        return next(p for p in self.round(number)["pairings"] if own in (p["a"], p["b"]))

    def match(self, seed, number=None):
        return f"matches/{self.table(seed, number)['match']}/"

    def win(self, seed, number=None, score=(41, 20), by=None, **body):
        """Enter or correct a result, given from this entry's side."""
        table = self.table(seed, number)
        a, b = score if table["a"] == self.id(seed) else score[::-1]
        body |= {"totals": {"a": a, "b": b}, "revision": table["revision"]}
        return (by or self.desk).post(f"matches/{table['match']}/result/", body)

    def hand(self, seed, by=None, **hand):
        hand = hand or {"side": "a", "bid": 7, "tricks": 8}
        return (by or self.desk).post(self.match(seed) + "hands/", hand)

    def play(self, rounds=10_000):
        self.night.play(rounds)
        return self

    def rows(self):
        self.night.catch_up()
        table, seeds = self.get("standings/"), self.seeds()
        assert table["current"]
        return {seeds[row["entry"]]: row for row in table["rows"]}

    def column(self, name):
        """One value for each entry, in order of seed."""
        return [row[name] for _seed, row in sorted(self.rows().items())]

    def history(self):
        lines = self.get("history/")["results"]
        return [line["summary"].replace("\u2068", "").replace("\u2069", "") for line in lines]
