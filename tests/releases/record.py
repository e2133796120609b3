"""Record a release in the middle of an evening: its database, a backup, and what it answered.

    python -m tests.releases.record CHECKOUT_OF_THE_RELEASE tests/releases/COMMIT.zip

Never make a recording again. Add a later release's beside it.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

from tests import servers

PLAYERS = ["Rami", "لينا", "Omar", "Dana"]
AUCTION = [
    {"seat": 1, "bid": 7},
    {"seat": 2, "bid": 9},
    *({"seat": n, "bid": None} for n in (3, 0, 1)),
]


def play_an_evening(server, command):
    token = command("token", "rami")

    def post(path, body=None, credential=token):
        return server.api("POST", path, body, credential).raise_for_status().json()

    def get(path):
        return server.api("GET", path, None, token).raise_for_status().json()

    club = f"clubs/{post('clubs/', {'name': 'Cedar Club'})['slug']}/"
    details = {"game": "tarneeb", "players": PLAYERS, "club": "cedar-club"}
    for lost in (20, -8, 35):
        post(f"matches/{post('matches/', details)['id']}/result/", {"totals": {"a": 44, "b": lost}})

    tarneeb = post("matches/", details | {"dealer": 0, "preset": "classic_31"})
    for hand in ({"auction": AUCTION, "tricks": 13, "trump": "hearts"}, {"redeal": True}):
        post(f"matches/{tarneeb['id']}/hands/", hand)
    post(f"matches/{tarneeb['id']}/hands/", {"side": "b", "bid": 8, "tricks": 6, "client_id": "x"})
    turub = post("matches/", {"game": "arbaa_turub", "players": PLAYERS}, None)
    post(f"matches/{turub['id']}/hands/", {"side": "b", "tricks": 20}, turub["key"])
    server.http.get(turub["score_url"])  # this phone's cookie is now a way back in

    paths, cups = [f"{club}matches/", f"{club}players/", f"{club}night/"], {}
    for kind in ("swiss", "knockout", "round_robin"):
        cups[kind] = post(f"{club}tournaments/", {"name": kind, "game": "tarneeb", "format": kind})
        cup = f"tournaments/{cups[kind]['id']}/"
        keys = [
            post(f"{cup}entries/", {"players": [f"{kind} {n}", f"partner {n}"]}) for n in "1234"
        ]
        first, second = (table["match"] for table in post(f"{cup}rounds/", {})["pairings"])
        post(f"matches/{first}/result/", {"totals": {"a": 41, "b": 12}})
        post(f"matches/{second}/hands/", {"side": "a", "bid": 7, "tricks": 9})
        cups[kind] = {"path": cup, "in_play": second, "keys": [each["key"] for each in keys]}
        paths += [cup, f"{cup}entries/", f"{cup}rounds/", f"{cup}standings/", f"matches/{second}/"]
    paths += [
        f"matches/{match['id']}/{page}" for match in (tarneeb, turub) for page in ("", "history/")
    ]
    for path in (*paths, f"{club}rankings/?game=tarneeb"):
        servers.eventually(lambda path=path: get(path).get("current", True))
    return {
        "token": token,
        "tarneeb": tarneeb,
        "turub": turub,
        "cups": cups,
        "cookies": dict(server.http.cookies),
        "origin": server.url,
        "answers": {path: get(path) for path in paths},
    }


def record(release, file):
    servers.ROOT = release
    with tempfile.TemporaryDirectory() as name, ZipFile(file, "x", ZIP_LZMA) as recording:
        folder = Path(name)
        with servers.Server(folder, DATABASE_URL="", PYTHONPATH=str(release)) as server:

            def command(*arguments):
                done = servers.kaboot(folder, *arguments, cwd=release, **server.env)
                done.check_returncode()
                return done.stdout.strip()

            recording.writestr("evening.json", json.dumps(play_an_evening(server, command)))
            command("backup", folder / "backup.zip")
        with closing(sqlite3.connect(folder / "kaboot.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for each in ("kaboot.sqlite3", "secret_key", "backup.zip"):
            recording.write(folder / each, each)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve(), sys.argv[2])
