"""Taking keys back from the browsers of someone who could only have had them through a role."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from clubs.keys import KEYRING
from clubs.models import Club, Role
from clubs.protocols import roster_policies


def take_back_keys(*, account_id: int, club: Club, had: str, has: str | None) -> None:
    """Forget the keys that the old role shows and the new one does not. Their links still work."""
    store = SessionStore()
    for pk, signed in Session.objects.values_list("pk", "session_data").iterator():
        data = store.decode(signed)
        if data.get(SESSION_KEY) != str(account_id) or not (held := data.get(KEYRING)):
            continue
        if lapsed := _shown_to(club, had, held) - _shown_to(club, has, held):
            data[KEYRING] = [key for key in held if key not in lapsed]
            Session.objects.filter(pk=pk).update(session_data=store.encode(data))


def _shown_to(club: Club, role: str | None, among: list[str]) -> set[str]:
    if role is None:
        return set()
    shown = {key for each in roster_policies() for key in each.keys_shown(club, Role(role), among)}
    return shown if role == Role.SCORER else shown | {club.member_key}
