import hashlib
import json
import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest

from tests.deployment.tables import Table, until
from tests.servers import ROOT, Server, kaboot, migrated_sqlite

PASSWORD = "thirteen tricks"
LATER_MIGRATION = """
from django.db import migrations, models

def shout(apps, schema_editor):
    for club in apps.get_model("clubs", "Club").objects.all():
        club.motto = club.name.upper()
        club.save()

class Migration(migrations.Migration):
    dependencies = [("clubs", "LATEST")]
    operations = [
        migrations.AddField("club", "motto", models.TextField(null=True)),
        migrations.RunPython(shout),
    ]
"""


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    """A laptop that has seen some use, still serving, and a backup of it."""
    with Server(tmp_path_factory.mktemp("laptop"), DATABASE_URL="") as server:
        succeeds(server.kaboot("demo"))
        server.api(
            "POST", "sign-up/", {"username": "rami", "password": PASSWORD}
        ).raise_for_status()
        token = server.kaboot("token", "rami").stdout.strip()
        club = server.api("POST", "clubs/", {"name": "Cedar نادي"}, token).raise_for_status().json()
        players = f"clubs/{club['slug']}/players/"
        kept, twin = (server.api("POST", players, {"name": n}, token).json() for n in "AB")
        server.api("POST", f"{players}{twin['id']}/merge/", {"into": kept["id"]}, token)
        table = Table(server)
        table.enter()
        server.http.get("/sign-in/")
        form = {"username": "rami", "password": PASSWORD}
        server.http.post("/sign-in/", data=form, headers=csrf(server.http))
        server.http.get(table.started["score_url"])
        file = server.folder / "backup.zip"
        succeeds(server.kaboot("backup", file))
        yield SimpleNamespace(server=server, file=file, token=token, table=table)


@pytest.fixture
def later_release(tmp_path):
    """A copy of the source with one more migration."""
    source = tmp_path / "later"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "tests", "node_modules"))
    latest = max(file.stem for file in (source / "clubs/migrations").glob("0*.py"))
    (source / "clubs/migrations/0999_later.py").write_text(
        LATER_MIGRATION.replace("LATEST", latest)
    )
    return source


def csrf(client):
    return {"X-CSRFToken": client.cookies["csrftoken"]}


def succeeds(result):
    assert result.returncode == 0, result.stderr
    return result


def contents(file):
    with ZipFile(file) as zipped:
        return {
            name.removesuffix(".jsonl"): list(map(json.loads, zipped.read(name).splitlines()))
            for name in zipped.namelist()
            if name.endswith(".jsonl")
        }


