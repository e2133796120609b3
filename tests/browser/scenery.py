"""The sample club, and beside it every awkward state that a page can be in."""

import re

import httpx

from tests.servers import eventually

PASSWORD = "seven-of-spades"
LONG = [
    "Abdel Rahman Al Khatib",
    "عبد الرحمن بن محمد الخطيب",
    "Marie-Antoinette Boustany",
    "فاطمة الزهراء المقدسي",
]
RESULTS = """date,a1,a2,b1,b2,score_a,score_b
2024-10-25,Rami,Omar,ليلى,هدى,43,-8
2024-10-25,Rami,ليلى,Omar,هدى,20,41"""
HANDS = [("a", 8, 9), ("b", 9, 6), ("b", 7, 13)]


class Scenery:
    """`names` fills in the paths of `SCREENS`, and `cookies` says who is looking."""

    def __init__(self, server):
        self.server, self.token, self.names, self.keys = server, None, {}, []
        self.add_sample_club()
        self.add_card_night()
        self.add_clubs()
        self.add_doors()
        self.add_cup()
        self.add_last_hand()
        self.cookies = {"visitor": {}, "player": self.player(), "organiser": self.organiser()}

    def call(self, method, path, body=None, credential=None):
        answer = self.server.api(method, path, body, credential or self.token)
        assert answer.is_success, f"{path}: {answer.text}"
        return answer.json() if answer.content else None

    def get(self, path):
        answer = self.call("GET", path)
        return answer.get("results", answer)

    def post(self, path, body=None, credential=None):
        return self.call("POST", path, body or {}, credential)

    def add_sample_club(self):
        invitation = re.search(r"/join/(.+)/", self.server.kaboot("demo").stdout)[1]
        account = {"username": "organiser", "password": PASSWORD, "invitation": invitation}
        self.token = self.post("sign-up/", account)["token"]
        for each in self.get("clubs/demo/tournaments/"):
            kind = each["format"] if each["status"] == "finished" else each["status"]
            if each["schedule"] == "fixtures" or each["best_of"] > 1:
                self.names["series" if each["best_of"] > 1 else "league"] = each["id"]
                continue
            self.names["groups" if each["groups"] > 1 else kind] = each["id"]
        for name in ("league", "series"):
            first = self.get(f"tournaments/{self.names[name]}/entries/")[0]
            self.hold_card(self.names[name], f"{name}_entry", first)
        champion = self.get(f"tournaments/{self.names['swiss']}/standings/")["rows"][0]["entry"]
        entry = self.get(f"tournaments/{self.names['swiss']}/entries/{champion}/")
        self.keys.append(f"/t/{self.names['swiss']}/card/{entry['key']}/")
        link = self.server.kaboot("password", "forgetful", "--create", "--link").stdout
        self.names |= {
            "champion": champion,
            "player": self.get(f"clubs/demo/players/?search={entry['players'][0]}")[0]["id"],
            "team": self.get("clubs/demo/teams/")[0]["id"],
            "season": self.get("clubs/demo/seasons/")[0]["id"],
            "invitation": self.post("clubs/demo/invitations/", {"role": "scorer"})["key"],
            "reset": re.search(r"/password/(.+)/", link)[1],
        }

    def add_card_night(self):
        first = self.server.api("POST", "matches/", {"game": "tarneeb"}).json()
        host = first["host_key"]
        self.names |= {"group": first["club"], "fresh": first["id"]}
        self.keys.append(f"/c/{first['club']}/key/{host}/")
        played = {"match": HANDS, "won": [*HANDS, ("a", 13, 13)], "deleted": [], "turub": []}
        played["reported"] = []
        for name, hands in played.items():
            game = "arbaa_turub" if name == "turub" else "tarneeb"
            body = {"game": game, "players": LONG, "club": first["club"]}
            self.names[name] = self.post("matches/", body, host)["id"]
            for side, bid, tricks in hands:
                hand = {"side": side, "bid": bid, "tricks": tricks}
                self.post(f"matches/{self.names[name]}/hands/", hand, host)
        self.post(f"matches/{self.names['turub']}/hands/", {"side": "a", "tricks": 21}, host)
        result = {"totals": {"a": 41, "b": -9}}
        self.post(f"matches/{self.names['reported']}/result/", result, host)
        self.call("DELETE", f"matches/{self.names['deleted']}/", credential=host)
        group = f"clubs/{first['club']}/"
        self.call("PUT", group + "queue/", {"players": [*LONG, "Sami", "ليلى"]}, host)
        self.names["night"] = self.call("GET", group + "nights/", None, host)["results"][0]["id"]
        self.add_four_hundred(first["club"], host)

    def add_four_hundred(self, club, host):
        body = {"game": "forty_one", "preset": "lebanese_400", "players": LONG, "club": club}
        match = self.names["four_hundred"] = self.post("matches/", body, host)["id"]
        for hand in (
            {"adjust": [23, -14, 0, 12], "note": "From the paper sheet"},
            {"bids": [7, 2, 3, 2], "made": [True, True, False, True]},
            {"thrown_in": True},
        ):
            self.post(f"matches/{match}/hands/", hand, host)

    def add_clubs(self):
        self.names["new_club"] = self.post("clubs/", {"name": "Cedar Club"})["slug"]
        self.names["club"] = self.post("clubs/", {"name": "نادي أصدقاء الطرنيب في الحي"})["slug"]
        self.names["blank"] = self.tournament("Thursday Cup", teams=0)[0]
        self.names["draft"] = self.tournament("Draft Cup", teams=5)[0]
        self.post(f"tournaments/{self.names['draft']}/rounds/", {"draft": True})
        divided = self.tournament("League", teams=4, format="round_robin", groups=2)
        self.names["divided"] = divided[0]
        self.post("account/tokens/", {"name": "Scoreboard"})

    def tournament(self, name, *, teams, **options):
        body = {"name": name, "game": "tarneeb", "format": "swiss", **options}
        made = self.post(f"clubs/{self.names['club']}/tournaments/", body)["id"]
        pairs = ([f"{LONG[n % 4]} {n}", f"{LONG[(n + 2) % 4]} {n}"] for n in range(1, teams + 1))
        return made, [self.post(f"tournaments/{made}/entries/", {"players": p}) for p in pairs]

    def hold_card(self, tournament, name, entry):
        self.names[name] = entry["id"]
        self.keys.append(f"/t/{tournament}/card/{entry['key']}/")

    def add_doors(self):
        """Before round 1: entries that are in, checked in, awaiting approval and alone."""
        options = {"registration": True, "approval": True, "check_in": True, "capacity": 8}
        options |= {"fee": 7.5, "currency": "JD", "about": "A trophy.\nhttps://example.org/map"}
        doors, entries = self.tournament("Spring Open", teams=3, **options)
        path = f"tournaments/{doors}"
        self.post(f"{path}/entries/{entries[1]['id']}/check-in/")
        for name in ("Nour", "مايا"):
            self.post(f"{path}/entries/", {"players": [name], "single": True})
        pending = self.server.api("POST", f"{path}/register/", {"players": ["Rami", "Omar"]})
        self.post(f"{path}/entries/{entries[2]['id']}/disqualify/", {"reason": "Suspended"})
        self.names["doors"] = doors
        self.hold_card(doors, "arriving", entries[0])
        self.hold_card(doors, "pending", pending.json())

    def add_cup(self):
        """Round 1: a table in play and calling, one to confirm, one disputed, and a bye."""
        cup, entries = self.tournament("كأس الخميس", teams=7, confirmation="opponent")
        by_id, path = {entry["id"]: entry for entry in entries}, f"tournaments/{cup}"
        round_ = self.post(f"{path}/rounds/")
        playing, awaited, disputed = round_["pairings"]
        self.post(f"matches/{playing['match']}/hands/", {"side": "a", "bid": 9, "tricks": 6})
        for table in (awaited, disputed):
            result = {"totals": {"a": 41, "b": -9}}
            self.post(f"matches/{table['match']}/result/", result, by_id[table["a"]]["key"])
        self.post(f"matches/{disputed['match']}/dispute/", {}, by_id[disputed["b"]]["key"])
        self.post(f"{path}/entries/{disputed['b']}/call/")
        self.post(f"{path}/entries/{playing['a']}/penalties/", {"points": 1, "reason": "Late"})
        self.post(f"{path}/clock/start/", {"minutes": 240})
        self.names |= {"cup": cup, "table": playing["match"], "awaited": awaited["match"]}
        held = {"seated": playing["a"], "asked": awaited["b"], "disputing": disputed["b"]}
        for name, entry in (held | {"resting": round_["byes"][0]["entry"]}).items():
            self.hold_card(cup, name, by_id[entry])

    def add_last_hand(self):
        """The fullest that a scoring page gets: long names under every notice at once."""
        mixer, _ = self.tournament("Partners", teams=0, game="arbaa_turub", format="mixer")
        path = f"tournaments/{mixer}"
        entries = [self.post(f"{path}/entries/", {"players": [name]}) for name in LONG]
        match = self.names["last_hand"] = self.post(f"{path}/rounds/")["pairings"][0]["match"]
        self.post(f"matches/{match}/hands/", {"side": "a", "tricks": 21})
        self.post(f"{path}/announcements/", {"text": "Tea is served in the back room. " * 9})
        self.post(f"{path}/entries/{entries[0]['id']}/call/")
        self.post(f"{path}/clock/start/", {"seconds": 1})
        eventually(lambda: self.get(f"{path}/clock/")["state"] == "over")
        self.hold_card(mixer, "mixing", entries[0])

    def player(self):
        """Has no account, but hosts the card night and holds the cards."""
        with httpx.Client(base_url=self.server.url, trust_env=False) as phone:
            for path in self.keys:
                assert phone.get(path).is_redirect, path
            return dict(phone.cookies)

    def organiser(self):
        with httpx.Client(base_url=self.server.url, trust_env=False, timeout=60) as laptop:

            def submit(path, **fields):
                token = re.search(r'csrfmiddlewaretoken" value="(\w+)', laptop.get(path).text)[1]
                return laptop.post(path, data={"csrfmiddlewaretoken": token, **fields})

            assert submit("/sign-in/", username="organiser", password=PASSWORD).is_redirect
            path, rows = f"/c/{self.names['club']}/results/import/", RESULTS
            preview = submit(path, game="tarneeb", text=rows).text
            kept = dict(re.findall(r'type="hidden" name="(kept|seen)" value="([^"]+)', preview))
            started = submit(path, **{"game": "tarneeb", "text": rows, "confirm": "", **kept})
            self.names["upload"] = started.headers["location"].split("/")[-2]
            for name, event in (("pairing", "cup"), ("fixture", "league"), ("slip", "series")):
                desk = laptop.get(f"/t/{self.names[event]}/desk/").text
                self.names[name] = re.search(r'id="table-(\d+)"', desk)[1]
            return dict(laptop.cookies)
