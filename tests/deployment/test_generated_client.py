"""A program that knows Kaboot only from its schema plays a match and saves the results."""

import subprocess
import sys
from importlib import import_module


def test_a_generated_client_plays_a_match(server, tmp_path, monkeypatch):
    schema = tmp_path / "schema.yaml"
    schema.write_bytes(server.http.get("/api/v1/schema/").content)
    (config := tmp_path / "config.yaml").write_text("post_hooks: []")
    generate = [sys.executable, "-m", "openapi_python_client", "generate", "--meta", "none"]
    paths = ["--path", schema, "--config", config, "--output-path", tmp_path / "kaboot_client"]
    subprocess.run([*generate, *paths], check=True, capture_output=True)
    monkeypatch.syspath_prepend(tmp_path)
    library, models = import_module("kaboot_client"), import_module("kaboot_client.models")
    token = server.kaboot("token", "generated").stdout.strip()
    client = library.AuthenticatedClient(server.url, token=token, httpx_args={"trust_env": False})

    def call(operation, *path, **body):
        function = import_module(f"kaboot_client.api.{operation.split('_')[0]}.{operation}").sync
        if not body:
            return function(*path, client=client)
        shape = function.__annotations__["body"]
        (model,) = (
            each for each in getattr(shape, "__args__", [shape]) if hasattr(each, "from_dict")
        )
        return function(*path, client=client, body=model.from_dict(body))

    with client:
        club = call("clubs_create", name="Generated")
        players = ["رامي", "Lina", "Omar", "Dana"]
        match = call("matches_create", game="tarneeb", club=club.slug, players=players)
        refused = call("matches_hands_create", match.id, side="a", bid=6, tricks=9)
        for _ in range(4):
            match = call("matches_hands_create", match.id, side="a", bid=8, tricks=11)
        results = call("clubs_results_csv_retrieve", club.slug)

    assert isinstance(refused, models.Error)
    assert (match.status, match.winner, match.totals.a, len(match.hands)) == (
        "finished",
        "a",
        44,
        4,
    )
    assert "رامي" in results
