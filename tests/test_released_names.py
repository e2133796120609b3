"""Every Python name of the release imports from its old path, and takes its old parameters."""

import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest

RELEASED = json.loads((Path(__file__).parent / "data" / "released_names.json").read_text())["names"]


def parameters_of(function):
    """In the file's notation: * marks a keyword-only parameter, and = one with a default."""
    return [
        "*" * (each.kind is each.KEYWORD_ONLY) + each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def still_accepts(released, present):
    """A parameter may gain a default, and new ones may follow if they have defaults."""
    by_position = [each.rstrip("=") for each in released if not each.startswith("*")]
    names = {each.strip("*=") for each in present}
    required = {each.strip("*") for each in present if not each.endswith("=")}
    return (
        [each.rstrip("=") for each in present[: len(by_position)]] == by_position
        and {each.strip("*=") for each in released} <= names
        and required <= {each.strip("*") for each in released if not each.endswith("=")}
    )


@pytest.mark.parametrize("path", RELEASED)
def test_released_names_keep_their_paths_and_parameters(path):
    module = import_module(path)

    assert [name for name in RELEASED[path] if not hasattr(module, name)] == []
    assert {
        name: (released, parameters_of(getattr(module, name)))
        for name, released in RELEASED[path].items()
        if released is not None
        and not still_accepts(released.split(), parameters_of(getattr(module, name)))
    } == {}


def test_a_name_that_never_was_is_still_an_import_error():
    with pytest.raises(ImportError):
        from clubs.errors import Unheard  # noqa: F401
