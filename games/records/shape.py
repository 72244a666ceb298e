"""A record's JSON as typed values. `verify` then checks them against the rules."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from games.engine.cards import Cards, parse_card
from games.engine.commands import Moon
from games.engine.presets import DEFAULT_PRESET, InvalidRules, preset_name, resolve_rules
from games.engine.rules import Rules
from games.records.faults import InvalidRecord, at

FORMAT = "blacklady-record"
VERSION = 1
MAX_FIRST_HAND = 100

T = TypeVar("T")


@dataclass(frozen=True)
class HandRecord:
    deal: tuple[Cards, ...]
    passes: tuple[Cards, ...] | None
    plays: Cards
    moon: Moon | None
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Fairness:
    commitment: bytes
    salt: str
    secret: bytes


@dataclass(frozen=True)
class Record:
    rules: Rules
    first_hand: int
    hands: tuple[HandRecord, ...]
    totals: tuple[int, ...]
    fairness: Fairness | None  # None unless the secret is shown


def parse_record(value: object) -> Record:
    """Unknown fields are ignored, so that a later release may add some."""
    data = _object(value)
    if data.get("format") != FORMAT:
        raise InvalidRecord(f'This is not a record, which has "format": "{FORMAT}".')
    _required(data, "version", _version)
    rules = _rules(data)
    first_hand = _optional(data, "first_hand", _first_hand) or 1
    hands = []
    for number, hand in enumerate(_required(data, "hands", _list), first_hand):
        with at(f"hand {number}"):
            hands.append(_hand(hand))
    totals = _required(data, "totals", _numbers)
    return Record(rules, first_hand, tuple(hands), totals, _optional(data, "fairness", _fairness))


def _version(value: object) -> None:
    if _number(value) != VERSION:
        raise _expected(f"version {VERSION}", value)


def _first_hand(value: object) -> int:
    if not 1 <= _number(value) <= MAX_FIRST_HAND:
        raise _expected(f"a number from 1 to {MAX_FIRST_HAND}", value)
    return _number(value)


def _rules(data: dict[str, Any]) -> Rules:
    typed = data.get("preset")
    try:
        preset = DEFAULT_PRESET if typed is None else preset_name(typed)
    except InvalidRules as fault:
        raise InvalidRecord(fault.detail, ("preset",)) from None
    try:
        return resolve_rules(preset, _optional(data, "rules", _object))
    except InvalidRules as fault:
        raise InvalidRecord(fault.detail, (f"rules.{_shown(fault.field)[1:-1]}",)) from None


def _hand(value: object) -> HandRecord:
    data = _object(value)
    return HandRecord(
        deal=_required(data, "deal", _cards_by_seat),
        passes=_optional(data, "passes", _cards_by_seat),
        plays=_plays(_required(data, "plays", _list)),
        moon=_optional(data, "moon", _moon),
        scores=_required(data, "scores", _numbers),
    )


def _cards_by_seat(value: object) -> tuple[Cards, ...]:
    by_seat = []
    for seat, cards in enumerate(_list(value)):
        with at(f"seat {seat}"):
            by_seat.append(tuple(map(parse_card, _list(cards))))
    return tuple(by_seat)


def _plays(typed: list[object]) -> Cards:
    plays = []
    for number, card in enumerate(typed, 1):
        with at(f"play {number}"):
            plays.append(parse_card(card))
    return tuple(plays)


def _moon(value: object) -> Moon:
    data = _object(value)
    return Moon(_required(data, "subtract", _number), _required(data, "add", _number))


def _fairness(value: object) -> Fairness | None:
    data = _object(value)
    secret = _optional(data, "secret", _digest)
    if secret is None:
        return None
    return Fairness(_required(data, "commitment", _digest), _required(data, "salt", _salt), secret)


def _digest(value: object) -> bytes:
    if not isinstance(value, str) or not re.fullmatch(r"[0-9a-fA-F]{64}", value.strip()):
        raise _expected("64 hexadecimal digits", value)
    return bytes.fromhex(value.strip())


def _salt(value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[A-Za-z0-9_|-]*", value):
        raise _expected("the seats' entropy (letters, digits, _ and -) joined by |", value)
    return value


def _required(data: dict[str, Any], name: str, read: Callable[[object], T]) -> T:
    with at(name):
        if name not in data:
            raise InvalidRecord("This field is missing.")
        return read(data[name])


def _optional(data: dict[str, Any], name: str, read: Callable[[object], T]) -> T | None:
    return None if data.get(name) is None else _required(data, name, read)


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise _expected("an object", value)
    return value


def _list(value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise _expected("a list", value)
    return list(value)


def _numbers(value: object) -> tuple[int, ...]:
    return tuple(map(_number, _list(value)))


def _number(value: object) -> int:
    if type(value) is int or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise _expected("a whole number", value)


def _expected(what: str, value: object) -> InvalidRecord:
    return InvalidRecord(f"Expected {what}, not {_shown(value)}.")


def _shown(value: object) -> str:
    """An untrusted value for a message: cut short, with control characters escaped."""
    if isinstance(value, dict | list | tuple):
        return "an object" if isinstance(value, dict) else "a list"
    return json.dumps(value[:70] if isinstance(value, str) else value, default=repr)
