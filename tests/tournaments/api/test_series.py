"""A table that plays the best of several matches."""

from datetime import timedelta

from django.utils import timezone

from tests.tournaments.api.program import ok, refused
from tournaments.models import Round
from tournaments.services.clock import call_time


def standing(cup, seed=1, number=None):
    """Wins from side a, the matches so far, and the number of the present one."""
    table = cup.table(seed, number)
    present = table["matches"].index(table["match"]) + 1
    return (table["wins"]["a"], table["wins"]["b"]), len(table["matches"]), present


def correct(cup, match_id, a, b, by=None, **body):
    revision = ok(cup.desk.get(f"matches/{match_id}/"))["revision"]
    body |= {"totals": {"a": a, "b": b}, "revision": revision}
    return (by or cup.desk).post(f"matches/{match_id}/result/", body)


def slip(cup, *scores, number=1, **body):
    table = cup.table(1, number)
    known = [ok(cup.desk.get(f"matches/{pk}/"))["revision"] for pk in table["matches"]]
    lines = [
        {"totals": {"a": a, "b": b}, "revision": known[index] if known[index:] else None}
        for index, (a, b) in enumerate(scores)
    ]
    return cup.post(f"rounds/{number}/tables/{table['table']}/series/", {"results": lines, **body})


def run_out_the_clock():
    rounds = Round.objects.exclude(clock_ends_at=None)
    rounds.update(clock_ends_at=timezone.now() - timedelta(seconds=1))
    call_time(rounds.get().pk)


def test_a_series_is_one_result_whose_totals_add_up(cup):
    league = cup("round_robin", 2, best_of=3)
    league.pair()
    ok(league.win(1))
    ok(league.win(2, score=(45, 10)))
    assert standing(league) == ((1, 1), 3, 3)
    assert (league.column("points"), league.table(1)["winner"]) == ([0, 0], None)
    first, *later = (ok(league.desk.get(f"matches/{pk}/")) for pk in league.table(1)["matches"])
    assert [match["players"] for match in later] == [first["players"]] * 2

    ok(league.win(1, score=(41, 39)))
    assert standing(league) == ((2, 1), 3, 3)
    assert (league.column("points"), league.column("played")) == ([2, 0], [1, 1])
    assert league.rows()[1]["tiebreaks"] == {"head_to_head": 0, "difference": -12, "scored": 92}
    assert league.get()["status"] == "finished"


def test_a_drawn_match_is_played_again(cup):
    final = cup("knockout", 2, best_of=3)
    final.pair()
    for score in [(41, 20), (30, 30), (20, 41)]:
        ok(final.win(1, score=score))
    assert standing(final) == ((1, 1), 4, 4)


def test_the_next_match_waits_for_the_other_team_to_confirm(cup):
    league = cup("round_robin", 2, best_of=3, confirmation="opponent")
    league.pair()
    ok(league.win(1, by=league.card(1)))
    assert standing(league) == ((0, 0), 1, 1)
    first = league.match(1)
    ok(league.card(2).post(first + "confirm/"))
    assert standing(league) == ((1, 0), 2, 2)
    assert "settled" in refused(league.card(2).post(first + "dispute/"), 403)


def test_a_team_can_put_the_last_match_right_until_the_next_has_a_hand(cup):
    league = cup("round_robin", 2, best_of=3)
    league.pair()
    ok(league.win(1, by=league.card(1)))
    first = league.table(1)["matches"][0]
    ok(correct(league, first, 20, 41, by=league.card(1)))
    assert standing(league) == ((0, 1), 2, 2)
    ok(league.hand(1, by=league.card(1)), 201)
    assert "settled" in refused(correct(league, first, 41, 20, by=league.card(1)), 403)


def test_a_correction_reopens_a_series_or_leaves_a_match_uncounted(cup):
    league = cup("round_robin", 2, best_of=3)
    league.pair()
    second = ok(slip(league, (41, 20), (41, 30)))["matches"][1]
    ok(correct(league, second, 30, 41))
    assert (standing(league), league.get()["status"]) == (((1, 1), 3, 3), "playing")
    ok(correct(league, second, 41, 30))
    assert standing(league) == ((2, 0), 2, 2)

    ok(slip(league, (41, 20), (30, 41), (0, 41)))
    ok(correct(league, second, 41, 30))
    assert standing(league) == ((2, 0), 3, 2)
    assert league.rows()[1]["tiebreaks"]["scored"] == 82


