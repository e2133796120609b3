"""The tables as they were after a given set of migrations."""

from functools import cached_property

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from config.backups.archive import Step
from config.backups.rows import models_of


class Schema:
    def __init__(self, applied: frozenset[Step]) -> None:
        # Squashing is ignored, since a backup may date from between the steps that it replaced.
        self._loader = MigrationLoader(None, replace_migrations=False)
        known = self._loader.graph.nodes
        self.steps = frozenset(step for step in applied if step in known)
        self.is_newer = any(app in self._loader.migrated_apps for app, _ in applied - self.steps)
        self.is_current = self.steps == set(known)

    @cached_property
    def models(self) -> dict[str, type[Model]]:
        return models_of(self._loader.project_state(sorted(self.steps)))

    def build(self) -> None:
        """Make these tables in an empty database."""
        executor = MigrationExecutor(connection)
        executor.loader = self._loader
        executor.migrate(sorted(self.steps), self._plan())

    def _plan(self) -> list[tuple[Migration, bool]]:
        graph = self._loader.graph
        order = (step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf))
        return [(graph.nodes[step], False) for step in dict.fromkeys(order) if step in self.steps]
