import pytest

from tests.shared_data import shared_json
from tournaments.tiebreaks import Bye, ByeKind, Pairing, Points, Result, Round, System, rank_entries

EXERCISES = {
    "swiss": System.SWISS,
    "swiss_head_to_head": System.SWISS,
    "round_robin": System.ROUND_ROBIN,
}


def ranked(name, tiebreaks):
    exercise = shared_json("tiebreaks.json")[name]
    lines = {int(entry): line for entry, line in exercise["crosstable"].items()}
    rounds = []
    for index in range(len(lines[1])):
        pairings, byes = [], []
        for entry, line in lines.items():
            kind, opponent, points = line[index]
            if opponent is None:
                byes.append(Bye(entry, ByeKind(kind)))
            elif entry < opponent:
                result = Result({1: "a", 0.5: None, 0: "b"}[points], walkover=kind != "played")
                pairings.append(Pairing((entry,), (opponent,), result))
        rounds.append(Round(tuple(pairings), tuple(byes)))
    rows = rank_entries(
        [list(lines)], rounds, system=EXERCISES[name], points=Points(1, 0.5, 0), tiebreaks=tiebreaks
    )
    return exercise, {row.entry: row for row in rows}


@pytest.mark.parametrize("name", EXERCISES)
def test_every_published_value_is_reproduced(name):
    exercise, rows = ranked(name, ["wins", "buchholz", "buchholz_cut1", "sonneborn_berger"])
    for measure, expected in exercise["expected"].items():
        found = {
            entry: row.points if measure == "points" else row.tiebreaks[measure].value
            for entry in expected
            for row in [rows[int(entry)]]
        }
        assert found == expected, measure


@pytest.mark.parametrize("name", EXERCISES)
def test_head_to_head_gives_the_published_tiers(name):
    exercise, rows = ranked(name, ["head_to_head"])
    for tiers in exercise["head_to_head"]:
        level = sorted(entry for tier in tiers for entry in tier)
        ranks = sorted({rows[entry].rank for entry in level})
        assert [[e for e in level if rows[e].rank == rank] for rank in ranks] == tiers
