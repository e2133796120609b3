"""SQL that is built once, for the few statements that every hand, result and open page repeats.

Django takes several times longer to build a query than the database takes to answer it. These give
the same rows as the ORM, from the same models. Use the ORM everywhere else.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

Row = TypeVar("Row")


class Prepared(Generic[Row]):
    """Decorates a function that builds a queryset of models, or a `values_list` of tuples.

    The function is called once, with stand-ins that it may only pass to filters. The real
    arguments are numbers or text, and reach the database as they are.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def __call__(self, *arguments: int | str | None) -> list[Row]:
        if self._compiled is None:
            count = len(signature(self._build).parameters)
            self._compiled = _Compiled(self._build(*map(_Argument, range(count))))
        return self._compiled.run(arguments)

    def first(self, *arguments: int | str | None) -> Row | None:
        return next(iter(self(*arguments)), None)


def insert(instance: Model) -> None:
    """`instance.save()` for a new row of a model with no signals and no `save` of its own."""
    sql, fields = _insertion(type(instance))
    connection = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(f.pre_save(instance, add=True), connection) for f in fields]
    ((instance.pk,),) = _fetch(connection, sql, values)
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def update(instance: Model, names: tuple[str, ...]) -> None:
    """`instance.save(update_fields=names)`, likewise, for a row that is locked."""
    sql, fields = _updating(type(instance), names)
    connection = connections[DEFAULT_DB_ALIAS]
    values = [f.get_db_prep_save(f.pre_save(instance, add=False), connection) for f in fields]
    execute(sql, *values, instance.pk)


def execute(sql: str, *values: object) -> None:
    """A write whose text never varies."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    with connection.prepared_cursor(sql) as cursor:
        cursor.execute(sql, values)


def _fetch(connection: Any, sql: str, values: Sequence[object]) -> list[Any]:
    """`prepared_cursor` comes from the database backends in `config`."""
    with connection.prepared_cursor(sql) as cursor:
        cursor.execute(sql, values)
        rows: list[Any] = cursor.fetchall()
    return rows


class _Argument(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    """What iterating a queryset works out before it asks the database."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = [
            (index, convert, column)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for convert in converters
        ]
        self._make = tuple if queryset.query.selected else _Maker(compiler.klass_info, columns)

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        given = [arguments[p.index] if isinstance(p, _Argument) else p for p in self._parameters]
        rows = list(map(list, _fetch(connection, self._sql, given)))
        for index, convert, column in self._converters:
            for row in rows:
                row[index] = convert(row[index], column, connection)
        return list(map(self._make, rows))


class _Maker:
    """Makes a row into an instance and its relations, as unpickling would: without `__init__`."""

    def __init__(self, selection: dict[str, Any], columns: Sequence[Any]) -> None:
        self._model: type[Model] = selection["model"]
        own = selection["select_fields"]
        self._own = slice(own[0], own[-1] + 1)
        self._names = [column.target.attname for column in columns[self._own]]
        self._pk = own[self._names.index(self._model._meta.pk.attname)]
        self._related = [
            (_Maker(each, columns), each["local_setter"], each["remote_setter"])
            for each in selection.get("related_klass_infos", ())
        ]

    def __call__(self, row: Sequence[Any]) -> Model | None:
        if row[self._pk] is None:
            return None
        instance = self._model.__new__(self._model)
        vars(instance).update(zip(self._names, row[self._own], strict=True))
        state = instance._state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        for make, point_at, point_back in self._related:
            point_at(instance, related := make(row))
            if related is not None:
                point_back(related, instance)
        return instance


@cache
def _insertion(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return (
        f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places}) RETURNING "id"',
        fields,
    )


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, list["Field[Any, Any]"]]:
    known = {name: f for f in model._meta.concrete_fields for name in (f.name, f.attname)}
    fields = list(dict.fromkeys(known[name] for name in names))
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "id" = %s', fields
