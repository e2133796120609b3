"""Keeps the names of earlier releases importing from where they used to be.

Each app imports this module before anything else. Kaboot's own code uses the new paths.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

# A released module, and where to look for the names that have left it. "old=module:new" is a name
# that was also changed.
MOVED: dict[str, list[str]] = {
    "clubs.errors": ["core.errors"],
    "clubs.lookups": ["clubs.selectors.roster"],
    "clubs.names": ["clubs.privacy.mask", "core.text.names"],
    "clubs.roster": ["clubs.protocols"],
    "clubs.spreadsheets": [
        f"core.spreadsheets.{module}" for module in ("dates", "limits", "rows", "writing")
    ],
    "clubs.transactions": ["core.db.transactions"],
    "rankings.ratings.tables": ["rankings.ratings.leaders"],
    "rankings.ratings.theories": ["rankings.ratings.retired"],
    "rankings.services.imports": ["rankings.services.import_plans"],
    "scoring.policy": ["scoring.protocols"],
    "scoring.services.hands": ["scoring.services.corrections", "scoring.selectors.hands"],
    "scoring.rules.arbaa_turub": ["scoring.games.arbaa_turub.rules"],
    "scoring.rules.auction": ["scoring.games.tarneeb.auction"],
    "scoring.rules.tarneeb": ["scoring.games.tarneeb.rules"],
    "scoring.sheets": ["scoring.selectors.sheets"],
    "scoring.snapshots": ["core.jobs.snapshots"],
    "tournaments.pairing.event": ["tournaments.pairing.places"],
    "tournaments.representation": ["tournaments.api.representation"],
    "tournaments.pairing.tables": ["tournaments.pairing.table_numbers"],
    "tournaments.selectors.tournaments": ["tournaments.selectors.versions"],
}


def find(old_module: str, name: str) -> object:
    for place in [] if name.startswith("__") else MOVED[old_module]:
        old_name, renamed, path = place.rpartition("=")
        if renamed and old_name != name:
            continue
        module, _, new_name = path.partition(":")
        if (found := getattr(import_module(module), new_name or name, None)) is not None:
            return found
    raise AttributeError(f"module {old_module!r} has no attribute {name!r}")


class OldModuleLoader(Loader):
    """Loads what is left of a module, if anything, and looks its missing names up in `MOVED`."""

    def __init__(self, remainder: Loader | None) -> None:
        self.remainder = remainder

    def exec_module(self, module: ModuleType) -> None:
        if self.remainder:
            self.remainder.exec_module(module)
        vars(module)["__getattr__"] = lambda name: find(module.__name__, name)


class OldModuleFinder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        spec = PathFinder.find_spec(name, path) or ModuleSpec(name, None, is_package=True)
        spec.loader = OldModuleLoader(spec.loader)
        return spec


sys.meta_path.insert(0, OldModuleFinder())
