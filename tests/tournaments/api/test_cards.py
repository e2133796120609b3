"""What a team can do with its key, and what it cannot."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.api.program import ok, refused
from tournaments.models import Tournament

HAND = {"side": "a", "bid": 7, "tricks": 8}


@pytest.fixture
def swiss(cup):
    """Team 1 plays team 3, and team 2 plays team 4."""
    made = cup("swiss", 4, confirmation="opponent")
    made.pair()
    return made


def say(swiss, seed, word):
    return swiss.card(seed).post(f"{swiss.match(seed)}{word}/")


def test_a_result_counts_once_the_other_team_confirms(swiss):
    assert ok(swiss.win(1, by=swiss.card(1)))["confirmed"] is False
    assert ok(say(swiss, 1, "confirm"))["confirmed"] is False
    assert swiss.column("points") == [0, 0, 0, 0]
    assert ok(swiss.card(3).get(swiss.path + "card/"))["should_confirm"]
    assert ok(say(swiss, 3, "confirm"))["confirmed"] is True
    assert swiss.column("points") == [2, 0, 0, 0]
    assert swiss.get("history/")["results"][0]["by"] == "Team 3"


def test_the_team_that_enters_the_last_hand_has_agreed(swiss):
    ok(swiss.desk.patch(swiss.match(1), {"rules": {"max_hands": 2}}))
    ok(swiss.hand(1, by=swiss.card(1)), 201)
    ok(swiss.hand(1, by=swiss.card(3)), 201)
    assert ok(say(swiss, 3, "confirm"))["confirmed"] is False
    assert ok(say(swiss, 1, "confirm"))["confirmed"] is True


def test_both_teams_reporting_the_same_result_confirms_it(swiss):
    ok(swiss.win(1, by=swiss.card(1)))
    assert ok(swiss.win(1, by=swiss.card(1)))["confirmed"] is False
    assert ok(swiss.win(1, by=swiss.card(3)))["confirmed"] is True


def test_a_changed_result_needs_confirming_again_and_ends_the_dispute(swiss):
    seen = ok(swiss.win(1, by=swiss.card(1)))["revision"]
    ok(say(swiss, 3, "dispute"))
    assert ok(swiss.win(3, by=swiss.card(3)))["confirmed"] is False
    assert swiss.table(1)["state"] == "unconfirmed"
    assert swiss.card(1).post(swiss.match(1) + "confirm/", {"revision": seen}).status_code == 409
    assert ok(say(swiss, 1, "confirm"))["confirmed"] is True


def test_a_scorers_result_needs_both_teams(swiss, api, club, member):
    ok(swiss.win(1, by=(scorer := api.using(member(club, "scorer").token))))
    assert scorer.post(swiss.match(1) + "confirm/").status_code == 403
    assert [ok(say(swiss, seed, "confirm"))["confirmed"] for seed in (1, 3)] == [False, True]


def test_only_an_organiser_can_change_a_confirmed_result(swiss):
    assert ok(swiss.win(1))["confirmed"] is True
    for attempt in (
        swiss.win(3, by=swiss.card(3)),
        say(swiss, 3, "reopen"),
        say(swiss, 3, "dispute"),
    ):
        assert "Only an organiser" in refused(attempt, 403)
    assert ok(swiss.win(3))["winner"] == "b"


def test_there_is_nothing_to_confirm_before_a_result_or_outside_a_tournament(swiss, api):
    assert "no result yet" in refused(say(swiss, 1, "confirm"), 409)
    match = ok(api.post("matches/", {"game": "tarneeb"}), 201)
    assert api.using(match["key"]).post(f"matches/{match['id']}/dispute/").status_code == 409


def test_without_confirmation_a_team_can_correct_itself_until_the_next_round_is_out(cup):
    swiss = cup("swiss", 4)
    swiss.pair()
    assert ok(swiss.win(1, by=swiss.card(1)))["confirmed"] is True
    assert ok(swiss.win(3, by=swiss.card(1)))["winner"] == "b"
    assert ok(say(swiss, 1, "dispute"))["confirmed"] is False
    assert ok(say(swiss, 1, "confirm"))["confirmed"] is True
    swiss.play(1).pair()
    assert swiss.win(1, 1, by=swiss.card(1)).status_code == 403


def test_the_last_round_closes_ten_minutes_after_the_tournament_ends(cup):
    final = cup("knockout", 2)
    final.pair()
    ok(final.win(1, by=final.card(1)))
    ok(final.win(2, by=final.card(1)))
    Tournament.objects.update(finished_at=timezone.now() - timedelta(minutes=11))
    assert final.win(1, by=final.card(1)).status_code == 403


def test_a_card_can_never_touch_another_teams_match(swiss, cup):
    ok(swiss.hand(2), 201)
    match, other_event = swiss.match(2), cup("swiss", 4)
    before = ok(swiss.desk.get(match))
    writes = [
        ("POST", "hands/", HAND),
        ("PUT", "hands/1/", HAND | {"tricks": 9}),
        ("DELETE", "hands/1/", None),
        ("PATCH", "", {"friendly": True}),
        ("DELETE", "", None),
        ("POST", "result/", {"walkover": "a"}),
        *(
            ("POST", f"{w}/", None)
            for w in ("end", "reopen", "confirm", "dispute", "rematch", "restore")
        ),
    ]
    for card in (swiss.card(1), other_event.card(2)):
        assert {card.send(how, match + path, body).status_code for how, path, body in writes} == {
            403
        }
        assert "key" not in ok(card.get(match))
    assert ok(swiss.desk.get(match)) == before


def test_a_card_cannot_edit_or_delete_its_own_match_or_learn_its_key(swiss):
    card, match = swiss.card(1), swiss.match(1)
    assert card.patch(match, {"rules": {"target": 31}}).status_code == 403
    assert card.delete(match).status_code == 403
    assert "key" not in ok(card.get(match))
    ok(card.post(match + "hands/", {"side": "a", "bid": 7, "tricks": 7, "client_id": "x"}), 201)
    assert "key" not in ok(card.post(match + "rematch/", {"client_id": "x"}))


def test_a_replaced_key_stops_working(swiss, api):
    old = swiss.card(1)
    new = api.using(ok(swiss.entry(1, "key"))["key"])
    assert (swiss.hand(1, by=old).status_code, swiss.hand(1, by=new).status_code) == (403, 201)


def test_keys_go_only_to_organisers_and_their_holders(swiss, api, club, member):
    def keys(reader):
        return ["key" in entry for entry in ok(reader.get(swiss.path + "entries/"))["results"]]

    assert keys(api) == keys(api.using(member(club, "scorer").token)) == [False] * 4
    assert keys(swiss.card(2)) == [False, True, False, False]
    assert keys(swiss.desk) == [True] * 4


def test_a_card_says_what_to_do_now(swiss):
    swiss.play(1).pair()
    swiss.night.catch_up()
    card = ok(swiss.card(2).get(swiss.path + "card/"))
    assert (card["round"], card["side"], card["may_change"]) == (2, "b", True)
    assert (card["pairing"]["table"], card["pairing"]["names"]["a"]) == (1, "Team 1")
    assert (card["standing"]["rank"], card["standing"]["points"]) == (1, 2)


def test_calling_the_organiser_flags_the_table_until_it_is_answered(swiss):
    ok(swiss.card(4).post(f"{swiss.path}entries/{swiss.id(4)}/call/"))
    assert [table["called"] for table in swiss.round()["pairings"]] == [False, True]
    ok(swiss.delete(f"entries/{swiss.id(2)}/call/"))
    assert not swiss.table(4)["called"]


def test_the_next_round_is_published_when_the_last_result_is_confirmed(swiss):
    ok(swiss.patch(auto_advance=True))
    ok(swiss.win(1))
    ok(swiss.win(2, by=swiss.card(2)))
    assert swiss.get()["current_round"] == 1
    ok(say(swiss, 4, "confirm"))
    assert swiss.pairs(2) == [(1, 2), (3, 4)]
    assert swiss.get("history/")["results"][0]["by"] == "Kaboot"
    ok(swiss.delete("rounds/2/"), 204)
    ok(swiss.win(3))
    assert swiss.get()["current_round"] == 1


def test_a_round_that_cannot_be_paired_by_itself_does_not_lose_the_result(cup):
    swiss = cup("swiss", 4, auto_advance=True)
    swiss.pair()
    for seed in (1, 2, 3):
        ok(swiss.entry(seed, "skips"))
    swiss.night.finish_round()
    assert (swiss.get()["current_round"], swiss.column("points")) == (1, [2, 2, 0, 0])
    assert "Too many entries are away" in refused(swiss.post("rounds/"), 400)
