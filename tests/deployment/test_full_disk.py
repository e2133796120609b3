import pytest

from tests.deployment.tables import Table

resource = pytest.importorskip("resource", reason="This needs limits on a process's files")


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="This needs Linux's prlimit")
def test_a_full_disk_is_a_clear_503_and_the_hand_can_be_sent_again(laptop):
    table = Table(laptop)
    table.enter()
    laptop.http.get(table.started["score_url"], follow_redirects=True).raise_for_status()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    refused = table.enter(client_id="kept-on-the-phone")
    on_a_page = laptop.http.post(
        f"/m/{table.id}/hands/",
        data={"side": "a", "bid": 8, "tricks": 10, "number": 2},
        headers={"X-CSRFToken": laptop.http.cookies["csrftoken"]},
    )
    new_keyring = laptop.http.get(table.started["score_url"], headers={"Cookie": ""})
    for answer in (refused, on_a_page, new_keyring):
        assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
        assert "disk is full" in answer.text
    assert len(table.match()["hands"]) == 1
    health = laptop.http.get("/healthz")
    assert (health.status_code, health.json()["status"]) == (503, "down")
    assert "disk is full" in health.json()["detail"]

    resource.prlimit(laptop.process.pid, resource.RLIMIT_FSIZE, usual)
    assert table.enter(client_id="kept-on-the-phone").status_code == 201
    assert len(table.match()["hands"]) == 2
    assert laptop.http.get("/healthz").json()["status"] == "ok"
