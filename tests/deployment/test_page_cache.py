"""Strangers share a public page's answer, and it is never out of date or somebody else's."""

import httpx
import pytest


@pytest.fixture(scope="module")
def token(server):
    return server.kaboot("token", "copies-owner").stdout.strip()


@pytest.fixture
def cup(server, token):
    slug = server.api("POST", "clubs/", {"name": "Copies"}, token).json()["slug"]
    body = {"name": "First Cup", "game": "tarneeb", "format": "swiss"}
    return server.api("POST", f"clubs/{slug}/tournaments/", body, token).json() | {"slug": slug}


@pytest.fixture
def read(server, cup):
    def read(path="", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return httpx.get(f"{server.url}/t/{cup['id']}/{path}", headers=headers, trust_env=False)

    return read


def test_a_copy_is_the_same_answer_for_those_who_ask_alike(read):
    first, second = read(), read()
    assert second.content == first.content
    assert dict(second.headers, date="") == dict(first.headers, date="")
    assert "Content-Security-Policy" in second.headers
    assert 'dir="rtl"' in read(accept_language="ar").text
    assert 'dir="rtl"' in read(cookie="django_language=ar").text
    assert "Content-Encoding" not in read(accept_encoding="identity").headers
    assert [read(if_none_match=first.headers["ETag"]).status_code for _ in "12"] == [304, 304]
    assert read(host="elsewhere.example.org").status_code == 400
    assert read().content == first.content


def test_a_change_shows_in_the_very_next_answer(server, token, cup, read):
    assert all("First Cup" in read().text for _ in range(2))
    server.api("PATCH", f"tournaments/{cup['id']}/", {"name": "Second Cup"}, token)
    assert "Second Cup" in read().text
    server.api("PATCH", f"clubs/{cup['slug']}/", {"visibility": "private"}, token)
    assert read().status_code == 404


def test_a_card_s_holder_is_not_given_the_stranger_s_page(server, token, cup, read):
    team = {"players": ["Rami", "Omar"]}
    key = server.api("POST", f"tournaments/{cup['id']}/entries/", team, token).json()["key"]
    cookie = f"sessionid={read(f'card/{key}/').cookies['sessionid']}"
    for _ in range(2):
        assert "/my-card/" not in read().text
        assert "/my-card/" in read(cookie=cookie).text
