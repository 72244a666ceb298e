"""Stepping through a record, to study it."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine.commands import Act, Choice, Deal, Pass, Play
from games.engine.play import advance
from games.engine.view import View, view
from games.records.shape import HandRecord, parse_record
from games.records.verify import replay, starting_state


def moves(record: object) -> Iterator[tuple[View, Choice]]:
    """Each move of a record's JSON, with what its seat could see. It is verified first."""
    parsed = parse_record(record)
    replay(parsed)
    state = starting_state(parsed)
    for hand in parsed.hands:
        state, _ = advance(state, Deal(hand.deal))
        for choice in _choices(hand):
            if not state.waiting_for:  # A record may also give a moon that nobody had to choose.
                break
            seat = state.waiting_for[0]
            yield view(state, seat), choice
            # A record does not mark revokes.
            made = replace(choice, revoke=True) if isinstance(choice, Play) else choice
            state, _ = advance(state, Act(seat, made))


def _choices(hand: HandRecord) -> Iterator[Choice]:
    yield from map(Pass, hand.passes or ())
    yield from map(Play, hand.plays)
    if hand.moon:
        yield hand.moon
