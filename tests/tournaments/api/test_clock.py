from tests.tournaments.api.program import ok, refused
from tournaments.models import Round


def shows(response):
    clock = response if isinstance(response, dict) else ok(response)
    return clock["state"], clock["seconds_left"]


def test_the_clock_starts_with_the_round_pauses_and_takes_added_time(cup, later):
    swiss = cup("swiss", 4, round_minutes=30)
    assert shows(swiss.pair()["clock"]) == ("running", 1800)
    later(10)
    assert shows(swiss.post("clock/pause/")) == ("paused", 1200)
    later(60)
    assert shows(swiss.post("clock/add/", {"minutes": 5})) == ("paused", 1500)
    assert shows(swiss.post("clock/start/")) == ("running", 1500)
    later(26)
    assert shows(swiss.get("clock/")) == ("over", 0)
    assert swiss.history()[0] == "Time ran out: Round 1"
    assert shows(swiss.play(1).pair()["clock"]) == ("running", 1800)
    assert shows(swiss.delete("clock/")) == ("off", None)
    assert shows(swiss.play().get("clock/")) == ("off", None)


def test_time_binds_even_if_the_task_that_calls_it_is_late(cup, later):
    swiss = cup("swiss", 4, round_minutes=30)
    swiss.pair()
    ok(swiss.hand(1), 201)
    later(31, sweep=False)
    assert ok(swiss.hand(1), 201)["status"] == "finished"
    later(0)
    later(0)
    assert swiss.history().count("Time ran out: Round 1") == 1
    assert ok(swiss.hand(2), 201)["status"] == "finished"


def test_a_level_knockout_match_plays_one_more_hand_and_a_league_match_is_drawn(cup, later):
    both = [cup(kind, 2, round_minutes=30) for kind in ("knockout", "swiss")]
    for each in both:
        each.pair()
        ok(each.hand(1), 201)
    later(30)
    knockout, swiss = (ok(each.hand(1, side="b", bid=7, tricks=8), 201) for each in both)
    assert (swiss["status"], swiss["winner"], knockout["status"]) == ("finished", None, "playing")
    assert ok(both[0].hand(1), 201)["winner"] == "a"


def test_time_added_after_zero_lets_unfinished_tables_play_on(cup, later):
    swiss = cup("swiss", 4, round_minutes=30)
    swiss.pair()
    later(35)
    ok(swiss.hand(1), 201)
    assert shows(swiss.post("clock/add/", {"minutes": 5})) == ("running", 300)
    assert (swiss.table(1)["state"], ok(swiss.hand(2), 201)["status"]) == ("confirmed", "playing")
    later(5)
    assert ok(swiss.hand(2), 201)["status"] == "finished"


def test_a_match_still_waiting_for_its_table_is_spared(cup, later):
    swiss = cup("swiss", 4, round_minutes=30, tables=1)
    swiss.pair()
    later(30)
    assert [ok(swiss.hand(seed), 201)["status"] for seed in (1, 2, 2)] == [
        "finished",
        "playing",
        "playing",
    ]


def test_the_clock_says_what_it_needs(cup):
    swiss = cup("swiss", 4)
    assert "Publish one first" in refused(swiss.post("clock/start/"), 409)
    swiss.pair()
    assert "how many minutes" in refused(swiss.post("clock/start/"), 400)
    assert "not running" in refused(swiss.post("clock/pause/"), 409)
    assert "Start it first" in refused(swiss.post("clock/add/", {"minutes": 5}), 409)
    assert "1 to 600" in refused(swiss.post("clock/start/", {"minutes": 10**30}), 400)
    assert Round.objects.get().clock_state == "off"
