"""What one result costs when every team of a large field has its scoring page open.

python -m benchmarks.card_streams

The baseline loads each card by itself, and draws nothing. Times are processor time, on SQLite.
"""

import os
import sys
import tempfile
import time
from statistics import median

SIZES = (16, 256)
RESULTS = 5


def measure(size: int) -> None:
    from clubs.access import Actor
    from clubs.models import Club
    from scoring import snapshots
    from scoring.policy import Write
    from scoring.rules import Score
    from tournaments import selectors, services
    from tournaments.views.cards.live import LiveCard

    desk = Actor(site_admin=True)
    club = Club.objects.create(slug=f"club-{size}", name="Club")
    tournament = services.create_tournament(
        club=club, by=desk, name="Cup", game="tarneeb", format="swiss", round_minutes=45
    )
    source = "\n".join(f"North {number} & South {number}" for number in range(size))
    services.import_entries(tournament=tournament, source=source, by=desk)
    round_ = services.pair_round(tournament=tournament, by=desk)
    entries = tournament.entries.in_bulk()
    matches = {p.match: p.entry_ids for p in round_.pairings.select_related("match") if p.match}
    cards = [LiveCard(entries[pk], match) for match, ids in matches.items() for pk in ids]
    events = [card.event() for card in cards]
    shared, alone, sent = [], [], []
    for match in list(matches)[:RESULTS]:
        services.enter_result(
            tournament=tournament, match_id=match.public_id, totals=Score(41, 20), write=Write(desk)
        )
        for pk in list(snapshots.stale_snapshots().values_list("pk", flat=True)):
            snapshots.refresh(pk)
        began = time.process_time()
        before, events = events, [card.event() for card in cards]
        shared.append(time.process_time() - began)
        sent.append(sum(old != new for old, new in zip(before, events, strict=True)))
        began = time.process_time()
        for entry in entries.values():
            selectors.card_of(entry)
        alone.append(time.process_time() - began)
    print(
        f"{size} teams: {median(shared) * 1000:.0f} ms, "
        f"{median(shared) / median(alone):.2f} of the baseline; {max(sent)} pages sent an update"
    )


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(KABOOT_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        import django
        from django.core.management import call_command

        django.setup()
        call_command("migrate", verbosity=0)
        for size in SIZES:
            measure(size)
    return 0


if __name__ == "__main__":
    sys.exit(main())
