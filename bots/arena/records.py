"""Saving a contest's tables as records, one a line."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import orjson

from bots.arena.contest import A, ArenaError, B, Contest, Pairing, Seating
from games.engine import events
from games.engine.state import State
from games.records.shape import FORMAT, VERSION


def record_line(
    contest: Contest,
    pairing: Pairing,
    match_id: str,
    seating: Seating,
    log: Sequence[events.Event],
    ended: State,
) -> bytes:
    hands = _hands(log)
    totals = [
        mean(total for total, sitter in zip(ended.totals, seating, strict=True) if sitter == player)
        for player in (A, B)
    ]
    arena: dict[str, Any] = {
        "id": match_id,
        "seed": str(contest.seed),  # It may be too large for a JSON number.
        "a": contest.names[A],
        "b": contest.names[B],
        "seats": [pairing.letters[player] for player in seating],
        "advantage": (totals[B] - totals[A]) / len(hands),
    }
    if pairing.opponent:
        arena["c"] = pairing.opponent
    if contest.whole_matches and ended.result:
        arena["winners"] = ended.result.winners
    record = {
        "format": FORMAT,
        "version": VERSION,
        "arena": arena,
        "preset": contest.preset,
        "rules": contest.rules.to_json(),
        "first_hand": min(hands),
        "hands": list(hands.values()),
        "totals": ended.totals,
    }
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _hands(log: Iterable[events.Event]) -> dict[int, dict[str, Any]]:
    """By number, since the events of a set's hands are interleaved."""
    hands: dict[int, dict[str, Any]] = {}
    for event in log:
        match event:
            case events.HandDealt():
                passes = None if event.pass_direction == "hold" else [() for _ in event.hands]
                hands[event.hand] = {"deal": event.hands, "passes": passes, "plays": []}
            case events.CardsPassed():
                hands[event.hand]["passes"][event.seat] = event.cards
            case events.CardPlayed():
                hands[event.hand]["plays"].append(event.card)
            case events.HandScored():
                moon = {"moon": event.moon} if event.moon else {}
                hands[event.hand] |= moon | {"scores": event.scores}
    return hands


def saver(path: Path | None) -> Callable[[bytes], None]:
    """A function that adds lines to the file at once, so that a run cut short keeps them.

    The first call empties the file, so a run that cannot start leaves it as it was.
    """
    if path is None:
        return lambda _: None
    mode = "wb"

    def save(lines: bytes) -> None:
        nonlocal mode
        try:
            with path.open(mode) as file:
                file.write(lines)
        except OSError as error:
            raise ArenaError(f"--records: Cannot write {path}: {error.strerror}.") from None
        mode = "ab"

    return save
