"""What happens on a real night. The rows about two people at once are in test_at_once.py."""

from datetime import timedelta

from django.utils import timezone

from scoring.models import Hand
from tests.tournaments.api.program import ok, refused
from tournaments.models import Round
from tournaments.services import clock


def test_the_next_lowest_gets_the_bye_when_the_bottom_team_has_had_one(cup):
    swiss = cup("swiss", 5).play(1)
    assert swiss.byes() == {5: "bye"}
    ok(swiss.entry(5, "penalties", {"points": 5, "reason": "Late"}), 201)
    *_, next_lowest, bottom = swiss.rows()
    swiss.pair()
    assert (bottom, swiss.byes()) == (5, {next_lowest: "bye"})


def test_a_team_that_leaves_and_comes_back_scores_nothing_for_its_absence(cup):
    swiss = cup("swiss", 6).play(1)
    ok(swiss.entry(1, "withdraw"))
    swiss.play(1)
    ok(swiss.entry(1, "reinstate"))
    swiss.pair()
    assert (1 in swiss.seated(2), 1 in swiss.seated(3)) == (False, True)
    assert (swiss.rows()[1]["points"], swiss.rows()[1]["byes"]) == (2, 0)


def test_a_team_that_joins_in_round_2_is_absent_from_round_1(cup):
    swiss = cup("swiss", 5).play(1)
    late = ok(swiss.post("entries/", {"name": "Cedars", "players": ["Rami", "Omar"]}), 201)
    swiss.pair()
    assert swiss.seated() == {1, 2, 3, 4, 5, 6}
    assert swiss.rows()[6]["points"] == 0
    (line,) = (row for row in swiss.get("crosstable/")["rows"] if row["entry"] == late["id"])
    assert [cell["outcome"] for cell in line["rounds"]] == ["absent", "pending"]


def test_a_team_that_asks_to_miss_a_round_is_paired_in_the_next(cup):
    swiss = cup("swiss", 6)
    ok(swiss.entry(2, "skips", {"round": 1}))
    ok(swiss.entry(3, "skips", {"kind": "half_bye"}))
    swiss.play(1).pair()
    assert swiss.byes(1) == {2: "absent", 3: "half_bye"}
    assert swiss.column("points")[1:3] == [0, 1]
    assert swiss.seated(2) == {1, 2, 3, 4, 5, 6}


def test_a_team_that_never_checks_in_is_not_paired(cup):
    league = cup("round_robin", 5, check_in=True)
    for seed in (1, 2, 4, 5):
        ok(league.card(seed).post(f"{league.path}entries/{league.id(seed)}/check-in/"))
    league.play()
    assert league.get()["current_round"] == 3
    assert league.column("played") == [3, 3, 3, 3]


def test_one_action_gives_the_walkover_and_withdraws_a_team_that_leaves_after_pairing(cup):
    swiss = cup("swiss", 4)
    swiss.pair()
    assert ok(swiss.entry(1, "withdraw"))["status"] == "withdrawn"
    assert (swiss.table(3)["walkover"], swiss.table(3)["state"]) == ("b", "confirmed")
    swiss.play(1).pair()
    assert (swiss.column("points")[:3], swiss.byes()) == ([0, 2, 2], {4: "bye"})
    assert 1 not in swiss.seated()


def test_a_withdrawal_from_a_round_robin_keeps_its_results_and_forfeits_the_rest(cup):
    league = cup("round_robin", 4).play(1)
    ok(league.entry(1, "withdraw"))
    league.play()
    assert [league.table(1, number)["walkover"] is None for number in (1, 2, 3)] == [
        True,
        False,
        False,
    ]
    assert league.column("points") == [2, 6, 4, 0]


def test_when_neither_side_turns_up_both_lose_and_the_next_opponent_advances(cup):
    knockout = cup("knockout", 8)
    knockout.pair()
    ok(knockout.desk.post(knockout.match(1) + "result/", {"walkover": "neither"}))
    knockout.play(1).pair()
    assert (knockout.pairs(), knockout.byes()) == ([(2, 3)], {4: "bye"})
    assert [knockout.rows()[seed]["lost"] for seed in (1, 8)] == [1, 1]
    assert knockout.play().pairs() == [(4, 2)]


