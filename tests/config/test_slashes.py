from django.test import Client


def test_a_write_without_its_trailing_slash_is_sent_on_as_a_write(db):
    body = {"game": "tarneeb"}
    answer = Client().post("/api/v1/matches", body, content_type="application/json", follow=True)
    assert answer.redirect_chain == [("/api/v1/matches/", 308)]
    assert answer.status_code == 201
    assert Client().get("/api/v1/games").status_code == 301
