"""What `round_robin` runs in each checkout's `manage shell`, with only the release's names."""

import gc
import json
from copy import copy
from random import Random
from time import process_time

from django.db.models import F
from django.test import Client
from scoring.snapshots import refresh

from clubs.keys import new_key, new_public_id
from scoring.models import Match, Snapshot
from tournaments.models import Pairing, Round, Tournament


def play_the_other_rounds() -> None:
    """Copies of the first round's rows, with each team meeting each other once."""
    first, random = Round.objects.get(), Random(0)
    tables = list(Pairing.objects.select_related("match").order_by("table"))
    fixed, *circle = [each.a_id for each in tables] + [each.b_id for each in reversed(tables)]
    seats = {each.a_id: (each.match.seat0_id, each.match.seat2_id) for each in tables}
    seats |= {each.b_id: (each.match.seat1_id, each.match.seat3_id) for each in tables}
    for number in range(2, len(circle) + 1):
        circle = circle[-1:] + circle[:-1]
        order = [fixed, *circle]
        (round_,) = Round.objects.bulk_create([_copy(first, number=number)])
        pairings = []
        for table, a, b in zip(tables, order, reversed(order), strict=False):
            total_a, total_b = random.sample([41, random.randint(0, 40)], 2)
            match = _copy(table.match, public_id=new_public_id(), key=new_key())
            match.total_a = match.reported_a = total_a
            match.total_b = match.reported_b = total_b
            match.winner = match.reported_winner = "a" if total_a > total_b else "b"
            (match.seat0_id, match.seat2_id), (match.seat1_id, match.seat3_id) = seats[a], seats[b]
            pairings.append(_copy(table, round=round_, a_id=a, b_id=b, match=match))
        Match.objects.bulk_create(each.match for each in pairings)
        for each in pairings:
            each.match_id = each.match.pk
        Pairing.objects.bulk_create(pairings)
    Tournament.objects.update(current_round=len(circle))


def time_the_reads() -> None:
    tournament, client = Tournament.objects.get(), Client(SERVER_NAME="localhost")
    page, api = f"/t/{tournament.public_id}/", f"/api/v1/tournaments/{tournament.public_id}/"
    standings = Snapshot.objects.filter(kind="standings")
    standings.update(wanted=F("wanted") + 1)
    pk = standings.values_list("pk", flat=True).get()

    def get(path: str) -> None:
        assert client.get(path, headers={"Accept-Encoding": "gzip"}).status_code == 200

    get(f"{page}share/")  # imports the views
    gc.freeze()  # as the server does
    gc.set_threshold(20_000)
    seconds = {}
    for work, do in {
        "the standings task": lambda: refresh(pk),
        "the crosstable": lambda: get(f"{page}crosstable/"),
        "the crosstable again, with a query string": lambda: get(f"{page}crosstable/?from=chat"),
        "rounds/": lambda: get(f"{api}rounds/"),
        "results.xlsx": lambda: get(f"{api}results.xlsx"),
    }.items():
        began = process_time()
        do()
        seconds[work] = process_time() - began
    print(json.dumps(seconds))


def _copy(row, **changes):
    new = copy(row)
    new.pk, new._state.adding = None, True
    for name, value in changes.items():
        setattr(new, name, value)
    return new