def ask(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchall()


def test_a_laptops_data_goes_to_postgresql_and_back_whole(night, postgres, tmp_path):
    url, there, back = postgres.new_database(), tmp_path / "there.zip", tmp_path / "back.zip"
    succeeds(kaboot(tmp_path / "server", "restore", night.file, DATABASE_URL=url))
    succeeds(kaboot(tmp_path / "server", "backup", there, DATABASE_URL=url))
    succeeds(kaboot(tmp_path / "home", "restore", there))
    succeeds(kaboot(tmp_path / "home", "backup", back))
    assert contents(night.file) == contents(there) == contents(back)
    for name in ("scoring.hand", "clubs.mergedplayer", "sessions.session"):
        assert contents(back)[name], name

    # The server has a secret key of its own, and the browser has its old cookies.
    with Server(tmp_path / "server", DATABASE_URL=url) as server:
        table = night.table
        assert table.enter(through=server).json()["totals"] == {"a": 16, "b": 0}
        assert server.api("GET", "account/", None, night.token).json()["username"] == "rami"
        assert Table(server).enter().status_code == 201
        server.http.cookies = httpx.Cookies(night.server.http.cookies)
        assert server.http.get("/account/").status_code == 200
        assert server.http.get(f"/m/{table.id}/score/").status_code == 200


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_backup_made_during_play_is_of_one_moment(request, tmp_path, database):
    url = "" if database == "sqlite" else request.getfixturevalue("postgres").migrated_database()
    done = threading.Event()

    def play():
        while not done.is_set():
            assert Table(server).enter().status_code == 201

    with Server(tmp_path, DATABASE_URL=url) as server, ThreadPoolExecutor() as pool:
        players = [pool.submit(play) for _ in range(2)]
        result = server.kaboot("backup", tmp_path / "backup.zip")
        done.set()
        assert [player.result() for player in players] == [None, None]
    succeeds(result)
    saved = {name: len(rows) for name, rows in contents(tmp_path / "backup.zip").items()}
    assert saved["scoring.hand"] > 0
    assert saved["scoring.match"] == saved["clubs.club"] == saved["clubs.player"] / 4
    assert saved["scoring.change"] == saved["scoring.match"] + saved["scoring.hand"]


def test_restore_overwrites_only_when_asked_and_keeps_what_it_replaced(night):
    server, table = night.server, night.table
    table.enter()
    refused = server.kaboot("restore", night.file)
    assert refused.returncode == 1
    assert "--replace" in refused.stderr
    with server.events(table.stream) as events:
        assert len(next(events)[1]["hands"]) == 2
        succeeds(server.kaboot("restore", "--replace", night.file))
        assert until(events, lambda state: len(state["hands"]) == 1)
    (kept,) = (server.folder / "backups").glob("before-restoring-*")
    assert len(contents(kept)["scoring.hand"]) == len(contents(night.file)["scoring.hand"]) + 1


def test_a_corrupt_database_can_be_restored_over(night, tmp_path):
    (tmp_path / "kaboot.sqlite3").write_bytes(b"not a database any more" * 1000)
    succeeds(kaboot(tmp_path, "restore", "--replace", night.file))
    assert ("rami",) in ask(tmp_path / "kaboot.sqlite3", "SELECT username FROM clubs_account")
    (kept,) = (tmp_path / "backups").iterdir()
    assert kept.read_bytes().startswith(b"not a database")


def test_a_backup_whose_rows_do_not_fit_together_changes_nothing(night, tmp_path):
    with ZipFile(night.file) as whole, ZipFile(tmp_path / "holed.zip", "w") as holed:
        manifest = json.loads(whole.read("kaboot-backup.json"))
        manifest["tables"]["clubs.player"]["sha256"] = hashlib.sha256(b"").hexdigest()
        changed = {"kaboot-backup.json": json.dumps(manifest), "clubs.player.jsonl": ""}
        for name in whole.namelist():
            holed.writestr(name, changed.get(name, whole.read(name)))
    (tmp_path / "kaboot.sqlite3").write_bytes(migrated_sqlite())
    succeeds(kaboot(tmp_path, "token", "lina"))
    refused = kaboot(tmp_path, "restore", "--replace", tmp_path / "holed.zip")
    assert "is damaged" in refused.stderr
    assert ask(tmp_path / "kaboot.sqlite3", "SELECT username FROM clubs_account") == [("lina",)]


def test_a_later_release_restores_this_ones_backup_through_its_migrations(
    night, later_release, postgres, tmp_path
):
    url, newer = postgres.migrated_database(), tmp_path / "newer.zip"
    succeeds(kaboot(tmp_path, "restore", night.file, cwd=later_release, DATABASE_URL=url))
    succeeds(kaboot(tmp_path, "backup", newer, cwd=later_release, DATABASE_URL=url))
    before, after = contents(night.file), contents(newer)
    assert "CEDAR نادي" in [club[-1] for club in after["clubs.club"]]
    assert after | {"clubs.club": [club[:-1] for club in after["clubs.club"]]} == before
    assert "made by a newer Kaboot" in kaboot(tmp_path, "restore", newer).stderr


def test_a_backup_made_by_release_0_1_restores_whole(tmp_path):
    """The file is that release's sample club. Never make it again: add a later one beside it."""
    old, new = ROOT / "tests/data/backup-0.1.0.zip", tmp_path / "new.zip"
    succeeds(kaboot(tmp_path, "restore", old))
    succeeds(kaboot(tmp_path, "backup", new))
    before, after = contents(old), contents(new)
    for table in ("clubs.player", "scoring.match", "scoring.hand", "tournaments.pairing"):
        assert len(after[table]) == len(before[table]) > 0
    with Server(tmp_path, DATABASE_URL="") as server:
        best = server.api("GET", "clubs/demo/rankings/?game=tarneeb").json()["rows"][0]
    assert (best["name"], best["played"], best["won"]) == ("بلال شاهين", 60, 52)


def test_sqlite_is_copied_aside_before_an_upgrade_and_only_then(later_release, tmp_path):
    succeeds(kaboot(tmp_path, "token", "rami"))
    upgrade = succeeds(kaboot(tmp_path, "token", "lina", cwd=later_release))
    succeeds(kaboot(tmp_path, "token", "omar", cwd=later_release))
    (copy,) = (tmp_path / "backups").iterdir()
    assert str(copy) in upgrade.stderr
    assert ask(copy, "SELECT username FROM clubs_account") == [("rami",)]
    assert ("0999_later",) not in ask(copy, "SELECT name FROM django_migrations")


def test_a_mistyped_data_folder_is_not_backed_up_as_empty(tmp_path):
    result = kaboot(tmp_path / "mistyped", "backup", tmp_path / "backup.zip")
    assert "There is no Kaboot data" in result.stderr
    assert not (tmp_path / "backup.zip").exists()
