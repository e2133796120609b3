"""deploy/Caddyfile, in the real Caddy, with a certificate from Caddy's own local authority."""

import json
import os
import shutil
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.deployment.tables import Table
from tests.servers import PATIENCE, ROOT, Server, eventually, free_port


@contextmanager
def caddy(folder, port, upstream):
    program = shutil.which("caddy") or pytest.skip(
        "This needs caddy (on Debian: apt install caddy)"
    )
    environment = {
        **os.environ,
        **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
        "KABOOT_DOMAIN": f"localhost:{port}",
        "KABOOT_UPSTREAM": f"127.0.0.1:{upstream}",
    }
    adapt = [program, "adapt", "--config", ROOT / "deploy" / "Caddyfile"]
    config = json.loads(subprocess.check_output(adapt, env=environment))
    # Keep it to its one port on this machine, and out of the system's trusted certificates.
    config["admin"] = {"disabled": True}
    config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
    (site,) = config["apps"]["http"]["servers"].values()
    site |= {"listen": [f"127.0.0.1:{port}"], "automatic_https": {"disable_redirects": True}}
    site["routes"][0]["handle"][0]["routes"][0]["handle"][0]["load_balancing"]["try_duration"] = 1
    (folder / "caddy.json").write_text(json.dumps(config))
    with (folder / "caddy.log").open("w") as log:
        run = [program, "run", "--config", folder / "caddy.json"]
        process = subprocess.Popen(run, env=environment, stdout=log, stderr=log)
    try:
        root = folder / "caddy/pki/authorities/local/root.crt"
        eventually(lambda: "obtained successfully" in (folder / "caddy.log").read_text())
        trusting = ssl.create_default_context(cafile=root)
        url = f"https://localhost:{port}"
        with httpx.Client(base_url=url, verify=trusting, timeout=PATIENCE, trust_env=False) as http:
            eventually(lambda: answers(http))
            yield http
    finally:
        process.kill()
        process.wait()


def answers(http):
    with suppress(httpx.TransportError):
        return http.get("/healthz").is_success


def test_a_phone_scores_and_watches_through_caddy_and_no_key_is_logged(tmp_path):
    port = free_port()
    hosted = {
        "KABOOT_PUBLIC_URL": f"https://localhost:{port}",
        "KABOOT_TRUSTED_PROXIES": "127.0.0.1",
    }
    with (
        Server(tmp_path / "kaboot", **hosted) as server,
        caddy(tmp_path, port, server.port) as http,
    ):
        server.http.close()
        server.http = http
        table = Table(server)
        pad = http.get(table.started["score_url"], follow_redirects=True)
        assert (pad.status_code, pad.url.path) == (200, f"/m/{table.id}/score/")

        with http.stream("GET", f"{table.stream}?page=watch") as stream:
            ids = (line for line in stream.iter_lines() if line.startswith("id: "))
            assert next(ids) == "id: 1"
            tapped = http.post(
                f"/m/{table.id}/hands/",
                data={"side": "a", "bid": 8, "tricks": 8, "number": 1},
                headers={"X-CSRFToken": http.cookies["csrftoken"], "Origin": str(http.base_url)},
            )
            assert not tapped.is_error
            assert next(ids) == "id: 2"

        server.stop()
        assert http.get(table.started["score_url"]).status_code == 502
        eventually(lambda: '"status":502' in (tmp_path / "caddy.log").read_text())
        assert table.key not in (tmp_path / "caddy.log").read_text()
