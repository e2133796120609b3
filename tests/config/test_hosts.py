import socket

import pytest

from config import environment

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "host",
    [
        "localhost:8000",
        "192.168.1.23:8000",
        "172.20.10.2",
        "100.64.0.9",
        "[fe80::1]:8000",
        "Ramis-MacBook.local:8000",
        "laptop.lan",
        socket.gethostname(),
    ],
)
def test_phones_reach_a_laptop_by_address_or_local_name(client, host):
    assert client.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    ["elsewhere.example", "192.168.1.23.example.org", "local.example", "93.184.216.34", "a b"],
)
def test_a_name_that_someone_else_could_own_is_refused_with_the_remedy(client, host):
    page = client.get("/", headers={"Host": host})
    assert page.status_code == 400
    assert "KABOOT_ALLOWED_HOSTS" in page.text
    assert client.get("/api/v1/games/", headers={"Host": host}).json()["detail"]


def test_a_machine_with_a_public_address_answers_to_it(client):
    assert client.get("/", SERVER_NAME="93.184.216.34").status_code == 200


def test_more_names_can_be_allowed(client, settings, monkeypatch):
    monkeypatch.setenv("KABOOT_ALLOWED_HOSTS", "scores.example.org, .club.example")
    settings.LOCAL_HOSTS = environment.local_hosts()
    for host in ("scores.example.org", "hall.club.example"):
        assert client.get("/", headers={"Host": host}).status_code == 200
