import httpx
import pytest

from tests.deployment.tables import Table
from tests.servers import Server, eventually

PUBLIC = "https://kaboot.example.org"


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """It trusts a proxy at 127.0.0.1, where the tests' own client is."""
    environment = {
        "KABOOT_PUBLIC_URL": PUBLIC,
        "KABOOT_TRUSTED_PROXIES": "127.0.0.1",
        "KABOOT_LOG_LEVEL": "info",
        "KABOOT_RATE_LIMITS": "on",
    }
    with Server(tmp_path_factory.mktemp("hosted"), **environment) as running:
        running.http.headers["Host"] = "kaboot.example.org"
        yield running


def guesses(server, username, addresses):
    body = {"username": username, "password": "a guess"}
    return [
        server.http.post("/api/v1/sign-in/", json=body, headers={"X-Forwarded-For": a}).status_code
        for a in addresses
    ]


def test_djangos_deployment_check_is_clean(hosted):
    result = hosted.kaboot("manage", "check", "--deploy")
    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


def test_links_cookies_and_headers_are_for_https(hosted):
    started = Table(hosted).started
    assert started["url"].startswith(f"{PUBLIC}/m/")
    keyed = hosted.http.get(httpx.URL(started["score_url"]).path)
    assert "; Secure" in keyed.headers["Set-Cookie"]
    assert keyed.headers["Strict-Transport-Security"].startswith("max-age=31536000")


def test_plain_http_is_sent_on_to_https(hosted):
    response = hosted.http.get("/rules/tarneeb/", headers={"X-Forwarded-Proto": "http"})
    assert (response.status_code, response.headers["Location"]) == (301, f"{PUBLIC}/rules/tarneeb/")


def test_only_the_public_name_is_answered_but_health_answers_any(hosted):
    by_address = {"Host": "10.0.0.7:8000", "X-Forwarded-Host": "kaboot.example.org"}
    assert hosted.http.get("/", headers=by_address).status_code == 400
    assert hosted.http.get("/healthz", headers=by_address).status_code == 200


def test_a_trusted_proxy_says_who_is_asking_and_only_its_own_word_counts(hosted):
    pretended = [f"198.51.100.{number}, 203.0.113.1" for number in range(11)]
    assert guesses(hosted, "rami", pretended)[-1] == 429
    assert guesses(hosted, "rami", ["203.0.113.2"]) != [429]


def test_anyone_elses_forwarded_headers_are_ignored(tmp_path):
    with Server(tmp_path, KABOOT_RATE_LIMITS="on", KABOOT_TRUSTED_PROXIES="10.0.0.1") as server:
        assert guesses(server, "rami", [f"203.0.113.{n}" for n in range(11)])[-1] == 429
        server.http.headers["X-Forwarded-Proto"] = "https"
        assert Table(server).started["url"].startswith("http://")


def test_the_request_log_holds_no_key(hosted):
    table = Table(hosted)
    host_key = table.started["host_key"]
    hosted.http.get(f"/c/{table.club}/key/{host_key}/")
    hosted.http.get(f"/m/{table.id}/key/{table.key}/")
    eventually(lambda: f"GET /m/{table.id}/key/[hidden]/" in hosted.log.read_text())
    assert table.key not in hosted.log.read_text()
    assert host_key not in hosted.log.read_text()
