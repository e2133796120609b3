"""Whole tournaments through the database, with withdrawals, returns and corrections."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from core.errors import Conflict, Invalid
from scoring import services as scoring
from scoring.models import Match
from scoring.protocols import Write
from tests.tournaments.events import DESK, make_night
from tournaments import pairing, selectors, services
from tournaments.api.serializers.rounds import RoundSerializer
from tournaments.selectors.events import load_event
from tournaments.selectors.summaries import round_summaries

NIGHTS = int(os.environ.get("KABOOT_TEST_NIGHTS", "2"))
PLANS = {
    "round robin": ("round_robin", 2, 7, {}),
    "groups": ("round_robin", 6, 10, {"groups": 2, "playoff": 4}),
    "swiss": ("swiss", 2, 14, {}),
    "swiss playoff": ("swiss", 5, 12, {"rounds": 3, "playoff": 4, "third_place": True}),
    "knockout": ("knockout", 2, 40, {"third_place": True}),
    "double knockout": ("double_knockout", 2, 14, {}),
    "mixer": ("mixer", 4, 14, {"rounds": 4}),
}


def decide(night, table, dice):
    write = Write(DESK, revision=Match.objects.get(pk=table.match.pk).revision, void_later=True)
    if dice.random() < 0.1:
        winner = dice.choice(["a", "b", None])
        scoring.report_walkover(match_id=table.match.public_id, winner=winner, write=write)
    else:
        scores = [(41, 20), (7, 44), (41, -9)] + [(30, 30)] * table.match.draw_allowed
        night.finish(table, dice.choice(scores), void_later=True)


def upset(night, dice):
    tournament = night.tournament
    entry = dice.choice(list(tournament.entries.order_by("pk")))
    tables = [t for view in selectors.round_views(tournament, insider=True) for t in view.tables]
    table, run = dice.choice(tables), {"tournament": tournament, "by": DESK}
    match = {"match_id": table.match.public_id, "write": Write(DESK, void_later=True)}
    half_bye = dice.random() < 0.5 and tournament.settings.has_half_byes
    mishaps = [
        lambda: decide(night, table, dice),
        lambda: decide(night, table, dice),
        lambda: scoring.reopen_match(**match),
        lambda: services.withdraw(entry=entry, by=DESK),
        lambda: services.reinstate(entry=entry, by=DESK, void_later=True),
        lambda: services.skip_round(entry=entry, by=DESK, half_bye=half_bye),
        lambda: services.take_back_round(number=tournament.current_round, keep_draft=True, **run),
        lambda: services.add_entry(
            players=[f"Late {dice.random()}" for _ in entry.player_ids], **run
        ),
    ]
    with suppress(Conflict):
        dice.choice(mishaps)()


def check(night):
    tournament = night.tournament
    views, event = selectors.round_views(tournament, insider=True), load_event(tournament)
    assert [view.number for view in views] == list(range(1, tournament.current_round + 1))
    assert (tournament.status == "finished") == pairing.is_finished(event)
    for summary, view in zip(round_summaries(tournament, insider=True), views, strict=True):
        assert RoundSerializer.of(summary)["pairings"] == RoundSerializer.of(view)["pairings"]
    assert not (event.bracket_rounds and pairing.bracket(event).repairs)
    for view in views:
        named = [e.id for t in view.tables for e in t.a + t.b] + [b.entry.id for b in view.byes]
        assert len(named) == len(set(named))
        for table in view.tables:
            seats = table.match.player_ids
            assert seats[0::2] + seats[1::2] == [p for e in table.a + table.b for p in e.player_ids]
    tables = [table for view in views for table in view.tables]
    kept = Match.objects.kept().filter(event=tournament.public_id)
    assert {table.match.pk for table in tables} == set(kept.values_list("pk", flat=True))
    return tables


@pytest.mark.parametrize("number", range(NIGHTS))
@pytest.mark.parametrize("plan", PLANS)
def test_a_night_of_mishaps_still_ends_with_the_table_that_its_results_make(club, plan, number):
    dice = random.Random(f"{plan} {number}")
    kind, fewest, most, options = PLANS[plan]
    room = {"auto_advance": dice.random() < 0.4, "tables": dice.choice([None, 2])}
    night = make_night(club, kind, dice.randint(fewest, most), **options, **room).pair()
    mishaps = 12
    while (tournament := night.tournament).status != "finished":
        waiting = [
            t for v in selectors.round_views(tournament, insider=True) for t in v.waiting_for
        ]
        if tournament.current_round and mishaps and dice.random() < 0.3:
            mishaps -= 1
            upset(night, dice)
            check(night)
        elif waiting:
            decide(night, dice.choice(waiting), dice)
        else:
            try:
                night.pair(draft=dice.random() < 0.3 and not selectors.draft_round(tournament))
            except Invalid:  # too few are left to pair, so everyone is called back
                for entry in tournament.entries.all():
                    services.reinstate(entry=entry, by=DESK, void_later=True)
                    services.cancel_skip(entry=entry, number=tournament.current_round + 1, by=DESK)

    counted = [t for t in check(night) if not (options.get("playoff") and t.pairing.slot)]
    wins = Counter(e.id for t in counted if t.match.winner for e in getattr(t, t.match.winner))
    assert {row.entry.id: row.won for row in night.standings.rows if row.won} == wins
    ranks = [row.rank for row in night.standings.rows]
    assert ranks == sorted(ranks)
