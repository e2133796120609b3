"""However the results change, the stored ratings are what a fresh replay gives."""

from datetime import date, timedelta
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.services.merges import merge_players
from core.db.transactions import writing
from core.jobs import snapshots
from rankings.computed import entries, replays, table, updates
from rankings.computed.turns import Overtaken, Turn
from rankings.models import Career, Ledger, Pending, RatedMatch
from rankings.plugins.matches import RankingsPolicy
from rankings.ratings import state
from rankings.selectors.leaderboards import Leaderboard
from rankings.services.seasons import create_season
from scoring import services
from scoring.protocols import MatchChange, Write
from scoring.selectors.sheets import load_sheet
from tests.rankings.history import (
    DESK,
    FIRST_NIGHT,
    NAMES,
    bring_in,
    deal,
    edit,
    expected_ratings,
    play,
    random_file,
    report,
    start,
)
from tests.tournaments.events import make_night
from tournaments.services import delete_tournament


@pytest.fixture
def shallow(monkeypatch):
    """Only four matches can be undone, and a replay writes five at a time."""
    for module in (entries, updates, table):
        monkeypatch.setattr(module, "UNDO_DEPTH", 4)
    monkeypatch.setattr(replays, "MATCHES_AT_ONCE", 5)
    monkeypatch.setattr(replays, "STEPS_AT_ONCE", 15)


def stored(club, season=None):
    return Leaderboard(club, "tarneeb", season).ratings()


def live_id(club):
    return Leaderboard(club, "tarneeb").ledger.pk


def everything(club):
    """Every figure in every live ledger."""

    def rows(related, *order):
        unwanted = ("id", "ledger_id", "undo", "revision")
        return [
            {name: value for name, value in row.items() if name not in unwanted}
            for row in related.order_by(*order).values()
        ]

    return {
        one.season_id: (
            (one.state, one.match_count, one.newcomer, one.tells_players_apart),
            rows(one.rated, "number"),
            rows(one.players, "player"),
            rows(one.careers, "player"),
            rows(one.teams, "first", "second"),
        )
        for one in Ledger.objects.filter(club=club, stage="live")
    }


def replayed(club, catch_up):
    with writing():
        table.note_club_change(club.pk, replay=True)
    catch_up()
    return everything(club)


def change_something(club, random):
    four, hours = random.sample(NAMES[:5], 4), random.choice([None, None, random.uniform(0, 96)])
    totals = random.choice([(41, random.randint(-9, 40)), (random.randint(-9, 40), 43), (30, 30)])
    kept = list(club.matches.kept().order_by("played_at", "pk"))
    if len(kept) < 6 or random.random() < 0.4:
        return play(club, four, totals, hours=hours)
    match = random.choice(kept[-3:] if random.random() < 0.7 else kept)
    return random.choice(
        [
            lambda: report(match, totals),
            lambda: edit(match, players=four),
            lambda: edit(match, friendly=not match.friendly),
            lambda: edit(match, played_at=FIRST_NIGHT + timedelta(hours=random.uniform(0, 96))),
            lambda: services.delete_match(match_id=match.public_id, write=Write(DESK)),
            lambda: deal(start(club, four), ("a", 13, 13, None, 0), ("a", 7, 13)),
        ]
    )()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_series_of_changes_equals_a_fresh_replay(club, catch_up, shallow, seed):
    random = Random(seed)
    days = {"starts_on": date(2024, 3, 2), "ends_on": date(2024, 3, 4)}
    season = create_season(club=club, name="Spring", by=DESK, **days)
    in_season = {"played_at__date__range": tuple(days.values())}
    for _ in range(3):
        for _ in range(8):
            for _ in range(random.randint(1, 2)):
                change_something(club, random)
            catch_up()
            assert stored(club) == expected_ratings(club)
            assert stored(club, season) == expected_ratings(club, **in_season)
        assert everything(club) == replayed(club, catch_up)
    assert Ledger.objects.count() == 2
    assert not Pending.objects.exists()


def test_a_result_at_the_end_is_an_update_whose_queries_do_not_grow(club, catch_up):
    counts = []
    for size in (20, 400):
        bring_in(club, random_file(size))
        catch_up()
        ledger = live_id(club)
        play(club)
        with CaptureQueriesContext(connection) as queries:
            table.take_in(Turn(club.pk, "tarneeb"))
        counts.append(len(queries))
        assert live_id(club) == ledger
        assert stored(club) == expected_ratings(club)
    assert counts[0] == counts[1]
    assert RatedMatch.objects.exclude(undo=None).count() == entries.UNDO_DEPTH


def test_tables_that_finish_out_of_order_need_no_replay(club, catch_up):
    slow = start(club, NAMES[:4])
    play(club, NAMES[2:6])
    catch_up()
    ledger = live_id(club)
    report(slow, (10, 45))
    catch_up()
    assert live_id(club) == ledger
    assert stored(club) == expected_ratings(club)


