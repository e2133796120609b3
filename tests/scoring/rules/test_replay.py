import pytest

from scoring.rules import HandFacts, Result, Run, Score, Terms, replay, rules_for
from tests.scoring.cases import each_match


def tarneeb(*hands, terms=None, **rules):
    facts = [hand if isinstance(hand, HandFacts) else HandFacts(*hand) for hand in hands]
    return replay(rules_for("tarneeb", rules), facts, terms)


def arbaa_turub(*our_tricks, terms=None, **rules):
    hands = [HandFacts("a", tricks=n) if n else HandFacts(redeal=True) for n in our_tricks]
    return replay(rules_for("arbaa_turub", rules), hands, terms)


@each_match
def test_worked_case(case):
    hands = [HandFacts.from_dict(hand) for hand in case["hands"]]
    played = replay(rules_for(case["game"], case["rules"]), hands)
    run = played.to_beat
    assert case["expect"] == {
        "totals": played.totals._asdict(),
        "status": played.status,
        "winner": played.winner,
        "counted_hands": sum(line.counted for line in played.lines),
        "next_dealer": played.next_dealer,
        "to_beat": run and {"side": run.side, "tricks": run.tricks},
    } | ({"seat_totals": list(played.seat_totals)} if played.seat_totals else {})


@pytest.mark.parametrize(
    ("bid", "tricks", "outcome"),
    [
        (8, 8, "made"),
        (8, 13, "kaboot"),
        (13, 13, "made_13"),
        (8, 7, "failed"),
        (13, 12, "failed_13"),
    ],
)
def test_each_result_has_its_name(bid, tricks, outcome):
    assert tarneeb(("a", bid, tricks)).lines[0].outcome == outcome


def test_hands_after_the_win_are_kept_but_not_counted():
    played = tarneeb(("a", 7, 12), ("b", 7, 9), target=11)
    assert [line.counted for line in played.lines] == [True, False]
    assert played.totals == Score(12, 0)


def test_the_rotation_goes_on_from_a_named_dealer():
    played = tarneeb(("a", 7, 7), HandFacts("a", 7, 7, dealer=3), ("a", 7, 7))
    assert [line.dealer for line in played.lines] == [0, 3, 0]


@pytest.mark.parametrize(
    ("rule", "all_passed", "dealer"),
    [
        ("redeal_next_dealer", True, 1),
        ("redeal_next_dealer", False, 0),
        ("redeal_same_dealer", True, 0),
    ],
)
def test_only_four_passes_can_move_a_redeal_on(rule, all_passed, dealer):
    redeal = HandFacts(redeal=True, all_passed=all_passed)
    assert tarneeb(redeal, all_pass=rule).next_dealer == dealer


def test_a_redeal_does_not_count_toward_the_hand_limit():
    assert not tarneeb(("a", 7, 7), HandFacts(redeal=True), max_hands=2).finished


def test_a_redeal_breaks_no_run():
    assert arbaa_turub(20, None).to_beat == Run("a", 20)


def test_level_totals_ended_early_are_a_draw():
    played = tarneeb(("a", 7, 7), ("b", 7, 7), terms=Terms(ended=True))
    assert (played.finished, played.winner) == (True, None)


def test_a_level_knockout_plays_one_more_hand():
    terms = Terms(hand_limit=2, draw_allowed=False)
    assert not tarneeb(("a", 7, 7), ("b", 7, 7), terms=terms).finished
    assert tarneeb(("a", 7, 7), ("b", 7, 7), ("b", 7, 8), terms=terms).winner == "b"


def test_a_reported_result_stands_in_place_of_the_hands():
    played = tarneeb(("a", 7, 7), terms=Terms(reported=Result(Score(20, 44), "b")))
    assert (played.totals, played.winner, played.lines[0].counted) == (Score(20, 44), "b", False)


def test_the_winner_of_arbaa_turub_may_have_won_fewer_hands():
    played = arbaa_turub(10, 12, 14, 19, 20)
    assert (played.totals, played.winner) == (Score(2, 3), "a")
