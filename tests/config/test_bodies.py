import pytest

from scoring.models import Match

pytestmark = pytest.mark.django_db


def post(client, body):
    return client.post("/api/v1/matches/", body, "application/json")


def nested(levels):
    return '{"game": "tarneeb", "note": %s}' % ("[" * (levels - 1) + "]" * (levels - 1))


@pytest.mark.parametrize("levels", [21, 100_000])
def test_json_that_is_nested_too_deeply_is_refused(client, levels):
    refused = post(client, nested(levels))
    assert refused.status_code == 400
    assert refused.json()["detail"] == "The JSON is nested too deeply. The limit is 20 levels."


def test_the_deepest_json_allowed_is_read(client):
    assert "nested" not in post(client, nested(20)).text


def test_a_megabyte_of_json_is_the_most(client):
    assert post(client, '{"game": "tarneeb"}'.ljust(2**20)).status_code == 201
    assert post(client, '{"game": "tarneeb"}'.ljust(2**20 + 1)).status_code == 413
    assert Match.objects.count() == 1


def test_a_page_says_so_in_the_readers_language_and_look(client):
    refused = client.post("/new/tarneeb/", CONTENT_LENGTH=str(21 * 2**20))
    assert refused.status_code == 413
    assert "The limit is 20 MB." in refused.text
    assert "<html" in refused.text


def test_too_many_fields_are_named_as_the_cause(client):
    refused = client.get("/api/v1/games/?" + "a=1&" * 5001)
    assert refused.status_code == 400
    assert "The limit is 5000." in refused.json()["detail"]
