"""The released API, as a program that knows only its documentation uses it, on a real server.

Other programs rely on every route, field and status here. Add to them; change none.
"""

import csv
import io
from itertools import combinations

import httpx
import pytest

from tests.servers import eventually

pytestmark = pytest.mark.deployment

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
FOUR = ["Rami", "Lina", "Omar", "Dana"]
HAND = {"side": "a", "bid": 8, "tricks": 6}
WIN = {"totals": {"a": 44, "b": 20}}
RESULTS = (
    "date,a1,a2,b1,b2,score_a,score_b\n"
    "2024-01-05,Rami,Omar,Lina,Dana,41,-8\n"
    "2024-01-06,Rami,Lina,Omar,Dana,44,20\n"
)


class Program:
    def __init__(self, server, credential=None):
        self.server, self.credential = server, credential

    def using(self, credential):
        return Program(self.server, credential)

    def __call__(self, call, body=None, expect=200, headers=(), **how):
        method, path = call.split(" ", 1)
        bearer = {"Authorization": f"Bearer {self.credential}"} if self.credential else {}
        answer = self.server.http.request(
            method, f"/api/v1/{path}", json=body, headers={**bearer, **dict(headers)}, **how
        )
        assert answer.status_code == expect, answer.text
        if answer.is_error:
            assert " " in answer.json()["detail"]
        return answer.json() if "json" in answer.headers.get("Content-Type", "") else answer.text

    def rows(self, path):
        return eventually(lambda: (table := self(f"GET {path}"))["current"] and table)["rows"]

    def tournament(self, slug, size, **options):
        """Its path, and its entries."""
        options = {"name": "Cup", "game": "tarneeb", "format": "swiss", **options}
        path = "tournaments/{id}/".format(**self(f"POST clubs/{slug}/tournaments/", options, 201))
        teams = [{"name": f"Team {n}", "players": [f"A{n}", f"B{n}"]} for n in range(size)]
        if options["format"] == "mixer":
            teams = [{"players": [f"A{n}"]} for n in range(size)]
        return path, [self(f"POST {path}entries/", team, 201) for team in teams]


def holds(answer, **expected):
    assert {name: answer[name] for name in expected} == expected


@pytest.fixture
def anyone(server):
    return Program(server)


@pytest.fixture(scope="module")
def owner(server):
    (token,) = server.kaboot("token", "contract").stdout.splitlines()
    return Program(server, token)


@pytest.fixture
def slug(owner):
    return owner("POST clubs/", {"name": "نادي الأرز"}, 201)["slug"]


@pytest.fixture
def table(anyone):
    """A new match's path, and its scorer."""
    made = anyone("POST matches/", {"game": "tarneeb", "dealer": 0, "players": FOUR}, 201)
    return f"matches/{made['id']}/", anyone.using(made["key"])


def test_a_match_needs_only_its_game_and_shows_keys_only_to_their_holders(server, anyone):
    made = anyone("POST matches/", {"game": "tarneeb"}, 201)
    path = f"matches/{made['id']}/"
    holds(made, status="playing", winner=None, totals={"a": 0, "b": 0}, hands=[], to_beat=None)
    assert made["rules"]["target"] == 41
    seen = anyone(f"GET {path}")
    assert seen["club"] is None
    assert not {"key", "score_url", "host_key"} & set(seen)
    for url in (made["url"], made["score_url"]):
        assert httpx.get(url, follow_redirects=True, trust_env=False).status_code == 200
    anyone(f"POST {path}hands/", HAND, 401)
    anyone.using("wrong")(f"POST {path}hands/", HAND, 403)
    anyone("GET matches/nothing/", expect=404)
    anyone("GET nothing/", expect=404)
    host = anyone.using(made["host_key"])
    second = host("POST matches/", {"game": "arbaa_turub", "club": made["club"]}, 201)
    assert "host_key" not in second
    assert anyone.using(made["key"])(f"DELETE {path}", expect=204) == ""
    anyone(f"GET {path}", expect=404)
    holds(host(f"POST {path}restore/"), club=made["club"])
    for address in ("/healthz", "/api/v1/schema/", "/api/v1/docs/"):
        assert server.http.get(address).status_code == 200