def test_a_team_withdrawn_in_the_winners_bracket_is_out_of_the_losers_too(cup):
    double = cup("double_knockout", 4)
    double.pair()
    ok(double.entry(1, "withdraw"))
    double.play()
    later = range(2, double.get()["current_round"] + 1)
    assert not any(1 in double.seated(number) for number in later)
    assert double.column("rank") == [4, 1, 2, 3]


def test_a_loser_who_drops_onto_a_bye_advances_and_holds_no_round_open(cup):
    double = cup("double_knockout", 3).play()
    assert [double.pairs(n) for n in (1, 2, 3, 4)] == [[(2, 3)], [(1, 2)], [(2, 3)], [(1, 2)]]
    assert double.get()["status"] == "finished"


def test_the_next_round_waits_for_an_unconfirmed_or_disputed_result_and_names_the_table(cup):
    swiss = cup("swiss", 4, confirmation="opponent")
    swiss.pair()
    ok(swiss.win(1))
    ok(swiss.win(2, by=swiss.card(2)))
    assert swiss.table(2)["state"] == "unconfirmed"
    assert refused(swiss.post("rounds/"), 409).endswith("Tables: 2.")
    ok(swiss.card(4).post(swiss.match(4) + "dispute/"))
    assert swiss.table(2)["state"] == "disputed"
    assert refused(swiss.post("rounds/"), 409).endswith("Tables: 2.")
    assert swiss.column("points") == [2, 0, 0, 0]
    assert ok(swiss.desk.post(swiss.match(4) + "confirm/"))["confirmed"] is True
    assert swiss.pair()["number"] == 2


def test_the_next_match_takes_the_right_team_when_a_knockout_winner_is_corrected(cup):
    knockout = cup("knockout", 4, third_place=True).play(1)
    knockout.pair()
    final = knockout.match(1)
    ok(knockout.win(4, 1))
    assert knockout.pairs() == [(4, 2), (1, 3)]
    assert ok(knockout.desk.get(final))["players"] == ["North 4", "North 2", "South 4", "South 2"]
    hand = {"side": "a", "bid": 7, "tricks": 7}
    assert knockout.card(1).post(final + "hands/", hand).status_code == 403
    assert knockout.card(4).post(final + "hands/", hand).status_code == 201


def test_a_correction_after_the_next_match_has_hands_needs_agreement_to_void_it(cup):
    knockout = cup("knockout", 4).play(1)
    knockout.pair()
    ok(knockout.hand(1), 201)
    voided = knockout.match(1)
    assert "round 2, table 1 (Team 1 against Team 2)" in refused(knockout.win(4, 1), 409)
    assert (knockout.table(4, 1)["winner"], knockout.pairs()) == ("a", [(1, 2)])

    ok(knockout.win(4, 1, void_later=True))
    assert (knockout.pairs(), knockout.table(4)["state"]) == ([(4, 2)], "ready")
    assert Hand.objects.count() == 1
    assert "hands: 8 to 0" in knockout.history()[1]
    assert "hand_added" in [
        c["action"] for c in ok(knockout.desk.get(voided + "history/"))["results"]
    ]
    assert "no longer part" in refused(knockout.desk.post(voided + "restore/"), 409)


def test_correcting_an_old_swiss_result_changes_the_standings_and_no_round(cup):
    swiss = cup("swiss", 4).play(2)
    before = swiss.round(2)["pairings"]
    assert swiss.column("points") == [4, 2, 2, 0]
    ok(swiss.win(3, 1))
    assert swiss.column("points") == [2, 2, 4, 0]
    assert swiss.round(2)["pairings"] == before


def test_the_final_stays_playable_when_the_third_place_match_ends_first(cup):
    knockout = cup("knockout", 8, third_place=True).play(2)
    knockout.pair()
    ok(knockout.win(4))
    assert knockout.get()["status"] == "playing"
    ok(knockout.win(2))
    assert knockout.get()["status"] == "finished"
    assert knockout.column("rank") == [2, 1, 4, 3, 5, 5, 5, 5]


