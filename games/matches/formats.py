"""How events and snapshots are stored: plain JSON with a name and a version, never a class path.

A new field of an event has a default, and is stored only when it differs. For any other change of
shape, raise the version and add an upgrade, which is applied on every read.
"""

from collections.abc import Callable
from dataclasses import MISSING
from functools import lru_cache
from typing import Any, Literal, TypeAlias, assert_never

import orjson

from games.engine.cards import Cards
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.events import Event
from games.engine.hand import HandState
from games.engine.rules import Rules
from games.engine.state import Result, State
from games.engine.tricks import OpenTrick, Trick
from games.engine.view import PUBLIC_EVENT_FIELDS

Stored: TypeAlias = dict[str, Any]


def _snapshot_with_a_set(old: Stored) -> Stored:
    """Version 1 had one hand, and so no queues."""
    hand, seats = old["hand"] and _load_hand(old["hand"]), range(len(old["answered"]))
    return old | {
        "hands": [old["hand"]] if hand else [],
        "queues": [[hand.number] if hand and seat in hand.waiting_for else [] for seat in seats],
        "answered_in": [0 for _ in seats],
    }


# By an event's type, or "snapshot": the function at index 0 turns version 1 into version 2.
UPGRADES: dict[str, list[Callable[[Stored], Stored]]] = {"snapshot": [_snapshot_with_a_set]}

# What loading raises if the stored data is damaged.
UNREADABLE = (AttributeError, LookupError, TypeError, ValueError)

_EVENTS = {event.type: event for event in PUBLIC_EVENT_FIELDS}


class UnknownFormat(ValueError):
    """Stored by a later release than this one."""


def most_events_in_a_move(rules: Rules) -> int:
    """A last card can end a trick, score a whole set with a moon in each hand, and finish."""
    return 3 + 2 * rules.hands_at_once


def dump_event(event: Event) -> Stored:
    fields = {
        name: {"subtract": value.subtract, "add": value.add} if isinstance(value, Moon) else value
        for name, value in vars(event).items()
        if value != getattr(type(event), name, MISSING)
    }
    return {"type": event.type, "v": _version(event.type), **fields}


def load_event(stored: Stored) -> Event:
    kind = stored["type"]
    if kind not in _EVENTS:
        raise UnknownFormat(f"There is no event called {kind!r}.")
    fields = {
        name: Moon(**value) if name == "moon" and value else _frozen(value)
        for name, value in _upgraded(kind, stored).items()
        if name not in ("type", "v")
    }
    return _EVENTS[kind](**fields)


def load_choice(stored: Stored) -> Choice:
    """The reverse of a choice's `to_json`, which is also the form of a move in a request."""
    kind: Literal["pass", "play", "moon"] = stored["type"]
    match kind:
        case "pass":
            return Pass(tuple(stored["cards"]))
        case "play":
            return Play(stored["card"], stored.get("revoke", False))
        case "moon":
            return Moon(stored["subtract"], stored["add"])
        case _:
            assert_never(kind)


def load_rules(stored: Stored) -> Rules:
    """Matches with the same rules share one `Rules`, and what it has worked out from them."""
    return _rules_from(orjson.dumps(stored))


@lru_cache(maxsize=256)
def _rules_from(text: bytes) -> Rules:
    return Rules.from_json(orjson.loads(text))


def dump_state(state: State) -> Stored:
    """Everything but the rules, which never change."""
    return {
        "v": _version("snapshot"),
        "answered": state.answered,
        "answered_in": state.answered_in,
        "queues": state.queues,
        "totals": state.totals,
        # As text, which the database and Django's JSON field pass over without parsing.
        "scores": orjson.dumps(state.scores).decode(),
        "hands": [_dump_hand(hand) for hand in state.hands],
        "result": state.result and [state.result.winners, state.result.places],
    }


def load_state(rules: Rules, stored: Stored) -> State:
    stored = _upgraded("snapshot", stored)
    return State(
        rules=rules,
        answered=tuple(stored["answered"]),
        answered_in=tuple(stored["answered_in"]),
        queues=tuple(map(tuple, stored["queues"])),
        totals=tuple(stored["totals"]),
        scores=tuple(map(tuple, orjson.loads(stored["scores"]))),
        hands=tuple(map(_load_hand, stored["hands"])),
        result=stored["result"] and Result(*_frozen(stored["result"])),
    )


def dump_tricks(tricks: tuple[Trick, ...]) -> list[list[Any]]:
    """Only a trick that the server played out has a fifth item."""
    return [
        [trick.leader, " ".join(trick.cards), trick.winner, trick.points]
        + ([trick.played_out] if trick.played_out else [])
        for trick in tricks
    ]


def load_tricks(stored: list[list[Any]]) -> tuple[Trick, ...]:
    return tuple([Trick(leader, tuple(cards.split()), *rest) for leader, cards, *rest in stored])


# Cards are stored as "2C 9D QS", which is smaller and quicker to read than a JSON list.
def _dump_hand(hand: HandState) -> Stored:
    return {
        "number": hand.number,
        "phase": hand.phase,
        "held": list(map(" ".join, hand.held)),
        "passed": list(map(" ".join, hand.passed)),
        "received": list(map(" ".join, hand.received)),
        "leftovers": " ".join(hand.leftovers),
        "tricks": dump_tricks(hand.tricks),
        "trick": hand.trick and [hand.trick.leader, " ".join(hand.trick.cards)],
        "hearts_broken": hand.hearts_broken,
        "revokers": hand.revokers,
        "shooter": hand.shooter,
        "moon_points": hand.moon_points,
    }


def _load_hand(stored: Stored) -> HandState:
    trick = stored["trick"]
    return HandState(
        number=stored["number"],
        phase=stored["phase"],
        held=_load_by_seat(stored["held"]),
        passed=_load_by_seat(stored["passed"]),
        received=_load_by_seat(stored["received"]),
        leftovers=tuple(stored["leftovers"].split()),
        tricks=load_tricks(stored["tricks"]),
        trick=trick and OpenTrick(trick[0], tuple(trick[1].split())),
        hearts_broken=stored["hearts_broken"],
        revokers=tuple(stored["revokers"]),
        shooter=stored["shooter"],
        moon_points=stored["moon_points"],
    )


def _load_by_seat(stored: list[str]) -> tuple[Cards, ...]:
    return tuple(map(tuple, map(str.split, stored)))


def _version(name: str) -> int:
    return 1 + len(UPGRADES.get(name, ()))


def _upgraded(name: str, stored: Stored) -> Stored:
    if stored["v"] > _version(name):
        raise UnknownFormat(f"Version {stored['v']} of {name} is newer than this release.")
    for upgrade in UPGRADES.get(name, [])[stored["v"] - 1 :]:
        stored = upgrade(stored)
    return stored


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