def test_hands_are_entered_corrected_and_removed(table):
    path, scorer = table
    match = scorer(f"POST {path}hands/", HAND, 201)
    score = {"a": -8, "b": 7}
    holds(match, game="tarneeb", players=FOUR, revision=2, totals=score, next_dealer=1)
    holds(match["hands"][0], number=1, dealer=0, bidder=None, trump=None, auction=[], **HAND)
    holds(
        match["hands"][0], redeal=False, outcome="failed", counted=True, points=score, totals=score
    )
    calls = [{"seat": seat, "bid": bid} for seat, bid in ((2, 7), (3, None), (0, None), (1, None))]
    match = scorer(f"POST {path}hands/", {"auction": calls, "tricks": 9, "trump": "hearts"}, 201)
    holds(match["hands"][1], side="a", bidder=2, bid=7, auction=calls)
    match = scorer(f"POST {path}hands/", {"redeal": True}, 201)
    for hand in match["hands"]:  # what a program has read, it can send back
        assert scorer(f"PUT {path}hands/{hand['number']}/", hand)["hands"] == match["hands"]
    holds(scorer(f"PUT {path}hands/1/", HAND | {"tricks": 13}), totals={"a": 25, "b": 0})
    match = scorer(f"PATCH {path}", {"rules": {"target": 21}})
    holds(match, status="finished", winner="a", next_dealer=None)
    scorer(f"POST {path}hands/", HAND, 409)
    match = scorer(f"DELETE {path}hands/1/")
    assert [hand["number"] for hand in match["hands"]] == [1, 2]
    scorer(f"POST {path}hands/", HAND | {"bid": 6}, 400)
    scorer(f"POST {path}hands/", None, 400, {"Content-Type": JSON}, content="{")
    scorer(f"PUT {path}hands/9/", HAND, 404)
    holds(scorer(f"POST {path}end/"), status="finished", winner="a")
    holds(scorer(f"POST {path}reopen/"), status="playing", winner=None)
    holds(scorer(f"PATCH {path}", {"played_at": "2024-01-05", "friendly": True}), friendly=True)
    holds(scorer(f"GET {path}history/"), next=None)


def test_arbaa_turub_takes_either_sides_count(anyone):
    made = anyone("POST matches/", {"game": "arbaa_turub"}, 201)
    scorer, hands = anyone.using(made["key"]), f"POST matches/{made['id']}/hands/"
    holds(scorer(hands, {"side": "b", "tricks": 16}, 201), to_beat={"side": "a", "tricks": 20})
    holds(scorer(hands, {"side": "a", "tricks": 21}, 201), winner="a", to_beat=None)


def test_every_write_is_safe_to_retry(table):
    path, scorer = table
    writes = [
        (f"POST {path}hands/", HAND, 201),
        (f"PUT {path}hands/1/", HAND | {"tricks": 9}, 200),
        (f"PATCH {path}", {"dealer": 1}, 200),
        (f"POST {path}end/", None, 200),
        (f"POST {path}reopen/", None, 200),
        (f"DELETE {path}hands/1/", None, 200),
        (f"POST {path}result/", WIN, 200),
        (f"DELETE {path}", None, 204),
    ]
    for n, (call, body, status) in enumerate(writes):
        scorer(f"{call}?revision={n}", body, 409)
        scorer(f"{call}?client_id={n:064}&revision={n + 1}", body, status)
    for n, (call, body, _status) in enumerate(writes):
        again = scorer(f"{call}?revision={n + 1}", {**(body or {}), "client_id": f"{n:064}"})
        holds(again, revision=len(writes) + 1)


def test_two_phones_make_one_hand_and_one_result(table):
    path, scorer = table
    for hand, status in ((HAND, 201), (HAND, 200), (HAND | {"tricks": 8}, 409)):
        scorer(f"POST {path}hands/", hand | {"number": 1}, status)
    revision = scorer(f"POST {path}result/", WIN)["revision"]
    holds(scorer(f"POST {path}result/", WIN), revision=revision, winner="a", **WIN)
    scorer(f"POST {path}result/", {"walkover": "b"}, 409)
    correction = {"walkover": "b", "revision": revision}
    holds(scorer(f"POST {path}result/", correction), winner="b")
    holds(scorer(f"POST {path}result/", correction), revision=revision + 1)
    holds(
        scorer(f"POST {path}result/?revision={revision + 1}", {"walkover": "neither"}), winner=None
    )


