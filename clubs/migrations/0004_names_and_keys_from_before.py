"""Works out from the histories what is now noted as it happens, and takes back lapsed keys."""

from collections.abc import Iterator

from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from clubs.keys import new_key


def note_earlier_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    merges = apps.get_model("clubs", "MergedPlayer").objects.exclude(name_key="")
    noted = {(pk, name, False) for pk, name in merges.values_list("into", "name_key")}

    entries = apps.get_model("tournaments", "Entry").objects.exclude(name="")
    names = dict(entries.values_list("pk", "name"))
    history = apps.get_model("tournaments", "HistoryLine").objects
    for facts in history.filter(deed="substituted").values_list("facts", flat=True):
        if name := names.get(facts["entries"][0]):
            noted.update((pk, name, True) for pk in facts["left"])

    edits = apps.get_model("scoring", "Change").objects.filter(action="edited")
    for change in edits.filter(before__has_key="players").select_related("match").iterator():
        sides = change.before.get("sides", {})
        for seat, pk in enumerate(change.before["players"]):
            side = "ab"[seat % 2]
            for name in filter(None, (sides.get(side), getattr(change.match, f"name_{side}"))):
                noted.add((pk, name, True))

    players = set(apps.get_model("clubs", "Player").objects.values_list("pk", flat=True))
    earlier = apps.get_model("clubs", "EarlierName")
    earlier.objects.bulk_create(
        earlier(player_id=pk, name=name, is_team=is_team)
        for pk, name, is_team in noted
        if pk in players
    )


def take_back_lapsed_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    store = SessionStore()
    sessions = apps.get_model("sessions", "Session").objects
    for pk, signed in list(sessions.values_list("pk", "session_data")):
        data = store.decode(signed)
        account, keys = data.get("_auth_user_id"), data.get("keys")
        if account and keys and (lapsed := set(_lapsed(apps, account, keys))):
            data["keys"] = [key for key in keys if key not in lapsed]
            sessions.filter(pk=pk).update(session_data=store.encode(data))


def _lapsed(apps: Apps, account: str, keys: list[str]) -> Iterator[str]:
    roles = apps.get_model("clubs", "Membership").objects.filter(account=account)
    matches = apps.get_model("scoring", "Match").objects
    changes = apps.get_model("scoring", "Change").objects.filter(account=account, capacity="member")
    held = matches.filter(key__in=keys, club__host_key="").exclude(club__in=roles.values("club"))
    for match in held:
        first = match
        while earlier := matches.filter(rematch=first).first():
            first = earlier
        # A rematch's key that the table's first key does not account for was had through a role.
        if first.key not in keys or changes.filter(club=match.club_id).exists():
            yield match.key

    history = apps.get_model("tournaments", "HistoryLine").objects
    ran = history.filter(account=account, party="organiser").values("tournament__club")
    runs = roles.exclude(role="scorer").values("club")
    cards = apps.get_model("tournaments", "Entry").objects.filter(tournament__club__host_key="")
    cards = cards.filter(key__in=keys, tournament__club__in=ran).exclude(tournament__club__in=runs)
    yield from cards.values_list("key", flat=True)


def give_groups_a_members_link(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    groups = apps.get_model("clubs", "Club").objects.exclude(host_key="")
    for pk in list(groups.values_list("pk", flat=True)):
        groups.filter(pk=pk).update(member_key=new_key())


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0003_earlier_names_and_the_members_link"),
        ("scoring", "0001_initial"),
        ("sessions", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (note_earlier_names, take_back_lapsed_keys, give_groups_a_members_link)
    ]
