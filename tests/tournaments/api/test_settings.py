import pytest

from scoring.models import Match, Snapshot
from tests.tournaments.api.program import ok, refused
from tournaments.models import Tournament

NEW = {"name": "Thursday Cup", "game": "tarneeb", "format": "swiss"}


def test_a_new_tournament_has_good_defaults_and_the_clubs_rules_and_zone(desk, club):
    club.default_rules, club.time_zone = {"tarneeb": {"target": 61}}, "Asia/Amman"
    club.save()
    body = NEW | {"starts_at": "2027-01-07T19:00", "points": {"win": 1, "draw": 0.5}}
    made = ok(desk.post(f"clubs/{club.slug}/tournaments/", body), 201)
    assert (made["status"], made["confirmation"], made["check_in"]) == ("open", "none", False)
    assert (made["rules"]["target"], made["starts_at"]) == (61, "2027-01-07T16:00:00Z")
    assert made["points"] == {"win": 1, "draw": 0.5, "loss": 0}
    assert made["tiebreaks"] == ["buchholz_cut1", "buchholz", "difference"]
    assert ok(desk.patch(f"tournaments/{made['id']}/", made)) == made
    assert [t["id"] for t in ok(desk.get(f"clubs/{club.slug}/tournaments/"))["results"]] == [
        made["id"]
    ]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": "\u200b"}, "a name"),
        ({"format": "ladder"}, "format"),
        ({"rounds": 0}, "1 to 500"),
        ({"rounds": 10**30}, "1 to 500"),
        ({"legs": 10**30}, "legs is 1 to 10"),
        ({"groups": 2}, "Only a round robin"),
        ({"format": "knockout", "playoff": 4}, "follows a round robin or a Swiss"),
        ({"points": {"win": 0}}, "more than a loss"),
        ({"points": {"win": "nan"}}, "number"),
        ({"points": {"win": 10**400}}, "points.win"),
        ({"tiebreaks": ["wins", "wins"]}, "twice"),
        ({"tiebreaks": ["luck"]}, "luck"),
        ({"rules": {"jokers": True}}, "jokers"),
        ({"venue": "x" * 201}, "Shorten it to 200"),
        ({"starts_at": "0001-01-01T00:00:00+14:00"}, "starts_at"),
        ({"starts_at": "0202-01-01T00:00:00Z"}, "year"),
        ({"tables": 0}, "1 to 1000"),
    ],
)
def test_bad_settings_say_why_and_make_nothing(desk, club, body, cause):
    assert cause in refused(desk.post(f"clubs/{club.slug}/tournaments/", NEW | body), 400)
    assert not Tournament.objects.exists()


def test_a_night_that_runs_late_can_drop_a_round_and_add_it_back(cup):
    swiss = cup("swiss", 8).play(3)
    assert swiss.get()["planned_rounds"] == 4
    assert "Round 3 is already published" in refused(swiss.patch(rounds=2), 409)
    assert ok(swiss.patch(rounds=3))["status"] == "finished"
    assert "Every round" in refused(swiss.post("rounds/"), 409)
    assert ok(swiss.patch(rounds=4))["status"] == "playing"
    assert "Lower the number of rounds to 7" in refused(swiss.patch(rounds=8), 400)


def test_what_the_rounds_have_fixed_cannot_change(cup):
    swiss = cup("swiss", 4, rounds=1, playoff=4, third_place=True)
    assert "Remove the entries" in refused(swiss.patch(format="mixer", playoff=0), 409)
    swiss.play(1)
    for change in ({"format": "round_robin"}, {"game": "arbaa_turub"}):
        assert "fixed by round 1" in refused(swiss.patch(**change), 409)
    swiss.play(1).pair()
    assert "already drawn" in refused(swiss.patch(playoff=2), 409)
    assert "third-place" in refused(swiss.patch(third_place=False), 409)
    assert ok(swiss.patch(venue="Upstairs", format="swiss"))["venue"] == "Upstairs"


def test_new_points_rerank_and_new_rules_hold_from_the_next_round(cup):
    swiss = cup("swiss", 4).play(1)
    ok(swiss.patch(points={"win": 3}, tiebreaks=["wins"], rules={"target": 61}))
    assert (swiss.rows()[1]["points"], swiss.rows()[1]["tiebreaks"]) == (3, {"wins": 1})
    swiss.pair()
    targets = [ok(swiss.desk.get(swiss.match(1, n)))["rules"]["target"] for n in (1, 2)]
    assert targets[0] != targets[1] == 61


def test_deleting_takes_its_matches_and_leaves_the_rest_of_the_club(cup, club):
    doomed, kept = cup("swiss", 4).play(), cup("knockout", 2).play()
    ok(doomed.delete(), 204)
    assert doomed.desk.get(doomed.path).status_code == 404
    assert [match.event for match in Match.objects.all()] == [kept.night.id]
    assert (club.players.count(), Snapshot.objects.filter(kind="standings").count()) == (8, 1)


def test_a_format_is_suggested_from_the_field_and_the_hours(api):
    suggestion = ok(api.get("formats/suggestion/?size=13&hours=4.5"))
    assert suggestion == {
        "format": "swiss",
        "rounds": 4,
        "legs": 1,
        "playoff": 4,
        "total_rounds": 6,
    }
    assert api.get("formats/suggestion/?size=13&hours=inf").status_code == 400


def test_announcements_are_made_and_taken_down(cup, api):
    swiss = cup("swiss", 2)
    made = ok(swiss.post("announcements/", {"text": " Tea is  ready "}), 201)
    assert [a["text"] for a in ok(api.get(swiss.path + "announcements/"))["results"]] == [
        "Tea is ready"
    ]
    ok(swiss.delete(f"announcements/{made['id']}/"), 204)
    assert swiss.get("announcements/")["results"] == []
