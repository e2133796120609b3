import pytest

from scoring.models import Match
from tests.tournaments.api.program import ok, refused
from tournaments.models import Round


def swap(program, number, one, other):
    body = {"one": program.id(one), "other": program.id(other)}
    return program.post(f"rounds/{number}/swap/", body)


def test_a_draft_is_reviewed_swapped_and_published(cup):
    swiss = cup("swiss", 5)
    swiss.pair(draft=True)
    assert swiss.post("rounds/", {"draft": True}).status_code == 409
    ok(swap(swiss, 1, 1, 5))
    published = ok(swiss.post("rounds/1/publish/"))
    assert (swiss.pairs(), swiss.byes()) == ([(5, 3), (2, 4)], {1: "bye"})
    assert ok(swiss.post("rounds/1/publish/"))["pairings"] == published["pairings"]
    assert "Take it back" in refused(swap(swiss, 1, 1, 5), 409)
    ok(swiss.delete("rounds/1/?keep_draft=true"), 204)
    assert swiss.pair()["draft"] is False
    assert swiss.pairs() == [(5, 3), (2, 4)]


def test_swapping_in_a_knockout_draft_redraws_the_bracket(cup):
    knockout = cup("knockout", 6)
    knockout.pair(draft=True)
    ok(swap(knockout, 1, 1, 6))
    knockout.pair()
    assert (knockout.pairs(), knockout.byes()) == ([(4, 5), (3, 1)], {6: "bye", 2: "bye"})
    knockout.play(1).pair()
    assert knockout.pairs() == [(2, 4), (6, 1)]


def test_a_round_by_hand_has_several_byes_and_flags_a_rematch(cup):
    swiss = cup("swiss", 6).play(1)
    byes = [{"entry": swiss.id(2), "kind": "bye"}, {"entry": swiss.id(3), "kind": "half_bye"}]
    assert swiss.pair((4, 1), byes=byes)["pairings"][0]["rematch"] is True
    assert swiss.byes() == {2: "bye", 3: "half_bye", 5: "absent", 6: "absent"}
    assert swiss.column("points") == [2, 4, 3, 0, 0, 0]


def test_a_mixers_sides_are_lists_of_two_and_any_of_its_four_cards_can_score(cup):
    mixer = cup("mixer", 5, game="arbaa_turub", confirmation="opponent")
    sides = {"a": [mixer.id(1), mixer.id(2)], "b": [mixer.id(3), mixer.id(4)]}
    (table,) = mixer.pair(pairings=[sides])["pairings"]
    assert {side: table[side] for side in "ab"} == sides
    match, result = f"matches/{table['match']}/", {"totals": {"a": 3, "b": 1}}
    assert mixer.card(5).post(match + "result/", result).status_code == 403
    ok(mixer.card(2).post(match + "result/", result))
    assert [ok(mixer.card(n).post(match + "confirm/"))["confirmed"] for n in (1, 4)] == [
        False,
        True,
    ]
    assert mixer.column("points") == [2, 2, 0, 0, 0]


@pytest.mark.parametrize(
    ("size", "options", "pairs", "cause"),
    [
        (1, {}, None, "at least 2 entries"),
        (4, {"rounds": 4}, None, "Lower the number of rounds to 3"),
        (4, {}, [(1, 2), (3, 1)], "Team 1 is in this round twice"),
        (4, {}, [(1, 10**30)], "has no entry"),
        (4, {}, [(1, "two")], "A side is an entry's id"),
        (4, {}, [], "at least one match"),
    ],
)
def test_a_round_that_cannot_be_paired_says_what_to_do(cup, size, options, pairs, cause):
    swiss = cup("swiss", size, **options)
    ids = {seed: pk for pk, seed in swiss.seeds().items()}
    by_hand = [{"a": ids.get(a, a), "b": ids.get(b, b)} for a, b in pairs or ()]
    assert cause in refused(
        swiss.post("rounds/", {} if pairs is None else {"pairings": by_hand}), 400
    )
    assert not any(model.objects.exists() for model in (Round, Match))


def test_a_knockout_match_cannot_be_drawn(cup):
    knockout = cup("knockout", 2)
    knockout.pair()
    assert "cannot be drawn" in refused(knockout.win(1, score=(30, 30)), 400)


def test_a_second_press_that_names_its_round_makes_no_other(cup):
    swiss = cup("swiss", 4).play(1)
    assert "The next round is 2, not 1" in refused(swiss.post("rounds/", {"number": 1}), 409)


def test_a_match_can_move_to_another_table(cup):
    swiss = cup("swiss", 4)
    swiss.pair()
    moved = ok(swiss.post("rounds/1/move/", {"entry": swiss.id(1), "table": 2}))
    assert [(p["table"], p["state"]) for p in moved["pairings"]] == [(2, "ready"), (2, "queued")]


def test_a_deleted_match_is_a_missing_result_until_it_is_entered_again(cup):
    swiss = cup("swiss", 4).play(1)
    ok(swiss.desk.delete(swiss.match(1)), 204)
    assert (swiss.table(1)["state"], swiss.column("points")) == ("deleted", [0, 2, 0, 0])
    assert swiss.post("rounds/").status_code == 409
    swiss.night.finish(swiss.night.table_of(1), (5, 41))
    assert swiss.column("points") == [0, 2, 2, 0]


def test_a_quarter_final_reopened_and_finished_again_returns_to_its_semi_final(cup):
    knockout = cup("knockout", 8).play(1)
    knockout.pair()
    ok(knockout.desk.post(knockout.match(1, 1) + "reopen/"))
    assert knockout.pairs() == [(2, 3)]
    ok(knockout.win(8, 1))
    assert (knockout.get()["current_round"], knockout.pairs()) == (2, [(8, 4), (2, 3)])


def test_voiding_reaches_every_later_round_and_the_champion(cup):
    knockout = cup("knockout", 8).play()
    detail = refused(knockout.win(8, 1), 409)
    assert "round 2, table 1" in detail
    assert "round 3, table 1" in detail
    ok(knockout.win(8, 1, void_later=True))
    assert (knockout.get()["status"], knockout.pairs()) == ("playing", [(8, 4), (2, 3)])
    assert knockout.play().column("rank")[:4] == [5, 1, 3, 2]


def test_correcting_only_the_score_of_a_bracket_match_voids_nothing(cup):
    knockout = cup("knockout", 4).play()
    ok(knockout.win(1, 1, score=(44, 2)))
    assert knockout.get()["status"] == "finished"


def test_bringing_back_a_team_that_left_a_bracket_needs_agreement_to_void(cup):
    knockout = cup("knockout", 8).play(1)
    ok(knockout.entry(1, "withdraw"))
    knockout.play()
    assert "round 3" in refused(knockout.entry(1, "reinstate"), 409)
    ok(knockout.entry(1, "reinstate", {"void_later": True}))
    assert knockout.play().rows()[1]["rank"] == 1


def test_the_bracket_says_when_the_seed_decided_the_cut(cup):
    swiss = cup("swiss", 6, rounds=1, playoff=2).play(1)
    bracket, seeds = swiss.get("bracket/"), swiss.seeds()
    assert [seeds[entry] for entry in bracket["level_at_cut"]] == [1, 2, 3]
    assert [(s["name"], seeds[s["a"]], seeds[s["b"]]) for s in bracket["rows"]] == [("Final", 1, 2)]
