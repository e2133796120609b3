"""Who is here, who is next, and what a group's second night remembers."""

from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.test import Client

from clubs.models import Club, Player
from clubs.services.merges import merge_players
from rankings.models import Attendance
from scoring.models import Match
from tests.markup import flat
from tests.pages import OpenPage
from tests.rankings.history import DESK, FOUR, play
from tests.servers import at_once

FIVE, SIX = [*FOUR, "Sami"], [*FOUR, "Sami", "Nour"]


class Group:
    """A group with no account, and its first match."""

    def __init__(self, api):
        body = {"game": "tarneeb", "players": FOUR, "rules": {"target": 61}}
        self.match = api.post("matches/", body).json()
        self.club = Club.objects.get()
        self.api, self.path = api.using(self.club.member_key), f"clubs/{self.club.slug}/"

    def phone(self):
        phone = Client()
        phone.get(self.club.member_url)
        return phone

    def tick(self, names):
        return self.api.put(self.path + "queue/", {"players": names}).json()

    def finish(self, winner="a"):
        totals = {"a": 20, "b": 20} | {winner: 61}
        self.api.post(f"matches/{self.match['id']}/result/", {"totals": totals})

    def go_on(self, kind, winner="a", **body):
        self.finish(winner)
        answer = self.api.post(f"matches/{self.match['id']}/rematch/", {"kind": kind, **body})
        assert answer.status_code == 201, answer.text
        self.match = answer.json()
        return self.match["players"]

    def here(self):
        return [each["name"] for each in self.api.get(self.path + "queue/").json()["here"]]

    def a_week_passes(self):
        week = timedelta(days=7)
        Match.objects.update(played_at=F("played_at") - week)
        Attendance.objects.update(since=F("since") - week, ticked_at=F("ticked_at") - week)


@pytest.fixture
def group(api):
    return Group(api)


def newest():
    return Match.objects.latest("pk")


def test_with_six_the_losers_give_their_seats_to_those_who_wait(group):
    group.tick(SIX)
    assert group.go_on("losers_out") == ["Rami", "Sami", "Omar", "Nour"]
    assert group.go_on("losers_out", "b") == ["Lina", "Sami", "Dana", "Nour"]


@pytest.mark.parametrize("kind", ["losers_out", "in_turn", "fair"])
def test_with_five_each_sits_out_once_in_five_matches(group, kind):
    group.tick(FIVE)
    tables = [FOUR, *(group.go_on(kind) for _ in range(4))]
    assert sorted(name for seats in tables for name in {*FIVE} - {*seats}) == sorted(FIVE)


def test_one_newcomer_leaves_no_blank_partner_and_needs_no_queue(group):
    seats, sat_out = FOUR, []
    for _ in range(5):
        sat_out += {*FIVE} - {*seats}
        seats = group.go_on("losers_out", newcomers=sat_out[-1:])
        assert None not in seats
    assert sorted(sat_out) == sorted(FIVE)


def test_fair_teams_part_the_two_who_always_win(group, catch_up):
    for hours in range(12):
        play(group.club, hours=hours)
    catch_up()
    seats = group.go_on("fair")
    assert (seats.index("Rami") - seats.index("Omar")) % 2


def test_players_at_another_table_are_not_called(group):
    group.tick([*SIX, "Hala", "Ziad", "Maya"])
    second = group.api.post(group.path + "queue/start/", {}).json()
    assert second["players"] == ["Sami", "Nour", "Hala", "Ziad"]
    assert {*group.go_on("in_turn")} - {*FOUR} == {"Maya"}


def test_whoever_has_left_is_not_called(group):
    group.tick(SIX)
    group.tick([name for name in SIX if name != "Rami"])
    assert "Rami" not in group.go_on("losers_out")


def test_a_tap_with_no_queue_asks_and_starts_nothing(group):
    group.finish()
    phone, page = group.phone(), f"/m/{group.match['id']}/"
    assert phone.post(page + "losers-out/").url == page + "losers-out/"
    assert phone.post(page + "in-turn/").url == f"/c/{group.club.slug}/night/here/"
    assert Match.objects.count() == 1


@pytest.mark.parametrize("action", ["losers-out/", "in-turn/", "fair/"])
def test_the_same_tap_on_two_phones_is_one_match_and_no_question(group, action):
    group.tick(SIX), group.finish()
    page = f"/m/{group.match['id']}/"
    assert [group.phone().post(page + action).url for _ in range(2)] == [page + "next/"] * 2
    assert {"Sami", "Nour"} <= {*newest().player_names()}
    assert Match.objects.count() == 2


def test_a_matchs_key_does_not_seat_a_hidden_player(api, group):
    group.tick(SIX), group.finish()
    Player.objects.filter(name="Sami").update(hidden=True)
    guest = api.using(group.match["key"])
    answer = guest.post(f"matches/{group.match['id']}/rematch/", {"kind": "in_turn"})
    assert answer.status_code == 409
    assert "Sami" not in api.get(group.path + "queue/").text
    assert "Sami" not in Client().get(f"/c/{group.club.slug}/night/").text