def test_correcting_an_old_result_replays(club, catch_up, shallow):
    bring_in(club, random_file(12))
    catch_up()
    ledger = live_id(club)
    report(club.matches.earliest("pk"), (-30, 60))
    catch_up()
    assert live_id(club) != ledger
    assert stored(club) == expected_ratings(club)
    assert Career.objects.count() == len(stored(club))


def test_only_played_matches_of_four_named_players_count(club, catch_up):
    play(club, friendly=True)
    play(club, ["Rami", "Lina", "Omar", None])
    start(club)
    services.report_walkover(match_id=start(club).public_id, winner="a", write=Write(DESK))
    catch_up()
    assert stored(club) == {}


def test_merging_two_players_rates_them_as_one(club, catch_up, player_id):
    play(club, ["Rami", "Lina", "Omar", "Dana"], hours=0)
    play(club, ["Ramy", "Lina", "Omar", "Dana"], hours=1)
    catch_up()
    merge_players(club=club, keep_id=player_id("Rami"), drop_id=player_id("Ramy"), by=DESK)
    assert not Leaderboard(club, "tarneeb").current
    catch_up()
    assert len(stored(club)) == 4
    assert stored(club) == expected_ratings(club)


def test_a_tournament_is_rated_without_a_replay_and_unrated_when_deleted(club, catch_up):
    play(club, hours=0)
    catch_up()
    ledger, night = live_id(club), make_night(club, "knockout", 4).play()
    catch_up()
    assert (live_id(club), len(stored(club))) == (ledger, 12)
    assert stored(club) == expected_ratings(club)
    delete_tournament(tournament=night.tournament, by=DESK)
    catch_up()
    assert len(stored(club)) == 4
    assert everything(club) == replayed(club, catch_up)


def test_a_late_worker_cannot_undo_a_later_one(club, catch_up, monkeypatch):
    match = play(club, hours=0)
    catch_up()
    report(match, (0, 41))
    late, committing = Turn(club.pk, "tarneeb"), Turn.committing

    def after_another_worker():
        report(match, (41, 39))
        catch_up()
        return committing(late)

    monkeypatch.setattr(late, "committing", after_another_worker)
    with pytest.raises(Overtaken):
        table.take_in(late)
    assert stored(club) == expected_ratings(club)


def interrupt_replay(monkeypatch, action):
    """Run `action` once, after a replay has written its first rows."""
    write = replays._write

    def interrupted(*arguments):
        monkeypatch.setattr(replays, "_write", write)
        write(*arguments)
        action()

    monkeypatch.setattr(replays, "_write", interrupted)


def test_a_replay_cut_short_shows_nothing_and_is_cleared_away(club, catch_up, shallow, monkeypatch):
    bring_in(club, random_file(12))
    catch_up()
    before = stored(club)
    report(club.matches.earliest("pk"), (-30, 60))
    interrupt_replay(monkeypatch, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        catch_up()
    assert (stored(club), Leaderboard(club, "tarneeb").current) == (before, False)
    catch_up()
    assert stored(club) == expected_ratings(club) != before
    assert (Ledger.objects.count(), RatedMatch.objects.count()) == (1, 12)


def test_a_change_during_a_replay_leaves_it_stale(club, catch_up, shallow, monkeypatch):
    bring_in(club, random_file(12))
    interrupt_replay(monkeypatch, lambda: report(club.matches.earliest("pk"), (-30, 60)))
    snapshots.refresh(table.RATINGS.read(f"{club.pk}:tarneeb").pk)
    assert not Leaderboard(club, "tarneeb").current
    catch_up()
    assert stored(club) == expected_ratings(club)


def test_two_replays_at_once_leave_one_ledger(club, catch_up, shallow, monkeypatch):
    bring_in(club, random_file(12))
    interrupt_replay(monkeypatch, catch_up)
    catch_up()
    assert stored(club) == expected_ratings(club)
    assert (Ledger.objects.count(), RatedMatch.objects.count()) == (1, 12)


def test_states_stored_by_an_older_method_are_replayed(club, catch_up, monkeypatch):
    play(club)
    catch_up()
    ledger = live_id(club)
    monkeypatch.setattr(state, "METHOD", state.METHOD + 1)
    play(club)
    catch_up()
    assert live_id(club) != ledger
    assert stored(club) == expected_ratings(club)


def test_a_hand_in_mid_match_costs_no_query(club, django_assert_num_queries):
    match = deal(start(club), ("a", 7, 8), ("b", 8, 9))
    sheet, policy = load_sheet(match), RankingsPolicy()
    with django_assert_num_queries(0):
        policy.changed(MatchChange(sheet, "hand_added", Write(DESK), None))
        assert "The race to 41" in "".join(
            policy.fragment(place, sheet, None) for place in ("top", "board", "below")
        )
