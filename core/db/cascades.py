"""What deleting a row would take with it, as querysets that can be deleted a little at a time."""

from collections import deque
from graphlib import TopologicalSorter
from typing import Any

from django.db import models
from django.db.models import ForeignObjectRel, Model, QuerySet

_HOLDING = (models.CASCADE, models.RESTRICT, models.PROTECT)


def links_to(model: type[Model]) -> list[ForeignObjectRel]:
    """The foreign keys of other models that point at this one."""
    return [
        link
        for link in model._meta.get_fields(include_hidden=True)
        if isinstance(link, ForeignObjectRel) and link.related_model is not model
    ]


def rows_under(owner: Model) -> list[QuerySet[Any]]:
    """One queryset for each model, ordered so that no row is deleted before one that needs it."""
    paths = _paths_to(type(owner))
    first = {
        model: [link.field.model for link in links_to(model) if link.on_delete in _HOLDING]
        for model in paths
    }
    return [
        model._base_manager.filter(**{paths[model]: owner.pk})
        for model in TopologicalSorter(first).static_order()
        if model in paths
    ]


def _paths_to(top: type[Model]) -> dict[type[Model], str]:
    """The shortest lookup that leads from each model to `top`, by keys that cascade."""
    paths, waiting = {}, deque([(top, "pk")])
    while waiting:
        model, path = waiting.popleft()
        for link in links_to(model):
            if link.on_delete is models.CASCADE and (below := link.field.model) not in paths:
                paths[below] = f"{link.field.name}__{path}"
                waiting.append((below, paths[below]))
    return paths
