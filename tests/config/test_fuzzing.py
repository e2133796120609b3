"""Schemathesis against every operation of the API. Set KABOOT_FUZZ to try more cases of each.

Ids and credentials are real, so that requests get past the 404s and 401s. Each request is rolled
back, so that a DELETE does not take away what the next one needs.
"""

import os
from collections import defaultdict

import pytest
import schemathesis
from django.core.wsgi import get_wsgi_application
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

pytestmark = pytest.mark.slow
CASES = int(os.environ.get("KABOOT_FUZZ", 6))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def schema(db, monkeypatch):
    # A real request ends by closing its connection, which here holds the test's transaction.
    monkeypatch.setattr(connection, "close_if_unusable_or_obsolete", lambda: None)
    return schemathesis.openapi.from_wsgi("/api/v1/schema/?format=json", get_wsgi_application())


@pytest.fixture
def owner(club, member):
    return member(club, "owner")


@pytest.fixture
def ids(api, club, owner, member, catch_up):
    """The values to try for each path parameter, from a club in the middle of an evening."""

    def post(path, body=None):
        answer = api.using(owner.token).post(path, body)
        assert answer.status_code < 300, answer.text
        return answer.json()

    def listed(path):
        return [item["id"] for item in api.using(owner.token).get(path).json()["results"]][-2:]

    def tournament(kind):
        event = post(f"{here}/tournaments/", {"name": kind, "game": "tarneeb", "format": kind})
        there = f"tournaments/{event['id']}"
        teams = [{"name": name, "players": [f"{name} 1", f"{name} 2"]} for name in "ABCD"]
        return event["id"], there, [post(f"{there}/entries/", team)["id"] for team in teams]

    here, players = f"clubs/{club.slug}", ["Rami", "Lina", "Omar", "Dana"]
    playing, finished = (
        post("matches/", {"game": game, "club": club.slug, "players": players})["id"]
        for game in ("arbaa_turub", "tarneeb")
    )
    post(f"matches/{playing}/hands/", {"side": "a", "tricks": 20})
    post(f"matches/{finished}/hands/", {"side": "a", "bid": 8, "tricks": 9})
    post(f"matches/{finished}/end/")
    knockout, _there, waiting = tournament("knockout")
    swiss, there, entries = tournament("swiss")
    first, second = (pairing["match"] for pairing in post(f"{there}/rounds/")["pairings"])
    post(f"matches/{first}/result/", {"totals": {"a": 44, "b": 20}})
    post(f"{here}/invitations/", {"role": "scorer"})
    post(f"{here}/seasons/", {"name": "All", "starts_on": "2020-01-01", "ends_on": "2099-12-31"})
    member(club, "scorer")
    catch_up()
    return [
        {
            "slug": [club.slug],
            "match_id": [playing, finished, first, second],
            "number": [1],
            "tournament_id": [event],
            "entry_id": own_entries,
            "player_id": list(club.players.order_by("pk").values_list("pk", flat=True)[:4]),
            "team_id": listed(f"{here}/teams/"),
            "member_id": listed(f"{here}/members/"),
            "invitation_id": listed(f"{here}/invitations/"),
            "season_id": listed(f"{here}/seasons/"),
        }
        for event, own_entries in ((swiss, entries), (knockout, waiting))
    ]


def fuzz(operation, ids, token, statuses):
    headers = {
        "Authorization": f"Bearer {token}",
        "Host": "localhost",
        "Accept-Encoding": "identity",
    }
    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)

    @seed(41)
    @settings(max_examples=CASES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(cases, st.sampled_from(ids), st.integers(0, 9))
    def run(case, real, choice):
        for name in case.path_parameters or ():
            if name in real and choice < 9:  # now and then, the made-up id stays
                case.path_parameters[name] = real[name][choice % len(real[name])]
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        statuses[operation.label].add(response.status_code)
        case.validate_response(response, checks=CHECKS)

    run()


def test_no_request_gets_a_500_or_an_answer_that_breaks_the_schema(schema, ids, owner, subtests):
    statuses = defaultdict(set)
    for found in schema.get_all_operations():
        operation = found.ok()
        with subtests.test(operation.label):
            fuzz(operation, ids, owner.token, statuses)
    never_let_in = [label for label, seen in statuses.items() if seen <= {401, 403, 404}]
    assert len(statuses) > 100
    assert len(never_let_in) < len(statuses) / 10, never_let_in
