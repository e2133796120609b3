"""A match that was behind another goes on waiting for the table that its teams were told."""

from typing import Any

from django.db import migrations


def mark_waiting(apps: Any, schema_editor: Any) -> None:
    pairings = apps.get_model("tournaments", "Pairing").objects
    with_queues = pairings.filter(round__in=pairings.filter(ahead__gt=0).values("round"))
    taken = set()
    for pairing in with_queues.select_related("match").order_by("ahead", "pk"):
        match, place = pairing.match, (pairing.round_id, pairing.table)
        if match is None or (match.status == "playing" and not match.deleted_at):
            if place in taken and not (match and match.hand_count):
                pairing.waits_for = "own"
                pairing.save(update_fields=["waits_for"])
            taken.add(place)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_rulings_fees_and_the_queue")]

    operations = [migrations.RunPython(mark_waiting, migrations.RunPython.noop)]
