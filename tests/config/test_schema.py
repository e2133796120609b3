"""The schema is valid, and a program written against the release's still finds all it knew."""

import json
from pathlib import Path

import pytest
from django.core.management import call_command

RELEASED = json.loads((Path(__file__).parents[1] / "data" / "released_schema.json").read_text())


@pytest.fixture(scope="module")
def schema(tmp_path_factory):
    file = tmp_path_factory.mktemp("schema") / "schema.json"
    checks = ("--validate", "--fail-on-warn")
    call_command("spectacular", *checks, "--format", "openapi-json", "--file", file)
    return json.loads(file.read_text(encoding="utf-8"))


def lost(old, new, where=""):
    """What `old` has and `new` has not. A list's order does not matter."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from lost(old[key], new.get(key), f"{where} {key}")
    elif isinstance(old, list) and isinstance(new, list):
        for item in old:
            if all(any(lost(item, other, where)) for other in new):
                yield f"{where} {item}"
    elif old != new:
        yield f"{where}: {old} is now {new}"


def test_the_openapi_schema_is_valid_and_has_no_warnings(schema):
    assert "/api/v1/matches/" in schema["paths"]


def test_every_released_path_keeps_its_operation_ids_parameters_and_answers(schema):
    # A CSV file was wrongly declared binary, which a generated client could not read.
    faults = lost(RELEASED["paths"], schema["paths"])
    assert [fault for fault in faults if "text/csv schema format" not in fault] == []


def test_every_released_shape_keeps_its_name_and_fields(schema):
    assert list(lost(RELEASED["schemas"], schema["components"]["schemas"])) == []


def test_no_released_request_has_to_carry_more_than_it_did(schema):
    requests = {
        body["schema"]["$ref"].rpartition("/")[2]
        for methods in RELEASED["paths"].values()
        for operation in methods.values()
        if (body := operation.get("requestBody", {}).get("content", {}).get("application/json"))
    }
    present = schema["components"]["schemas"]
    assert {name: present[name].get("required") for name in requests} == {
        name: RELEASED["schemas"][name].get("required") for name in requests
    }


def test_a_missing_field_or_choice_is_noticed():
    old = {"id": {"type": "integer"}, "side": {"enum": ["a", "b"]}}
    assert len(list(lost(old, {"side": {"enum": ["c", "a"]}}))) == 2
