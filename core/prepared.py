"""Queries that are turned into SQL once. For the busiest pages, that is most of a query's cost."""

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet, Value

T = TypeVar("T")
_Build = Callable[..., QuerySet[Any, Any]]

_MOST_KEPT = 500
_compiled: dict[Hashable, "_Compiled"] = {}
_fields: dict[type, "Field[Any, Any]"] = {}


def fetch(name: Hashable, build: _Build, *values: Any) -> list[Any]:
    """The same as `list(build(*values))`, but `build` is called once for each name.

    It gets expressions in the place of the values, so it can only hand them to the ORM. Whatever
    else it depends on, such as the time, must be a part of `name` or one of the values.
    """
    return later(name, build, *values, then=list).run()


@dataclass(frozen=True)
class Later(Generic[T]):
    """A query that has not run, and what to make of its rows."""

    compiled: "_Compiled"
    params: list[Any]
    then: Callable[[list[Any]], T]

    def run(self) -> T:
        return self.then(self.compiled.rows(self.params))


def later(name: Hashable, build: _Build, *values: Any, then: Callable[[list[Any]], T]) -> Later[T]:
    """As `fetch`, for `together`."""
    if not (compiled := _compiled.get(name)):
        if len(_compiled) >= _MOST_KEPT:
            _compiled.clear()
        compiled = _compiled[name] = _Compiled(build(*map(_Slot, range(len(values)))))
    return Later(compiled, compiled.params_for(values), then)


def first(rows: list[T]) -> T | None:
    return rows[0] if rows else None


def together(**queries: Later[Any]) -> dict[str, Any]:
    """Runs them in one trip to PostgreSQL, where the trip costs more than a small query does."""
    connection = connections[DEFAULT_DB_ALIAS]
    # Several statements at once need the client to fill in parameters, which SQLite's does not.
    if not queries or getattr(connection.features, "uses_server_side_binding", True):
        return {name: query.run() for name, query in queries.items()}
    answers = {}
    with connection.cursor() as cursor:
        cursor.execute(
            ";\n".join(it.compiled.sql for it in queries.values()),
            [param for it in queries.values() for param in it.params],
        )
        for name, it in queries.items():
            answers[name] = it.then(it.compiled.rows(it.params, fetched=cursor.fetchall()))
            cursor.nextset()
    return answers


class _Slot(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class _Compiled:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self._queryset = queryset
        self._compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self._params = self._compiler.as_sql()
        columns = [column for column, *_ in self._compiler.select[: self._compiler.col_count]]
        self._converters = self._compiler.get_converters(columns)

    def params_for(self, values: Sequence[Any]) -> list[Any]:
        connection = connections[DEFAULT_DB_ALIAS]
        adapted = [_field_for(it).get_db_prep_value(it, connection) for it in values]
        return [adapted[it.index] if isinstance(it, _Slot) else it for it in self._params]

    def rows(self, params: list[Any], fetched: Sequence[Any] | None = None) -> list[Any]:
        """The ORM still builds them, through copies that are this thread's own."""
        compiler: Any = copy(self._compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, params)
        compiler.get_converters = lambda columns: self._converters
        if fetched is not None:
            chunk = [row[: compiler.col_count] for row in fetched]
            compiler.execute_sql = lambda *args, **kwargs: [chunk]
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)


def _field_for(value: object) -> "Field[Any, Any]":
    if type(value) not in _fields:
        _fields[type(value)] = Value(value).output_field
    return _fields[type(value)]
