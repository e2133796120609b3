"""What a script on another site may read."""

import pytest

ELSEWHERE = {"Origin": "https://scores.example"}
ALLOWED = "Access-Control-Allow-Origin"

pytestmark = pytest.mark.django_db


def asks_first(client, path, method):
    return client.options(path, headers=ELSEWHERE | {"Access-Control-Request-Method": method})


@pytest.mark.parametrize(("path", "status"), [("clubs/cedar-club/", 200), ("matches/none/", 404)])
def test_any_site_reads_the_api_and_its_refusals_without_cookies(client, club, path, status):
    answer = client.get(f"/api/v1/{path}", headers=ELSEWHERE)
    assert (answer.status_code, answer[ALLOWED]) == (status, "*")
    assert "Access-Control-Allow-Credentials" not in answer


def test_a_members_cookie_does_not_open_a_private_club_in_the_api(client, club, member):
    club.visibility = "private"
    club.save()
    client.force_login(member(club, "owner"))
    assert client.get(club.get_absolute_url()).status_code == 200
    assert client.get("/api/v1/clubs/cedar-club/", headers=ELSEWHERE).status_code == 404


@pytest.mark.parametrize("path", ["/api/v1/clubs/cedar-club/", "/live/clubs/cedar-club/"])
def test_a_script_may_send_a_token_to_read(client, path):
    answer = asks_first(client, path, "GET")
    assert (answer.status_code, answer[ALLOWED]) == (200, "*")
    assert "authorization" in answer["Access-Control-Allow-Headers"]


def test_writes_and_pages_are_closed_to_other_sites(client, club):
    body = {"game": "tarneeb"}
    answers = [
        asks_first(client, "/api/v1/matches/", "POST"),
        client.post("/api/v1/matches/", body, "application/json", headers=ELSEWHERE),
        client.get(club.get_absolute_url(), headers=ELSEWHERE),
    ]
    assert [answer.get(ALLOWED) for answer in answers] == [None] * 3
