"""In 41 the winners may have the lower sum, so nothing may take the winner from the totals."""

import csv
import io

import pytest

from scoring.protocols import Write
from scoring.rules import Score
from tests.markup import flat
from tests.tournaments.desk.organiser import Organiser, words
from tests.tournaments.events import DESK, make_night
from tournaments import services
from tournaments.models import Stage
from tournaments.presenters.public.pairings import scores_of


@pytest.fixture
def night(club):
    return make_night(club, "knockout", 2, game="forty_one", confirmation="opponent").pair()


@pytest.fixture
def desk(client, club, member, night):
    client.force_login(member(club, "organiser"))
    return Organiser(client, night)


def win_with_the_lower_sum(night, table):
    """The side with the best seed."""
    best = min(table.a + table.b, key=lambda entry: entry.seed)
    winner, totals = ("a", Score(42, 70)) if best in table.a else ("b", Score(70, 42))
    match_id = table.match.public_id
    services.enter_result(
        tournament=night.tournament,
        match_id=match_id,
        totals=totals,
        winner=winner,
        write=Write(DESK),
    )


@pytest.mark.parametrize(
    ("format", "options"),
    [
        ("swiss", {"rounds": 2}),
        ("swiss", {"rounds": 1, "playoff": 2}),
        ("round_robin", {}),
        ("knockout", {}),
        ("knockout", {"best_of": 3}),
        ("double_knockout", {}),
        ("mixer", {"rounds": 3}),
    ],
)
def test_every_format_is_won_by_the_side_that_won_its_matches(club, format, options):  # noqa: A002
    night = make_night(club, format, 4, game="forty_one", **options)
    while night.tournament.status != Stage.FINISHED:
        if not (night.round and night.round.waiting_for):
            night.pair()
        for table in night.round.waiting_for:
            win_with_the_lower_sum(night, table)
    assert night.standings.rows[0].entry.seed == 1


def test_the_desk_asks_who_won_and_keeps_the_answer(desk, night):
    assert '<option value="">Who won?</option>' in flat(desk.open().text)
    refused = desk.score(night.tables[0], 42, 70)
    assert "Say who won" in words(refused)
    assert 'name="b" value="70"' in flat(refused.text)

    desk.score(night.tables[0], 70, 42, winner="a")
    assert '<option value="a" selected>' in flat(desk.open().text)
    desk.score(night.tables[0], 42, 70, winner="a")
    assert night.tables[0].match.winner == "a"


def test_a_card_reports_the_winner_and_the_other_is_asked_about_it(client, night):
    (table,) = night.tables
    for entry in (night.entry(1), night.entry(2)):
        client.cookies.clear()
        card = client.get(f"/t/{night.id}/card/{entry.key}/", follow=True)
        if entry.seed == 1:
            report = f"{card.request['PATH_INFO']}{table.match.public_id}/report/"
            sent = {"a": 42, "b": 70, "revision": table.match.revision}
            assert "Who won?" in client.get(report).text
            assert client.post(report, sent).status_code == 400
            client.post(report, sent | {"winner": "a"})
    assert "You lost, 70 to 42" in words(card)


def test_the_export_names_the_winners(api, night):
    win_with_the_lower_sum(night, night.tables[0])
    text = api.get(f"tournaments/{night.id}/results.csv").content.decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["Score A"], row["Score B"], row["Winner"]) == ("42", "70", "Team 1")


def test_only_an_organiser_adds_changes_or_removes_an_adjustment(api, club, member, night):
    path, penalty = f"matches/{night.tables[0].match.public_id}/hands/", {"adjust": [-5, 0, 0, 0]}
    others = [api.using(night.entry(1).key), api.using(member(club, "scorer").token)]
    assert [each.post(path, penalty).status_code for each in others] == [403, 403]
    assert api.using(member(club, "organiser").token).post(path, penalty).status_code == 201
    hand = {"bids": [3, 3, 3, 3], "made": [True] * 4}
    for each in others:
        assert each.delete(f"{path}1/").status_code == 403
        assert each.put(f"{path}1/", hand).status_code == 403
    assert others[0].post(path, hand).json()["seat_totals"] == [-2, 3, 3, 3]
    assert others[0].put(f"{path}2/", penalty).status_code == 403


def test_a_tournament_takes_a_preset_by_name(api, club, member):
    organiser = api.using(member(club, "organiser").token)
    body = {"name": "Cup", "game": "forty_one", "format": "swiss", "preset": "lebanese_400"}
    made = organiser.post(
        f"clubs/{club.slug}/tournaments/", body | {"rules": {"target": 61}}
    ).json()
    assert (made["rules"]["values"], made["rules"]["target"]) == ("lebanese", 61)
    path = f"tournaments/{made['id']}/"
    assert organiser.patch(path, {"preset": "syrian"}).json()["rules"]["values"] == "face"
    assert organiser.patch(path, {"preset": "egyptian"}).status_code == 400


def test_the_room_sees_each_players_total_until_the_match_is_over(api, client, club, member, night):
    client.force_login(member(club, "organiser"))
    organiser, path = (
        api.using(member(club, "organiser").token),
        f"matches/{night.tables[0].match.public_id}/",
    )
    organiser.post(f"{path}hands/", {"adjust": [35, -14, -2, -3]})
    pages = [f"/t/{night.id}/{page}/" for page in ("pairings", "projector", "desk")]
    for page in (*pages, f"/c/{club.slug}/night/"):
        assert "35 · −2" in words(client.get(page)), page
    assert scores_of(night.round, "")["tables"] == [("playing", "", "35 · −2", "−14 · −3")]
    organiser.post(f"{path}end/")
    assert scores_of(night.round, "")["tables"] == [("confirmed", "a", 33, -17)]