def test_two_phones_tick_without_undoing_each_other(group):
    group.tick(SIX)
    page = f"/c/{group.club.slug}/night/here/"
    group.phone().post(page, {"seen": SIX, "players": SIX, "others": "Hala"})
    group.phone().post(page, {"seen": SIX, "players": FIVE})
    assert sorted(group.here()) == sorted([*FIVE, "Hala"])


def test_a_merged_player_keeps_the_place_in_the_queue(group):
    group.tick([*FOUR, "Sammy"])
    keep, drop = Player.objects.create(club=group.club, name="Sami", name_key="sami"), "Sammy"
    drop = Player.objects.get(name=drop)
    merge_players(club=group.club, keep_id=keep.pk, drop_id=drop.pk, by=DESK)
    assert group.here()[0] == "Sami"


def test_next_week_one_tap_starts_the_same_people_and_rules(group):
    group.finish(), group.a_week_passes()
    phone = group.phone()
    assert "Start this match" in phone.get("/").text
    seats = " ".join(map(str, newest().player_ids))
    pads = [phone.post(f"/c/{group.club.slug}/night/start/", {"seats": seats}) for _ in range(2)]
    assert {pad.url for pad in pads} == {f"/m/{newest().public_id}/score/"}
    assert (newest().player_names(), newest().rules["target"]) == (FOUR, 61)
    assert (Club.objects.count(), Match.objects.count()) == (1, 2)


def test_a_page_that_offers_other_players_than_are_next_starts_nothing(group):
    group.finish()
    seats = " ".join(map(str, newest().player_ids))
    group.tick(SIX)
    page = group.phone().post(f"/c/{group.club.slug}/night/start/", {"seats": seats}, follow=True)
    assert "The queue has moved on" in page.text
    assert Match.objects.count() == 1


def test_last_weeks_ticks_call_nobody_to_a_table_seated_by_hand(group):
    group.tick(SIX), group.finish(), group.a_week_passes()
    body = {"game": "tarneeb", "players": FOUR, "club": group.club.slug}
    assert group.api.post("matches/", body).json()["rules"]["target"] == 61
    assert sorted(group.here()) == sorted(FOUR)


def test_a_group_remembers_rules_that_were_changed_during_the_match(group):
    group.api.patch(f"matches/{group.match['id']}/", {"rules": {"target": 31}})
    assert group.api.get(group.path + "queue/").json()["rules"]["target"] == 31


def test_a_clubs_own_rules_are_not_changed_by_one_match(club):
    play(club, totals=(61, 0), rules={"target": 61})
    club.refresh_from_db()
    assert club.default_rules == {}


def test_starting_from_a_rules_page_keeps_the_group(group):
    phone = group.phone()
    OpenPage(phone, "/new/tarneeb/", having="club").save(seat0="Rami")
    assert (Club.objects.count(), newest().rules["target"]) == (1, 61)
    OpenPage(phone, "/new/tarneeb/?club=", having="club").save()
    assert Club.objects.count() == 2


@pytest.mark.parametrize(("answer", "names"), [("1", ["أحمد"]), ("", ["أحمد", "احمد"])])
@pytest.mark.parametrize("field", ["seat0", "others", "first"])
def test_another_spelling_of_a_known_name_is_a_question(group, field, answer, names):
    group.tick(["أحمد"]), group.finish()
    page = {
        "seat0": f"/new/tarneeb/?club={group.club.slug}",
        "others": f"/c/{group.club.slug}/night/here/",
        "first": f"/m/{group.match['id']}/losers-out/",
    }[field]
    phone = group.phone()
    question = phone.post(page, {field: "احمد"})
    assert "has played here before" in flat(question.text)
    OpenPage(phone, page, question, having="same-0").save(**{"same-0": answer})
    assert [p.name for p in Player.objects.exclude(name__in=FOUR).order_by("pk")] == names


def test_two_tables_that_go_on_together_do_not_seat_the_same_player(server):
    first = server.api("POST", "matches/", {"game": "tarneeb", "players": list("ABCD")}).json()
    call, club = partial(server.api, credential=first["host_key"]), first["club"]
    call("PUT", f"clubs/{club}/queue/", {"players": list("ABCDEFGHIJ")}).raise_for_status()
    second = call("POST", "matches/", {"game": "tarneeb", "club": club, "players": list("EFGH")})
    paths = [f"matches/{each['id']}/" for each in (first, second.json())]
    for _round in range(4):
        for path in paths:
            call("POST", path + "result/", {"totals": {"a": 41, "b": 20}}).raise_for_status()
        going_on = [partial(call, "POST", f"{path}rematch/", {"kind": "in_turn"}) for path in paths]
        assert at_once(*going_on) == [201, 201]
        paths = [f"matches/{call('GET', path).json()['rematch']}/" for path in paths]
        assert len({name for path in paths for name in call("GET", path).json()["players"]}) == 8
