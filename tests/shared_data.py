"""Data that belongs to others stays outside the project, in ../shared/data."""

import json
from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared_path(name):
    path = SHARED_DATA / name
    if not path.exists():
        pytest.skip(f"{name} is outside data, expected in ../shared/data")
    return path


def shared_json(name):
    return json.loads(shared_path(name).read_text(encoding="utf-8"))