@pytest.mark.parametrize("kind", ["", JSON, FORM])
def test_an_empty_body_means_no_options(owner, slug, kind):
    path, _entries = owner.tournament(slug, 2, approval=True)
    headers = {"Content-Type": kind} if kind else {}
    holds(owner(f"PATCH {path}", headers=headers), approval=True)
    (pairing,) = owner(f"POST {path}rounds/", None, 201, headers)["pairings"]
    holds(owner(f"POST matches/{pairing['match']}/end/", headers=headers), status="finished")


def test_null_is_as_good_as_leaving_out(owner, slug):
    path, _entries = owner.tournament(slug, 1, third_place=None, confirmation=None, rounds=None)
    owner(f"POST {path}entries/", {"name": None, "players": FOUR[:2]}, 201)
    made = owner(f"POST {path}rounds/", dict.fromkeys(("draft", "pairings", "byes")), 201)
    match = "matches/{match}/".format(**made["pairings"][0])
    owner(f"POST {match}hands/", HAND | dict.fromkeys(("trump", "auction", "redeal")), 201)
    owner(f"POST {match}result/", WIN | {"winner": None, "walkover": None})
    owner(f"POST {match}confirm/", headers={"Content-Type": JSON}, content="null")


def test_streams_send_the_present_and_then_each_change(server, owner, slug):
    path, _entries = owner.tournament(slug, 2)
    match = "matches/{match}/".format(**owner(f"POST {path}rounds/", None, 201)["pairings"][0])
    for stream in (match, f"clubs/{slug}/", path):
        with server.events(f"/live/{stream}") as events:
            first, state = next(events)
            assert state["revision"] == first
            owner(f"POST {match}hands/", HAND, 201)
            assert next(events)[0] > first


def test_a_clubs_players_night_rankings_and_export(anyone, owner, slug):
    club = f"clubs/{slug}/"
    assert slug.isascii()
    assert anyone.rows(f"{club}rankings/?game=tarneeb") == anyone.rows(f"{club}night/") == []
    owner(f"POST {club}players/", {"name": "Rami"}, 201)
    owner(f"POST {club}teams/", {"name": "Cedars", "players": ["Rami", "Omar"]}, 201)
    owner(f"POST {club}teams/", {"players": [1, 2]}, 400)
    holds(anyone(f"GET {club}teams/")["results"][0], name="Cedars", players=["Rami", "Omar"])
    new = {"game": "tarneeb", "club": slug, "players": [" rami", *FOUR[1:]]}
    anyone("POST matches/", new, 401)
    owner("POST matches/{id}/result/".format(**owner("POST matches/", new, 201)), WIN)
    page = anyone(f"GET {club}players/?limit=3")
    assert len(page["results"] + anyone.server.http.get(page["next"]).json()["results"]) == 4
    holds(anyone.rows(f"{club}night/")[0], rank=1, played=1, won=1, difference=24)
    best = anyone.rows(f"{club}rankings/?game=tarneeb")[0]
    holds(best, rank=1, name="Rami", provisional=True, played=1, won=1)
    assert best["rating"] > best["uncertainty"] > 0
    assert 0.5 < anyone(f"GET {club}forecast/?game=tarneeb&a=Rami&a=Omar&b=Lina&b=New")["a"] < 1
    text = anyone(f"GET {club}results.csv?game=tarneeb", headers={"Accept": "text/csv"})
    header, row = csv.reader(io.StringIO(text.removeprefix("\ufeff")))
    assert header == [*RESULTS.split()[0].split(","), "winner", "forecast_a"]
    assert row[1:8] == ["Rami", "Omar", "Lina", "Dana", "44", "20", "a"]
    assert float(row[8]) == 0.5


@pytest.mark.parametrize("kind", ["", "text/csv", JSON, FORM, "multipart/form-data", "as a field"])
def test_an_import_takes_its_file_however_it_is_sent(owner, slug, kind):
    def sent(text):
        if kind == "as a field":
            return {"files": {"file": ("file", text)}}
        return {"content": text, "headers": {"Content-Type": kind} if kind else {}}

    results = f"POST clubs/{slug}/results/import/?game=tarneeb"
    owner(results, expect=400, **sent(RESULTS + "2024-01-07,Rami,Rami,Lina,Dana,41,0"))
    for query, added in (("&dry_run=true", 2), ("", 2), ("", 0)):
        holds(owner(results + query, **sent(RESULTS)), added=added)
    path, _entries = owner.tournament(slug, 0)
    holds(owner(f"POST {path}entries/import/", **sent("team,player 1,player 2\nOaks,A,B")), added=1)


