import json
from dataclasses import asdict

from tournaments.tiebreaks import (
    Basis,
    Bye,
    ByeKind,
    Pairing,
    Points,
    Result,
    Round,
    System,
    rank_entries,
)


def beats(a, b, totals=(41, 20)):
    return Pairing((a,), (b,), Result("a", totals))


def walks_over(a, b):
    return Pairing((a,), (b,), Result("a", (41, 0), walkover=True))


def table(size, rounds, system=System.SWISS, **options):
    rows = rank_entries([range(1, size + 1)], rounds, system=system, **options)
    return {row.entry: row for row in rows}


def test_entries_still_level_share_a_rank():
    rounds = [Round((beats(1, 2), beats(3, 4))), Round((beats(1, 3), beats(2, 4)))]
    assert [row.rank for row in table(4, rounds).values()] == [1, 2, 2, 4]


def test_a_swiss_bye_scores_as_a_win_and_a_round_robin_rest_as_nothing():
    rounds = [Round((beats(1, 2),), (Bye(3),))]
    assert table(3, rounds)[3].points == 2
    assert table(3, rounds, System.ROUND_ROBIN)[3].points == 0


def test_an_absence_scores_nothing_and_a_half_bye_a_draw():
    rows = table(4, [Round((beats(1, 2),), (Bye(3, ByeKind.HALF_BYE),))], points=Points(3, 2, 1))
    assert [rows[entry].points for entry in (1, 2, 3, 4)] == [3, 1, 2, 0]


def test_a_walkover_adds_nothing_to_the_difference():
    row = table(2, [Round((walks_over(1, 2),))])[1]
    assert (row.points, row.tiebreaks["difference"].value) == (2, 0)


def test_both_lose_when_neither_turns_up():
    rows = table(2, [Round((Pairing((1,), (2,), Result(None, walkover=True)),))])
    assert [(row.lost, row.points) for row in rows.values()] == [(1, 0), (1, 0)]


def test_an_unconfirmed_match_counts_for_nothing():
    row = table(2, [Round((Pairing((1,), (2,)),))])[1]
    assert (row.played, row.points, row.tiebreaks["buchholz"].parts) == (0, 0, ())


def test_a_penalty_costs_the_entry_and_not_its_opponents():
    rows = table(2, [Round((beats(1, 2),))], penalties={1: 3})
    assert (rows[1].rank, rows[1].points, rows[2].tiebreaks["buchholz"].value) == (2, -1, 2)


def test_a_split_double_round_robin_goes_to_the_next_tiebreak():
    rounds = [Round((beats(1, 2, (41, 40)),)), Round((beats(2, 1, (41, 0)),))]
    rows = table(2, rounds, System.ROUND_ROBIN)
    assert [row.tiebreaks["head_to_head"].value for row in rows.values()] == [1, 1]
    assert (rows[2].rank, rows[2].decided_by) == (1, "difference")


def test_beating_every_rival_places_an_entry_though_the_rivals_never_met():
    rounds = [Round((beats(1, 2),)), Round((beats(1, 3),))]
    rows = table(3, rounds, tiebreaks=["head_to_head"], penalties={1: 4})
    assert [rows[entry].rank for entry in (1, 2, 3)] == [1, 2, 2]
    assert not rows[1].tiebreaks["head_to_head"].mini_tables[0].complete


def test_a_row_shows_each_rounds_part_and_that_the_missed_round_was_cut():
    rounds = [Round((beats(1, 2), beats(3, 4))), Round((walks_over(3, 1), beats(4, 2)))]
    row = table(4, rounds)[1]
    assert [(p.value, p.basis, p.cut) for p in row.tiebreaks["buchholz_cut1"].parts] == [
        (0, Basis.OPPONENT, False),
        (2, Basis.OWN_POINTS, True),
    ]
    assert json.loads(json.dumps(asdict(row)))["tiebreaks"]["buchholz"]["value"] == 2


def test_sitting_out_a_mixer_round_costs_no_place():
    rounds = [
        Round((Pairing((1, 2), (3, 4), Result("a", (41, 20))),), (Bye(5),)),
        Round((Pairing((1, 5), (3, 4), Result("a", (41, 20))),), (Bye(2),)),
    ]
    rows = table(5, rounds, System.MIXER)
    assert [(rows[e].rank, rows[e].points) for e in (1, 2, 5)] == [(1, 4), (1, 2), (1, 2)]


def test_one_win_and_an_early_night_does_not_take_a_mixer():
    def played(a, b, totals):
        return Round((Pairing(a, b, Result("a", totals)),))

    rounds = [played((5, 2), (3, 1), (41, 0)), *[played((1, 2), (3, 4), (41, 39))] * 3]
    rows = table(5, rounds, System.MIXER)
    assert [(rows[e].rank, rows[e].ranking_points) for e in (2, 4, 1, 5)] == [
        (1, 8),
        (4, 0),
        (2, 6),
        (3, 4),
    ]