def test_a_withdrawal_gives_the_series_and_coming_back_resumes_it(cup):
    final = cup("knockout", 2, best_of=5)
    final.pair()
    ok(slip(final, (41, 20), (41, 20)))
    ok(final.entry(1, "withdraw"))
    assert (final.table(1)["winner"], final.get()["status"]) == ("b", "finished")
    ok(final.entry(1, "reinstate"))
    assert standing(final) == ((2, 0), 3, 3)


def test_at_zero_no_other_match_starts_and_the_difference_parts_level_sides(cup):
    league = cup("round_robin", 2, best_of=3, round_minutes=30)
    league.pair()
    ok(league.win(1))
    run_out_the_clock()
    ok(league.hand(1, side="b", bid=7, tricks=8), 201)
    assert standing(league) == ((1, 1), 2, 2)
    assert (league.table(1)["winner"], league.column("points")) == ("a", [2, 0])


def test_a_knockout_series_level_at_zero_plays_one_more_hand(cup):
    final = cup("knockout", 2, best_of=3, round_minutes=30)
    final.pair()
    ok(final.win(1))
    run_out_the_clock()
    ok(final.win(2))
    ok(final.hand(1, side="b", bid=7, tricks=8), 201)
    assert (standing(final), final.table(1)["winner"]) == (((1, 2), 3, 3), "b")


def test_a_slip_typed_after_zero_counts_whole(cup):
    league = cup("round_robin", 2, best_of=5, round_minutes=30)
    league.pair()
    run_out_the_clock()
    assert ok(slip(league, (41, 20), (20, 41), (5, 12)))["winner"] == "b"


def test_a_slip_with_a_mistake_changes_nothing(cup):
    league = cup("round_robin", 2, best_of=3)
    league.pair()
    assert "Match 2 decided" in refused(slip(league, (41, 20), (41, 20), (20, 41)), 400)
    assert "out of reach" in refused(slip(league, (41, 20), (411, 20)), 400)
    assert standing(league) == ((0, 0), 1, 1)


def test_a_slip_that_keeps_the_winner_leaves_the_next_round_alone(cup):
    knockout = cup("knockout", 4, best_of=3).play(1)
    knockout.pair()
    ok(knockout.win(1))
    ok(slip(knockout, (41, 20), (20, 41), (41, 5)))
    assert standing(knockout, number=2) == ((1, 0), 2, 2)
    other_way = (20, 41), (20, 41)
    assert "Agree to void" in refused(slip(knockout, *other_way), 409)
    ok(slip(knockout, *other_way, void_later=True))
    assert standing(knockout, 4, number=2) == ((0, 0), 1, 1)


def test_each_stage_inherits_from_the_one_before(cup):
    stages = {"playoff": {"best_of": 3}, "final": {"rules": {"target": 61}}}
    event = cup("round_robin", 4, playoff=4, rules={"target": 31}, stages=stages).play()
    assert event.get()["stages"] == stages

    def terms(number):
        table = event.round(number)["pairings"][0]
        return table["best_of"], ok(event.desk.get(f"matches/{table['match']}/"))["rules"]["target"]

    assert [terms(number) for number in (3, 4, 5)] == [(1, 31), (3, 31), (3, 61)]


def test_settings_that_make_no_series_are_refused(cup):
    swiss = cup("swiss", 4)
    assert "1, 3, 5 or 7, not 2" in refused(swiss.patch(best_of=2), 400)
    assert "no “final” stage" in refused(swiss.patch(stages={"final": {"best_of": 3}}), 400)
    assert "not 4" in refused(swiss.patch(playoff=2, stages={"final": {"best_of": 4}}), 400)
    refused(swiss.patch(playoff=2, stages={"final": {"rules": {"target": 1}}}), 400)


def test_a_patch_with_an_old_revision_is_a_conflict(cup):
    swiss = cup("swiss", 4)
    seen = swiss.get()["revision"]
    newer = ok(swiss.patch(venue="Hall", revision=seen))["revision"]
    assert "Someone else" in refused(swiss.patch(venue="Café", revision=seen), 409)
    assert ok(swiss.patch(venue="Café", revision=newer))["venue"] == "Café"


def test_a_table_that_matches_take_turns_at_is_named_with_an_entry(cup):
    swiss = cup("swiss", 4, best_of=3, tables=1)
    swiss.pair()
    lines = {"results": [{"totals": {"a": 41, "b": 20}}] * 2}
    assert "“entry”" in refused(swiss.post("rounds/1/tables/1/series/", lines), 409)
    saved = ok(swiss.post(f"rounds/1/tables/1/series/?entry={swiss.id(2)}", lines))
    assert (saved["a"], saved["winner"], swiss.table(1)["winner"]) == (swiss.id(2), "a", None)
