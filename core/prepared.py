"""Queries that are turned into SQL once. For the busiest pages, that is most of a query's cost."""

from collections.abc import Callable, Hashable
from copy import copy
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet, Value

_MOST_KEPT = 500
_compiled: dict[Hashable, "_Compiled"] = {}


def fetch(name: Hashable, build: Callable[..., QuerySet[Any, Any]], *values: Any) -> list[Any]:
    """The same as `list(build(*values))`, but `build` is called once for each name.

    It gets expressions in the place of the values, so it can only hand them to the ORM. Whatever
    else it depends on, such as the time, must be a part of `name` or one of the values.
    """
    if not (compiled := _compiled.get(name)):
        if len(_compiled) >= _MOST_KEPT:
            _compiled.clear()
        compiled = _compiled[name] = _Compiled(build(*map(_Slot, range(len(values)))))
    return compiled.run(values)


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
        self._sql, self._params = self._compiler.as_sql()

    def run(self, values: tuple[Any, ...]) -> list[Any]:
        """The ORM still runs it and builds the rows, through copies that are this thread's own."""
        compiler: Any = copy(self._compiler)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        adapted = [Value(it).output_field.get_db_prep_value(it, connection) for it in values]
        params = [adapted[it.index] if isinstance(it, _Slot) else it for it in self._params]
        compiler.as_sql = lambda: (self._sql, params)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)
