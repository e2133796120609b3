"""The pages as a browser without JavaScript uses them."""

import pytest
from django.test import Client

from clubs.models import Club
from scoring.models import Match

HAND = {"side": "a", "bid": 8, "tricks": 9, "number": 1}


@pytest.mark.django_db
def test_one_press_starts_a_match_and_the_home_page_remembers_it(client):
    page = client.post("/new/tarneeb/", {"time_zone": "Asia/Amman"}, follow=True)
    match = Match.objects.get()
    assert page.redirect_chain == [(f"/m/{match.public_id}/score/", 302)]
    assert match.club.time_zone == "Asia/Amman"
    home = client.get("/").text
    assert match.public_id in home
    assert match.club.slug in home
    assert match.public_id not in Client().get("/").text


@pytest.mark.django_db
def test_a_refused_start_keeps_what_was_typed(client):
    page = client.post("/new/tarneeb/", {"seat0": "Rami", "seat1": "rami", "seat2": "Omar"})
    assert page.status_code == 400
    assert "Rami is in two seats" in page.text
    assert 'value="Omar"' in page.text
    assert not Club.objects.exists()


@pytest.mark.django_db
def test_house_rules_are_a_preset_or_typed_in_any_digits(client):
    client.post("/new/tarneeb/", {"rules-preset": "classic_31"})
    own = {"rules-preset": "custom", "rules-after_lower_win": "reset", "rules-max_hands": "١٢"}
    client.post("/new/arbaa_turub/", own)
    classic, custom = Match.objects.order_by("pk")
    assert (classic.rules["target"], custom.rules["max_hands"]) == (31, 12)


def test_a_link_can_fill_the_seats(client, table):
    client.get(f"/c/{table.created['club']}/key/{table.created['host_key']}/")
    page = client.get("/new/tarneeb/", {"club": table.created["club"], "seat1": "Hala"}).text
    assert 'name="seat1" value="Hala"' in page
    assert 'data-sit="Dana"' in page


def test_a_form_sent_twice_enters_one_hand(scorer, table):
    for _ in range(2):
        assert scorer.post(table.page + "hands/", HAND).status_code == 302
    assert table.now["totals"] == {"a": 9, "b": 0}


@pytest.mark.parametrize(("choice", "total"), [("mine", 10), ("both", 19)])
def test_a_disagreement_shows_both_versions(scorer, table, choice, total):
    table.hand("a", 8, 9)
    page = scorer.post(table.page + "hands/", HAND | {"tricks": 10})
    assert page.status_code == 409
    assert "bid 8, took 9" in page.text
    assert "bid 8, took 10" in page.text
    scorer.post(table.page + "hands/", HAND | {"tricks": 10, "choice": choice, "revision": 2})
    assert table.now["totals"]["a"] == total


def test_undo_takes_only_the_hand_that_the_scorer_saw(scorer, table):
    table.hand("a", 8, 9)
    table.hand("b", 7, 7)
    assert scorer.post(table.page + "undo/", HAND).status_code == 409
    for _ in range(2):
        scorer.post(table.page + "undo/", {"side": "b", "bid": 7, "tricks": 7, "number": 2})
    assert table.now["totals"] == {"a": 9, "b": 0}


def test_a_correction_is_struck_through_on_the_sheet(scorer, table):
    table.hand("a", 8, 9)
    page = scorer.post(table.page + "hands/1/", HAND | {"tricks": 6, "revision": 2}, follow=True)
    assert "<del>bid 8, took 9</del>" in page.text
    assert "Hand 1 corrected" in scorer.get(table.page + "history/").text


def test_a_correction_made_on_an_old_sheet_is_refused(scorer, table):
    table.hand("a", 8, 9)
    table.hand("b", 7, 7)
    page = scorer.post(table.page + "hands/1/", {"remove": "", "revision": 2})
    assert "Someone else has changed this match" in page.text
    assert len(table.now["hands"]) == 2


def test_an_auction_entered_call_by_call(scorer, table):
    assert "Dana</bdi> to call" in scorer.get(table.page + "score/?calls=7.p").text
    scorer.post(table.page + "hands/", {"calls": "7.p.8.p.p.", "dealer": 0, "tricks": 8})
    (hand,) = table.now["hands"]
    assert (hand["side"], hand["bidder"], hand["bid"], len(hand["auction"])) == ("b", 3, 8, 5)


@pytest.mark.parametrize(
    "action", ["hands/", "hands/1/", "undo/", "edit/", "result/", "end/", "delete/", "rematch/"]
)
def test_a_watch_link_can_never_write(client, table, action):
    table.hand("a", 8, 9)
    for page in ("", "share/", "history/", "score/"):
        assert table.key not in client.get(table.page + page, follow=True).text
    assert client.post(table.page + action, HAND | {"number": 2}).status_code == 403
    assert table.now["revision"] == 2


def test_a_wrong_scoring_link_says_so(client, table):
    page = client.get(table.page + "key/wrong/")
    assert page.status_code == 403
    assert "This scoring link is not right" in page.text


def test_the_share_page_offers_an_address_that_other_phones_can_reach(scorer, table, monkeypatch):
    monkeypatch.setattr("core.web.addresses.local_network_address", lambda: "192.168.1.20")
    page = scorer.get(table.page + "share/", headers={"Host": "localhost:8000"}).text
    assert f"http://192.168.1.20:8000{table.page}key/{table.key}/" in page


def test_scorers_are_carried_on_as_scorers_and_watchers_as_watchers(scorer, table):
    table.win()
    following = table.post("rematch/", {}).json()["id"]
    for browser, page in ((scorer, "score/"), (Client(), "")):
        arrived = browser.get(table.page + "next/", follow=True)
        assert arrived.redirect_chain[-1][0] == f"/m/{following}/{page}"


def test_a_name_is_text_on_every_page(client, new_table):
    table = new_table(players=["<script>x</script>", "%(side)s", "Omar", "Dana"])
    table.win()
    client.get(table.created["score_url"])
    for page in ("", "score/", "history/", "edit/", "hands/1/"):
        text = client.get(table.page + page).text
        assert "&lt;script&gt;x" in text
        assert "<script>x" not in text


def test_arbaa_turub_says_what_is_needed_to_win(client, new_table):
    table = new_table(game="arbaa_turub", sides={"a": "Cedars"})
    table.hand("a", None, 20)
    assert "<bdi>Cedars</bdi> need 21 or more to win" in client.get(table.page).text


def test_the_rules_page_follows_a_matchs_house_rules(client, new_table):
    table = new_table(preset="classic_31")
    assert "+6" not in client.get("/rules/tarneeb/").text
    assert "+6" in client.get("/rules/tarneeb/", {"match": table.id}).text
    assert "We need 21 or more" in client.get("/rules/arbaa_turub/").text


@pytest.mark.django_db
def test_deleting_a_match_asks_first(client):
    client.post("/new/tarneeb/")
    address = f"/m/{Match.objects.get().public_id}/delete/"
    assert "Delete this match?" in client.post(address).text
    assert Match.objects.get().deleted_at is None
    client.post(address, {"sure": 1})
    assert Match.objects.get().deleted_at
