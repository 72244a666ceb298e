"""One typed definition gives both an answer and its schema.

An answer is a TypedDict (or a dataclass), so mypy checks the function that builds it and nothing
runs at a request. `shape` turns the same definition into a serializer, from which drf-spectacular
writes the OpenAPI component:

    class SeatJson(TypedDict):  # the component `Seat`
        kind: Annotated[str, one_of(SeatKind)]
        player: Annotated[PlayerJson | None, "Null for a bot."]
        deadline: NotRequired[datetime]

Within `Annotated`, a string is the description, and a callable makes the DRF field in place of the
one that the type suggests.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from datetime import date, datetime
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from drf_spectacular.utils import PolymorphicProxySerializer
from rest_framework import serializers

Shape = serializers.Serializer[Any]
AnyField: TypeAlias = "serializers.Field[Any, Any, Any, Any]"

Url: TypeAlias = Annotated[str, serializers.URLField]
TimeText: TypeAlias = Annotated[str, serializers.DateTimeField]  # a time that is already written

_SCALARS: dict[type, Callable[..., AnyField]] = {
    bool: serializers.BooleanField,
    int: serializers.IntegerField,
    float: serializers.FloatField,
    str: serializers.CharField,
    date: serializers.DateField,
    datetime: serializers.DateTimeField,
}


@dataclass(frozen=True)
class Named:
    """Names a union. Without it, the name is the word that its members' names end in."""

    name: str


def one_of(values: Iterable[str]) -> Callable[..., AnyField]:
    """Limits a `str` to values that are listed elsewhere, such as a model's choices."""
    return partial(serializers.ChoiceField, [str(value) for value in values])


def union(name: str, members: Mapping[str, type[Shape]], **kwargs: Any) -> Any:
    """One of several shapes, told apart by `type`."""
    return PolymorphicProxySerializer(
        component_name=name, serializers=dict(members), resource_type_field_name="type", **kwargs
    )


def is_answer(hint: Any) -> bool:
    return is_typeddict(hint) or (isinstance(hint, type) and is_dataclass(hint))


@cache
def shape(answer: type) -> type[Shape]:
    """A serializer that only describes a TypedDict or a dataclass. No data goes through it."""
    optional: frozenset[str] = getattr(answer, "__optional_keys__", frozenset())

    class Derived(Shape):
        def get_fields(self) -> dict[str, AnyField]:
            hints = get_type_hints(answer, include_extras=True).items()
            return {name: field_for(hint, required=name not in optional) for name, hint in hints}

    Derived.__name__ = Derived.__qualname__ = f"{_name(answer)}Serializer"
    # A dataclass's docstring is written for the engine's readers, or is its signature.
    Derived.__doc__ = answer.__doc__ if is_typeddict(answer) else None
    return Derived


def field_for(hint: Any, **options: Any) -> AnyField:
    """The DRF field that describes a type. `options` are the field's arguments."""
    hint, notes = _unwrap(hint)
    for note in notes:
        if isinstance(note, str):
            options.setdefault("help_text", note)
        elif note is None:
            options["allow_null"] = True
    makers: list[Callable[..., AnyField]] = [note for note in notes if callable(note)]
    return (makers[0] if makers else _maker(hint, notes))(**options)


def _maker(hint: Any, notes: list[Any]) -> Callable[..., AnyField]:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in _SCALARS:
        return _SCALARS[hint]
    if is_answer(hint):
        return shape(hint)
    if origin is Literal:
        return one_of(arguments)
    if isinstance(hint, type) and issubclass(hint, Enum):
        return one_of(member.value for member in hint)
    if origin in (list, tuple, Sequence, Iterable):
        return partial(serializers.ListField, child=field_for(arguments[0]))
    if origin in (dict, Mapping):
        return partial(serializers.DictField, child=field_for(arguments[1]))
    if origin in (Union, UnionType):
        names = [note.name for note in notes if isinstance(note, Named)]
        members = {_tag(member): shape(member) for member in arguments}
        return partial(union, names[0] if names else _last_word(arguments), members)
    raise TypeError(f"An answer cannot hold {hint!r}: it has no schema.")


def _unwrap(hint: Any) -> tuple[Any, list[Any]]:
    """The bare type, and what `Annotated` says of it, outermost first. None means "or null"."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Annotated, NotRequired, Required):
        inner, notes = arguments[0], list(reversed(arguments[1:]))
    elif origin in (Union, UnionType) and NoneType in arguments:
        inner, notes = Union[tuple(one for one in arguments if one is not NoneType)], [None]  # noqa: UP007
    else:
        return hint, []
    bare, more = _unwrap(inner)
    return bare, notes + more


def _name(answer: type) -> str:
    return answer.__name__.removesuffix("Json")


def _tag(member: type) -> str:
    tag: str = get_args(get_type_hints(member)["type"])[0]
    return tag


def _last_word(members: Sequence[type]) -> str:
    words = {re.sub(r".*(?=[A-Z])", "", _name(member)) for member in members}
    if len(words) > 1:
        raise TypeError(f"Name the union of {members}, with Annotated[..., Named(...)].")
    return words.pop()