def test_the_next_tiebreak_decides_a_double_round_robin_split_one_all(cup):
    league = cup("round_robin", 2, legs=2)
    league.pair()
    ok(league.win(1, score=(41, 35)))
    league.pair()
    ok(league.win(2, score=(41, 10)))
    assert league.column("tiebreaks") == [
        {"head_to_head": 1, "difference": -25, "scored": 51},
        {"head_to_head": 1, "difference": 25, "scored": 76},
    ]
    assert (league.column("rank"), league.rows()[1]["decided_by"]) == ([2, 1], "difference")


def test_a_row_opens_to_show_each_rounds_part_in_each_tiebreak(cup):
    swiss = cup("swiss", 4).play()
    opened = swiss.get(f"standings/{swiss.id(3)}/")["rows"]
    parts = {row["tiebreak"]: [(p["value"], p["cut"]) for p in row["parts"]] for row in opened}
    assert parts == {
        "buchholz_cut1": [(6, False), (0, True), (4, False)],
        "buchholz": [(6, False), (0, False), (4, False)],
        "difference": [(-21, False), (21, False), (-21, False)],
    }
    assert {row["tiebreak"]: row["value"] for row in opened} == swiss.rows()[3]["tiebreaks"]


def test_an_unpublished_round_is_not_found(cup, api, club, member):
    swiss = cup("swiss", 4)
    assert swiss.pair(draft=True)["pairings"][0]["match"] is None
    for reader in (api, swiss.card(1), api.using(member(club, "scorer").token)):
        assert reader.get(swiss.path + "rounds/1/").status_code == 404
        assert ok(reader.get(swiss.path + "rounds/"))["results"] == []
    assert ok(swiss.card(1).get(swiss.path + "card/"))["pairing"] is None
    assert not club.matches.exists()


def test_matches_queue_when_there_are_fewer_tables(cup):
    swiss = cup("swiss", 10, tables=2)

    def states():
        return [(p["table"], p["state"]) for p in swiss.round()["pairings"]]

    swiss.pair()
    assert states() == [(1, "ready"), (2, "ready"), (1, "queued"), (2, "queued"), (1, "queued")]
    assert sorted(seed for pair in swiss.pairs() for seed in pair) == list(range(1, 11))
    ok(swiss.win(1))
    assert states()[2:] == [(1, "ready"), (2, "queued"), (1, "queued")]


def test_a_team_keeps_its_fixed_table(cup):
    league = cup("round_robin", 6)
    ok(league.desk.patch(f"{league.path}entries/{league.id(5)}/", {"fixed_table": 2}))
    league.play()
    assert [league.table(5, number)["table"] for number in range(1, 6)] == [2] * 5


def test_at_zero_tables_finish_the_hand_in_play_and_the_leader_wins(cup):
    swiss = cup("swiss", 4, round_minutes=30)
    swiss.pair()
    ok(swiss.hand(1), 201)
    ok(swiss.hand(1, redeal=True), 201)
    Round.objects.update(clock_ends_at=timezone.now() - timedelta(seconds=1))
    clock.call_time(Round.objects.get().pk)
    assert swiss.table(1)["state"] == "playing"
    match = ok(swiss.hand(1, side="b", bid=7, tricks=7), 201)
    assert (match["status"], match["winner"], match["totals"]) == (
        "finished",
        "a",
        {"a": 8, "b": 7},
    )


def test_a_round_paired_too_early_can_be_taken_back_while_it_has_no_scores(cup):
    swiss = cup("swiss", 4)
    swiss.pair()
    ok(swiss.hand(2), 201)
    assert refused(swiss.delete("rounds/1/"), 409).endswith("Tables: 2.")
    match = swiss.match(2)
    ok(swiss.desk.delete(match + "hands/1/"))
    ok(swiss.delete("rounds/1/"), 204)
    assert (swiss.get()["status"], swiss.desk.get(match).status_code) == ("open", 404)
    assert swiss.pair()["number"] == 1
