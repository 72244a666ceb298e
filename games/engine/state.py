"""Everything about a match in play, hidden cards included, and how an event changes it.

The hands of a set are open side by side. Those that wait for a seat form its queue, the longest
wait first, and the seat's prompt is for the first of them.
"""

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from games.engine import events
from games.engine.hand import HandState, after, dealt
from games.engine.rules import Rules

Queues: TypeAlias = tuple[tuple[int, ...], ...]  # for each seat, the numbers of some hands


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    places: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    answered: tuple[int, ...]  # how many prompts each seat has answered
    answered_in: tuple[int, ...]  # the hand of the last of those, or 0
    queues: Queues
    totals: tuple[int, ...]
    scores: tuple[tuple[int, ...], ...] = ()
    hands: tuple[HandState, ...] = ()  # the latest set, including its scored hands
    result: Result | None = None

    @classmethod
    def new(cls, rules: Rules, skipped_hands: int = 0) -> Self:
        """A match before its first deal. Skipped hands score 0, and move the dealer and pass on."""
        zeros = (0,) * rules.players
        return cls(rules, zeros, zeros, ((),) * rules.players, zeros, (zeros,) * skipped_hands)

    @property
    def hand(self) -> HandState | None:
        """The first hand that is not scored, or else the last one."""
        for hand in self.hands:
            if hand.phase != "scored":
                return hand
        return self.hands[-1] if self.hands else None

    def find_hand(self, number: int) -> HandState | None:
        """None if it is not in the latest set."""
        index = number - self.hands[0].number if self.hands else -1
        return self.hands[index] if 0 <= index < len(self.hands) else None

    @property
    def next_deal(self) -> int:
        """The number of the hand that is dealt next."""
        return (self.hands[-1].number if self.hands else len(self.scores)) + 1

    @property
    def set_is_dealt(self) -> bool:
        return bool(self.hands) and self.next_deal not in self.rules.set_of(self.hands[0].number)

    @property
    def needs_deal(self) -> bool:
        return self.result is None and (not self.set_is_dealt or self.hands[-1].phase == "scored")

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return tuple([seat for seat, queue in enumerate(self.queues) if queue])

    def turn(self, seat: int) -> int:
        """The number of the seat's open prompt, or of its next one."""
        return self.answered[seat] + 1

    def turn_of_move(self, seat: int, hand_number: int) -> int | None:
        """The turn that a move in this hand would answer, if any."""
        return self.turn(seat) if self.is_prompt(seat, hand_number) else None

    def is_prompt(self, seat: int, hand_number: int) -> bool:
        """Whether the seat's open prompt is for this hand."""
        return self.queues[seat][:1] == (hand_number,)


def apply(state: State, event: events.Event) -> State:
    """The state after `event`. It checks nothing: the event has already happened."""
    if isinstance(event, events.PlayEvent):
        return _after_play(state, event)
    if isinstance(event, events.HandDealt):
        hand = dealt(state.rules, event)
        hands = (hand,) if state.set_is_dealt else (*state.hands, hand)
        return replace(state, hands=hands, queues=_queued(state.queues, hand, event))
    if isinstance(event, events.MatchFinished):
        nothing = ((),) * state.rules.players
        return replace(state, queues=nothing, result=Result(event.winners, event.places))
    return state


def as_prompt(state: State, seat: int, hand_number: int) -> State:
    """The state with this waiting hand first in the seat's queue, to view it with a prompt."""
    if state.is_prompt(seat, hand_number):
        return state
    queue = (hand_number, *(other for other in state.queues[seat] if other != hand_number))
    return replace(state, queues=(*state.queues[:seat], queue, *state.queues[seat + 1 :]))


def _after_play(state: State, event: events.PlayEvent) -> State:
    before = state.hand if event.hand == events.THE_OPEN_HAND else state.find_hand(event.hand)
    if before is None:
        return state
    hand, index = after(state.rules, before, event), before.number - state.hands[0].number
    answered, answered_in = state.answered, state.answered_in
    mover = _mover(state.rules, before, event)
    # A card played for a seat further down its queue leaves its prompt, and so its turn, alone.
    if mover is not None and state.is_prompt(mover, hand.number):
        answered = (*answered[:mover], answered[mover] + 1, *answered[mover + 1 :])
        answered_in = (*answered_in[:mover], hand.number, *answered_in[mover + 1 :])
    totals, scores = state.totals, state.scores
    if isinstance(event, events.HandScored):
        totals, scores = event.totals, (*scores, event.scores)
    queues = state.queues if _is_mid_move(state, hand) else _queued(state.queues, hand, event)
    hands = (*state.hands[:index], hand, *state.hands[index + 1 :])
    return State(state.rules, answered, answered_in, queues, totals, scores, hands, state.result)


def _mover(rules: Rules, hand: HandState, event: events.PlayEvent) -> int | None:
    if isinstance(event, events.CardPlayed | events.CardsPassed):
        return event.seat
    return hand.shooter if isinstance(event, events.HandScored) and rules.shooter_chooses else None


def _is_mid_move(state: State, hand: HandState) -> bool:
    """Whether another event of this move will say whom the hand waits for.

    Until then the queues stand still, so a hand that comes back to its mover keeps its place.
    """
    if hand.phase == "played":
        return hand.number == len(state.scores) + 1
    return hand.phase != "scored" and not hand.waiting_for


def _queued(queues: Queues, hand: HandState, event: events.Event) -> Queues:
    """Put the hand last in the queues that it joins, and take it out of those that it leaves."""
    number, waiting_for = hand.number, hand.waiting_for
    if isinstance(event, events.CardPlayed) and event.played_out == "claimed" and hand.trick:
        waiting_for += (hand.trick.leader,)  # The whole claim is the leader's one move.
    changed = list(queues)
    for seat, queue in enumerate(queues):
        if seat in waiting_for and number not in queue:
            changed[seat] = (*queue, number)
        elif seat not in waiting_for and number in queue:
            changed[seat] = tuple([other for other in queue if other != number])
    return tuple(changed)
