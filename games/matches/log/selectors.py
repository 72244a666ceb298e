"""Reading the log."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, cast

from games.engine import events
from games.engine.commands import By, Choice, Pass, Play
from games.engine.state import State, apply, as_prompt
from games.engine.view import View, view
from games.matches.formats import load_event, load_rules, load_state
from games.matches.log.entries import logged_after, logged_in, shown_events
from games.matches.log.reader import Span, move_answering, moves_in
from games.matches.models import Hand, Match


def events_after(match: Match, seat: int | None, after: int, limit: int) -> list[dict[str, Any]]:
    """Events as `seat` may see them; None is a spectator."""
    return shown_events(logged_after(match, after, limit), seat, load_rules(match.rules))


def answering_event(match: Match, seat: int, turn: int) -> events.Event | None:
    """The first event of the move that answered a seat's prompt."""
    move = move_answering(match.pk, seat, turn)
    return logged_in(match, [move])[0].event if move else None


def choice_behind(event: events.Event) -> Choice | None:
    """The choice that caused a move's first event."""
    match event:
        case events.CardsPassed():
            return Pass(event.cards)
        case events.CardPlayed():
            return Play(event.card, event.revoke)
        case events.HandScored():
            return event.moon
    return None


class Faced(NamedTuple):
    """What a seat saw at a prompt, what was chosen, and by whom."""

    view: View
    choice: Choice
    by: By
    planned: bool
    seq: int


def decisions(match: Match, hand: Hand, seat: int) -> Iterator[Faced]:
    """Each of a seat's prompts in a scored hand.

    Cards that the server played out were nobody's decision, and are left out. A plan's card that
    answered no prompt has turn 0.
    """
    rules = load_rules(match.rules)
    first, last = rules.set_of(hand.number)[0], rules.set_of(hand.number)[-1]
    state = _state_before(match, first)
    set_start_seq = hand.start_seq - (hand.number - first)
    next_set_seq = match.hands.filter(number=last + 1).values_list("start_seq", flat=True).first()
    for move in moves_in(Span(match, set_start_seq - 1, next_set_seq or match.seq)):
        happened = [load_event(stored) for stored in move.events]
        in_hand = getattr(happened[0], "hand", None) in (hand.number, events.THE_OPEN_HAND)
        chosen = in_hand and move.seat == seat and not getattr(happened[0], "played_out", None)
        if chosen and (choice := choice_behind(happened[0])):
            answered = ((move.turn or 0) - 1,) * rules.players
            asked = as_prompt(replace(state, answered=answered), seat, hand.number)
            planned = getattr(happened[0], "planned", False)
            yield Faced(view(asked, seat), choice, cast(By, move.actor), planned, move.first_seq)
        for event in happened:
            if isinstance(event, events.HandScored) and event.hand == hand.number:
                return
            state = apply(state, event)


def _state_before(match: Match, hand_number: int) -> State:
    state = State.new(load_rules(match.rules))
    scores = load_state(state.rules, match.snapshot).scores[: hand_number - 1]
    totals = tuple(map(sum, zip(state.totals, *scores, strict=True)))
    return replace(state, scores=scores, totals=totals)
