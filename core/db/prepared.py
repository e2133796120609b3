"""SQL that is built once, for what every hand repeats on its way from a phone to its viewers.

Django takes several times longer to build a query than the database takes to answer it. These give
the same rows as the ORM, from the same models, and raise `Unpreparable` where they would not. Use
the ORM everywhere else: import-linter lists who may import this.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import (
    BooleanField,
    CharField,
    Expression,
    Field,
    ForeignKey,
    IntegerField,
    Model,
    QuerySet,
)
from django.db.models.base import ModelState
from django.db.models.query import ModelIterable, ValuesListIterable
from django.db.models.signals import post_save, pre_save

Row = TypeVar("Row")
_Columns = list[tuple["Field[Any, Any]", tuple[type, ...]]]
_PLAIN_TYPES = {CharField: str, IntegerField: int, ForeignKey: int, BooleanField: bool}


class Unpreparable(TypeError):
    """The ORM would do something here that a prepared statement would leave out."""


class Prepared(Generic[Row]):
    """Decorates a function that builds a queryset of models, or a `values_list` of tuples.

    The function is called once, with stand-ins that it may only pass to filters. The real
    arguments are numbers or text, and reach the database as they are. None matches nothing.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def __call__(self, *arguments: int | str | None) -> list[Row]:
        if not all(each is None or isinstance(each, int | str) for each in arguments):
            raise Unpreparable("An argument is a number, text or None: no field converts it.")
        if self._compiled is None:
            count = len(signature(self._build).parameters)
            self._compiled = _Compiled(self._build(*map(_Argument, range(count))), count)
        return self._compiled.run(arguments)

    def first(self, *arguments: int | str | None) -> Row | None:
        return next(iter(self(*arguments)), None)


def insert(instance: Model) -> None:
    """`instance.save()` for a new row of a model with no signals and no `save` of its own."""
    sql, fields = _insertion(type(instance))
    connection = connections[DEFAULT_DB_ALIAS]
    values = _values(instance, fields, connection, add=True)
    ((instance.pk,),) = _fetch(connection, sql, values)
    instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS


def update(instance: Model, names: tuple[str, ...]) -> None:
    """`instance.save(update_fields=names)`, likewise, for a row that is locked."""
    sql, fields = _updating(type(instance), names)
    connection: Any = connections[DEFAULT_DB_ALIAS]
    with _cursor(connection, sql) as cursor:
        cursor.execute(sql, [*_values(instance, fields, connection, add=False), instance.pk])


def execute(sql: str, *values: object) -> None:
    """A write or a lock whose text never varies."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    with _cursor(connection, sql) as cursor:
        cursor.execute(sql, values)


def _values(instance: Model, fields: _Columns, connection: Any, *, add: bool) -> list[object]:
    model = type(instance)
    listened_to = pre_save.has_listeners(model) or post_save.has_listeners(model)
    if listened_to or model.save is not Model.save:
        raise Unpreparable(f"{model.__name__} has signals or a save() of its own.")
    own, values = vars(instance), []
    for field, plain in fields:
        value = own.get(field.attname, field)
        if type(value) not in plain:
            value = field.pre_save(instance, add=add)
            if hasattr(value, "resolve_expression"):
                raise Unpreparable(f"{field.name} holds an expression or a default, not a value.")
            value = field.get_db_prep_save(value, connection)
        values.append(value)
    return values


def _stored_as_they_are(field: "Field[Any, Any]") -> tuple[type, ...]:
    """The types of value that the field would pass to the database unchanged."""
    for kind, plain in _PLAIN_TYPES.items():
        if isinstance(field, kind) and type(field).__module__.startswith("django."):
            return plain, type(None)
    return ()


def _fetch(connection: Any, sql: str, values: Sequence[object]) -> list[Any]:
    with _cursor(connection, sql) as cursor:
        cursor.execute(sql, values)
        rows: list[Any] = cursor.fetchall()
    return rows


def _cursor(connection: Any, sql: str) -> Any:
    """SQLite keeps its compiled statements unasked. `core.db.postgresql` has PostgreSQL do so."""
    if connection.vendor != "sqlite":
        return connection.prepared_cursor(sql)
    cursor = connection.cursor()
    cursor.cursor.convert_query = _with_question_marks
    return cursor


@cache
def _with_question_marks(sql: str, param_names: None = None) -> str:
    """Django would search the whole statement for its placeholders each time."""
    return sql % (("?",) * sql.count("%s"))


class _Argument(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(Field())
        self.index = index

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    """What iterating a queryset works out before it asks the database."""

    def __init__(self, queryset: QuerySet[Any, Any], argument_count: int) -> None:
        _check_plain(queryset)
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = compiler.as_sql()
        if len({p.index for p in self._parameters if isinstance(p, _Argument)}) != argument_count:
            raise Unpreparable("Each argument must be passed to a filter, unchanged.")
        columns = [column for column, _sql, _alias in compiler.select]
        self._converters = [
            (index, convert, column)
            for index, (converters, column) in compiler.get_converters(columns).items()
            for convert in converters
        ]
        gives_models = queryset._iterable_class is ModelIterable
        self._make = _Maker(compiler.klass_info, columns) if gives_models else tuple

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        given = [arguments[p.index] if isinstance(p, _Argument) else p for p in self._parameters]
        rows = list(map(list, _fetch(connection, self._sql, given)))
        for index, convert, column in self._converters:
            for row in rows:
                row[index] = convert(row[index], column, connection)
        return list(map(self._make, rows))


def _check_plain(queryset: Any) -> None:
    gives_models = queryset._iterable_class is ModelIterable
    left_out = {
        "prefetch_related": queryset._prefetch_related_lookups,
        "annotate": gives_models and queryset.query.annotation_select,
        "extra": queryset.query.extra_select,
        "a related manager": queryset._known_related_objects,
        "using": queryset._db not in (None, DEFAULT_DB_ALIAS),
        "rows other than models or plain tuples": (
            not gives_models and queryset._iterable_class is not ValuesListIterable
        ),
    }
    if used := [name for name, is_used in left_out.items() if is_used]:
        raise Unpreparable(f"A prepared query cannot do {', '.join(used)}. Use the ORM.")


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
def _insertion(model: type[Model]) -> tuple[str, _Columns]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, places = ", ".join(f'"{f.column}"' for f in fields), ", ".join(["%s"] * len(fields))
    return (
        f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places}) RETURNING "id"',
        [(field, _stored_as_they_are(field)) for field in fields],
    )


@cache
def _updating(model: type[Model], names: tuple[str, ...]) -> tuple[str, _Columns]:
    known = {name: f for f in model._meta.concrete_fields for name in (f.name, f.attname)}
    fields = list(dict.fromkeys(known[name] for name in names))
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    sql = f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "id" = %s'
    return sql, [(field, _stored_as_they_are(field)) for field in fields]