def test_a_private_club_takes_credentials_to_read(anyone, owner):
    made = owner("POST clubs/", {"name": "Pines", "visibility": "private"}, 201)
    assert made["slug"] in made["url"]
    anyone(f"GET clubs/{made['slug']}/night/", expect=404)
    assert owner.rows(f"clubs/{made['slug']}/night/") == []


@pytest.mark.parametrize(
    ("options", "size", "matches"),
    [
        ({"format": "swiss", "rounds": 3, "playoff": 2}, 5, 7),
        ({"format": "round_robin", "legs": 2, "game": "arbaa_turub"}, 3, 6),
        ({"format": "round_robin", "groups": 2, "playoff": 4, "third_place": True}, 6, 10),
        ({"format": "knockout"}, 5, 4),
        ({"format": "double_knockout"}, 4, 6),
        ({"format": "mixer"}, 5, 5),
    ],
)
def test_each_format_plays_to_its_end(anyone, owner, slug, options, size, matches):
    path, entries = owner.tournament(slug, size, **options)
    assert [entry["seed"] for entry in entries] == list(range(1, size + 1))
    holds(anyone(f"GET {path}"), status="open", **options)
    played = []
    while anyone(f"GET {path}")["status"] != "finished":
        made = owner(f"POST {path}rounds/", {}, 201)
        owner(f"POST {path}rounds/", {}, 409)
        holds(anyone(f"GET {path}rounds/{made['number']}/"), pairings=made["pairings"])
        for pairing in made["pairings"]:
            holds(owner(f"POST matches/{pairing['match']}/result/", WIN), confirmed=True)
        played += made["pairings"]
    owner(f"POST {path}rounds/", {}, 409)
    assert len(played) == matches
    assert len(anyone.rows(f"{path}standings/")) == size
    if options["format"] == "mixer":
        partners = sorted(tuple(sorted(each[side])) for each in played for side in "ab")
        assert partners == list(combinations([entry["id"] for entry in entries], 2))


def test_a_round_made_by_hand_is_scored_and_confirmed_from_the_tables(anyone, owner, slug):
    points = {"win": 1, "draw": 0.5, "loss": 0}
    options = {"points": points, "tiebreaks": ["difference"], "confirmation": "opponent"}
    path, entries = owner.tournament(slug, 6, **options)
    holds(owner(f"PATCH {path}", {"venue": "Hall", "starts_at": "2030-01-05T19:00:00Z"}), **options)
    holds(entries[0], name="Team 0", players=["A0", "B0"])
    assert not any("key" in entry for entry in anyone(f"GET {path}entries/")["results"])
    ids, (one, other, third, *_) = (
        [e["id"] for e in entries],
        [anyone.using(e["key"]) for e in entries],
    )
    byes = [
        {"entry": e, "kind": k} for e, k in zip(ids[2:5], ("bye", "bye", "half_bye"), strict=True)
    ]
    round_ = {"pairings": [{"a": ids[0], "b": ids[1]}], "byes": byes}
    owner(f"POST {path}rounds/", round_ | {"draft": True}, 201)
    anyone(f"GET {path}rounds/1/", expect=404)
    made = owner(f"POST {path}rounds/", None, 201)
    holds(made, number=1, byes=[*byes, {"entry": ids[5], "kind": "absent"}])
    holds(made["pairings"][0], table=1, a=ids[0], b=ids[1])
    match = "matches/{match}/".format(**made["pairings"][0])
    third(f"POST {match}result/", WIN, 403)
    one(f"PATCH {match}", {"dealer": 1}, 403)
    one(f"DELETE {match}", expect=403)
    holds(one(f"POST {match}result/", WIN), confirmed=False)
    holds(other(f"POST {match}dispute/"), confirmed=False)
    owner(f"POST {path}rounds/", None, 409)
    holds(other(f"POST {match}confirm/"), confirmed=True)
    rows = anyone.rows(f"{path}standings/")
    holds(rows[0], rank=1, entry=ids[0], name="Team 0", played=1, won=1, drawn=0, lost=0)
    holds(rows[0], tiebreaks={"difference": 24})
    assert [row["points"] for row in rows] == [1, 1, 1, 0.5, 0, 0]
    owner(f"POST {path}entries/{ids[5]}/withdraw/")
    owner(f"DELETE {path}", expect=204)
    anyone(f"GET {path}", expect=404)
