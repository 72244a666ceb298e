"""Reading and writing model rows with SQL that is built once.

The ORM builds its SQL anew on every call, which for a move costs more than everything else put
together. Use these only on that path: they send no signals and skip `save()`.
"""

import threading
from collections.abc import Callable, Container, Mapping, Sequence
from datetime import datetime
from functools import cache, cached_property
from types import NoneType
from typing import Any, Generic, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import DateTimeField, Field, JSONField, Model, QuerySet
from django.db.models.base import ModelState

_Row = TypeVar("_Row", bound=Model)
_thread = threading.local()
_JSON = (dict, list)
_PLAIN = (str, int, bool, NoneType)  # Every driver takes these as they are.


class Lookup(Generic[_Row]):
    """`Lookup(Seat.objects.filter(match=""), related="player")(match_id)`.

    The queryset has one parameter, for which each call gives a value. `related` is joined.
    Annotations are not converted, so each must be text or a whole number.
    """

    def __init__(self, queryset: QuerySet[_Row], related: str | None = None) -> None:
        self._queryset = queryset.select_related(related) if related else queryset
        self._link: Any = queryset.model._meta.get_field(related) if related else None

    def __call__(self, value: str) -> list[_Row]:
        database = connections[DEFAULT_DB_ALIAS]
        found = _execute(self._sql, [value], database).fetchall()
        return [self._build(values, database) for values in found]

    @cached_property
    def _sql(self) -> str:
        sql, parameters = self._queryset.query.sql_with_params()
        assert len(parameters) == 1
        return sql

    def _build(self, values: Sequence[Any], database: Any) -> _Row:
        model = self._queryset.model
        width = len(model._meta.concrete_fields)
        row: _Row = _reader(model)(values[:width], database)
        for name in self._queryset.query.annotation_select:
            setattr(row, name, values[width])
            width += 1
        if self._link is not None:
            linked = getattr(row, self._link.attname) is not None
            read = _reader(self._link.related_model)
            self._link.set_cached_value(row, read(values[width:], database) if linked else None)
        return row


def fetch(sql: str, parameters: Sequence[Any]) -> list[Any]:
    """The rows of a statement whose text is fixed."""
    found: list[Any] = _execute(sql, parameters, connections[DEFAULT_DB_ALIAS]).fetchall()
    return found


def insert(rows: Sequence[Model]) -> None:
    """Add rows of one model. Their automatic ids are not read back."""
    if rows:
        fields = [field for field in rows[0]._meta.concrete_fields if not field.primary_key]
        database = connections[DEFAULT_DB_ALIAS]
        for row in rows:
            _execute(_insert_sql(type(row)), _values(row, fields, database), database)


def remember(row: Model) -> dict[str, Any]:
    """A row's values, for `update`. JSON is kept as text, so that an edit inside it shows."""
    return {
        name: orjson.dumps(value, option=orjson.OPT_SORT_KEYS) if type(value) in _JSON else value
        for name, value in vars(row).items()
    }


def update(row: Model, since: Mapping[str, Any]) -> None:
    """Write the columns that have changed since `remember(row)`."""
    now, database = remember(row), connections[DEFAULT_DB_ALIAS]
    if fields := [f for f in row._meta.concrete_fields if now[f.attname] != since[f.attname]]:
        values = [*_values(row, fields, database), row.pk]
        _execute(_update_sql(type(row), tuple(fields)), values, database)


def to_json(row: Model, without: Container[str] = ()) -> dict[str, Any]:
    """Its columns, for orjson to write."""
    values = vars(row)
    return {name: values[name] for name in _column_names(type(row)) if name not in without}


def from_json(model: type[_Row], values: dict[str, Any]) -> _Row:
    """Raises `ValueError` unless these are just the model's columns, as in another release."""
    if values.keys() != _column_names(model):
        raise ValueError(f"These are not the columns of {model.__name__}.")
    times = {name: datetime.fromisoformat(values[name]) for name in _times(model) if values[name]}
    return _instance(model, values | times)


@cache
def _column_names(model: type[Model]) -> frozenset[str]:
    return frozenset(field.attname for field in model._meta.concrete_fields)


@cache
def _times(model: type[Model]) -> list[str]:
    return [f.attname for f in model._meta.concrete_fields if isinstance(f, DateTimeField)]


def _instance(model: type[_Row], values: Mapping[str, Any]) -> _Row:
    """As unpickling does it: `__init__` takes longer than the query."""
    row, state = model.__new__(model), ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    vars(row).update(values, _state=state)
    return row


def _execute(sql: str, parameters: Sequence[Any], database: Any) -> Any:
    """Each statement keeps its cursor, in which psycopg keeps its converters."""
    if not database.in_atomic_block:  # Beginning a transaction does both.
        database.close_if_health_check_failed()
        database.ensure_connection()
    made_for = database.connection, database.queries_logged
    if getattr(_thread, "made_for", None) != made_for:
        _thread.made_for, _thread.cursors = made_for, {}
    if (cursor := _thread.cursors.get(sql)) is None:
        cursor = _thread.cursors[sql] = database.cursor()
    cursor.execute(sql, parameters)
    return cursor


@cache
def _reader(model: type[Model]) -> Callable[[Sequence[Any], Any], Any]:
    """Turns a row of all the model's columns into an instance, converting as the ORM would."""
    fields = model._meta.concrete_fields
    query = model._base_manager.all().query
    columns = [field.get_col(model._meta.db_table) for field in fields]
    converters = query.get_compiler(DEFAULT_DB_ALIAS).get_converters(columns)
    for position, field in enumerate(fields):
        if isinstance(field, JSONField):
            converters[position] = [_load_json], columns[position]
    names = [field.attname for field in fields]

    def read(stored: Sequence[Any], database: Any) -> Model:
        values = list(stored)
        for position, (steps, column) in converters.items():
            for convert in steps:
                values[position] = convert(values[position], column, database)
        return _instance(model, dict(zip(names, values, strict=True)))

    return read


def _values(row: Model, fields: Sequence[Field[Any, Any]], database: Any) -> list[Any]:
    return [_stored(field, getattr(row, field.attname), database) for field in fields]


def _stored(field: Field[Any, Any], value: Any, database: Any) -> Any:
    if isinstance(field, JSONField) and value is not None:
        return orjson.dumps(value).decode()
    return value if type(value) in _PLAIN else field.get_db_prep_save(value, database)


def _load_json(stored: str | None, column: Any, database: Any) -> Any:
    return None if stored is None else orjson.loads(stored)


@cache
def _insert_sql(model: type[Model]) -> str:
    columns = [
        f'"{field.column}"' for field in model._meta.concrete_fields if not field.primary_key
    ]
    blanks = ", ".join(["%s"] * len(columns))
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({blanks})'


@cache
def _update_sql(model: type[Model], fields: tuple[Field[Any, Any], ...]) -> str:
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{model._meta.pk.column}" = %s'
