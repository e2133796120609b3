"""Every row of routes.txt, against everyone, for a public, an unlisted and a private club."""

import html
import logging
import re
from functools import cache
from itertools import product

import pytest
from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Concat

from clubs.models import Visibility
from clubs.services.tokens import issue_token
from tests.access.asking import Answer, Asker
from tests.access.table import PEOPLE, ROWS, STRANGERS, all_routes, people, route_of, stream_of
from tests.access.world import World

pytestmark = pytest.mark.django_db

METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
# The names that say whose route it is, that work for whoever has them, and that name nothing.
PLACES = {"club", "match", "finished", "deleted", "cup", "coming"}
LINKS = {"group", "reset_code", "invitation_key"}
PLAIN_VALUES = {"night", "revision", "sides", "results_file"}
_ESCAPE = re.compile(r"%[0-9a-f]{2}|\\u[0-9a-f]{4}|\\n")


@pytest.fixture(scope="module")
def worlds(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        logging.disable(logging.WARNING)  # of thousands of refusals
        ours, theirs = World("Cedar"), World("Pine")
        others = {"outsider": theirs.credentials["owner"], "host": ours.things["host_key"]}
        accounts = ours.accounts | {"outsider": theirs.accounts["owner"]}
        asker = Asker(ours.credentials | others, accounts)
        # Fill the caches while the club is public and nobody is hidden.
        for row in ROWS:
            if row.method == "GET" and row.who.startswith("readers"):
                asker.ask("anonymous", "GET", *row.filled(ours.things))
        ours.hide_players()
        theirs.make("private")
        # The outsider's home page names their own players, who must not pass for ours.
        theirs.club.players.update(name=Concat("name", Value("son")))
        yield ours, theirs, asker
        logging.disable(logging.NOTSET)
        transaction.set_rollback(True)


def test_the_table_has_every_route(worlds):
    things = worlds[0].things
    assert {route_of(row.filled(things)[0]) for row in ROWS} == all_routes()


def test_the_table_has_every_method(worlds):
    ours, _theirs, asker = worlds
    listed, addresses = {}, {}
    for row in ROWS:
        address, _body = row.filled(ours.things)
        if not address.startswith(("/live/", "/admin/")):
            listed.setdefault(route_of(address), set()).add(row.method)
            addresses[route_of(address)] = address
    missing = [
        f"{method} {route}"
        for route, methods in listed.items()
        for method in sorted(METHODS - methods)
        if asker.ask("owner", method, addresses[route]).status != 405
    ]
    assert not missing, "\n".join(missing)


@pytest.mark.slow
@pytest.mark.parametrize("visibility", Visibility.values)
def test_each_route_serves_only_those_it_is_for(worlds, visibility):
    ours, _theirs, asker = worlds
    things = ours.make(visibility)
    asker.forget_streams()
    secrets = ours.secrets(visibility, things["club"])
    kept_from = {
        who: [word for word, known in secrets.items() if who not in people(known, visibility)]
        for who in PEOPLE
    }
    streams = {stream_of(row.filled(things)[0]) for row in ROWS}
    faults = []
    for row in ROWS:
        address, body = row.filled(things)
        allowed = people(row.who, visibility)
        told = f"{address} {body}"
        if "invitation_key" in row.names:
            told += f" {ours.club.name} {things['club']}"
        # The schema is slow to make, and is made without a look at the database.
        for who in PEOPLE[-1:] if address == "/api/v1/schema/" else PEOPLE:
            answer = asker.ask(who, row.method, address, body, watch=who not in allowed)
            found = [f"reads {word}" for word in _among(kept_from[who], answer, unless=told)]
            found += [f"is given {each}, not in the table" for each in _streams(answer) - streams]
            if answer.refused == (who in allowed) or answer.status in (405, 500):
                found.append(f"gets {answer.status} {answer.location}")
            elif answer.refused and visibility == "private" and _gives_away(row, who, answer):
                found.append(f"learns from a {answer.status} that it exists")
            if answer.changed:
                found.append("changes something")
            faults += [f"{row}: {who} {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_an_owners_read_only_token_gets_no_key_and_changes_nothing(worlds):
    ours, _theirs, _asker = worlds
    things = ours.make("private")
    asker = Asker({"bot": issue_token(account=ours.accounts["owner"], read_only=True)}, {})
    secrets = ours.secrets("private", things["club"])
    keys = [word for word in secrets if len(word) == len(things["match_key"])]
    faults = []
    for row in ROWS:
        address, body = row.filled(things)
        if address.startswith("/api/") and address != "/api/v1/schema/":
            answer = asker.ask("bot", row.method, address, body, watch=True)
            told = f"{address} {body}"
            faults += [f"{row}: reads {key}" for key in _among(keys, answer, unless=told)]
            for_scorers = row.method == "GET" and "scorer" in people(row.who, "private")
            if answer.changed or answer.refused == for_scorers:
                faults.append(f"{row}: gets {answer.status}")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_the_members_link_does_no_more_than_a_scorer_and_is_given_no_other_key(worlds):
    ours, _theirs, _asker = worlds
    things = ours.make("private")
    asker = Asker({"friend": ours.member_key}, {})
    secrets = ours.secrets("private", things["club"]).keys() - {ours.member_key}
    keys = [word for word in secrets if len(word) == len(ours.member_key)]
    faults = []
    for row in ROWS:
        address, body = row.filled(things)
        if address != "/api/v1/schema/":
            answer = asker.ask("friend", row.method, address, body, watch=True)
            told = f"{address} {body}"
            faults += [f"{row}: reads {key}" for key in _among(keys, answer, unless=told)]
            if "scorer" not in people(row.who, "private") and (
                answer.changed or not answer.refused
            ):
                faults.append(f"{row}: gets {answer.status}")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_another_clubs_ids_do_not_work_in_ones_own(worlds):
    ours, theirs, asker = worlds
    faults = []
    for row in ROWS:
        place = PLACES if "cup" in row.names else PLACES | {"table"}
        names = set(row.names) - place - LINKS - PLAIN_VALUES
        for name, who in product(sorted(names), people(row.who, "public")[:1]):
            own = asker.ask(who, row.method, *row.filled(ours.things), watch=True)
            address, body = row.filled(ours.things | {name: theirs.things[name]})
            answer = asker.ask(who, row.method, address, body, watch=True)
            # A form that is refused may be answered with a redirect and a notice.
            in_a_form = f"${name}" not in row.address and not address.startswith("/api/")
            if answer.changed or answer.status not in (400, 403, 404, *[302] * in_a_form):
                faults.append(f"{row}: their ${name} gets {answer.status}")
            elif (own.status, own.changed) == (answer.status, False):
                faults.append(f"{row}: our own ${name} fares no better, so this shows nothing")
    assert not faults, "\n".join(faults)


def test_a_club_that_becomes_unlisted_leaves_no_page_with_its_old_address(worlds):
    ours, _theirs, asker = worlds
    page = ("anonymous", "GET", f"/t/{ours.things['cup']}/")
    assert ours.club.slug in asker.ask(*page).text
    ours.make("unlisted")
    assert ours.club.slug not in asker.ask(*page).text


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("<bdi>Widad</bdi> at table 777", ["Widad", "777"]),
        ("?text=Won%20by%20widad%20", ["Widad"]),
        ('{"name": "\\u2068Widad\\u2069"}', ["Widad"]),
        ('value="x8WiDaD0q777" at 12:00:01.777', []),
    ],
)
def test_a_secret_is_found_as_a_word_and_not_by_chance_in_a_random_token(text, found):
    assert _among(["Widad", "777"], Answer(200, text), unless="") == found


def _among(words, answer, *, unless):
    text = answer.text.lower()
    present = [word for word in words if word.lower() in text and not _whole(word).search(unless)]
    return [word for word in present if _whole(word).search(_ESCAPE.sub(" ", text))]


@cache
def _whole(word):
    """A name must not be part of a token, nor a number part of a time or a chart."""
    if word.isdigit():
        return re.compile(rf"(?<![\w.,:-]){word}(?![\w.:-])")
    return re.compile(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", re.IGNORECASE)


def _streams(answer):
    return {stream_of(html.unescape(url)) for url in re.findall(r'="(/live/[^"]+)"', answer.text)}


def _gives_away(row, who, answer):
    """To a stranger, a private club and all that is in it look as if they were not there."""
    inside = row.who != "nobody" and (PLACES | {"table"}).intersection(row.names)
    return who in STRANGERS and inside and answer.status in (401, 403)
