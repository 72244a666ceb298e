"""Everything about a match in play, hidden cards included, and how an event changes it."""

from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias, assert_never

from games.engine import events
from games.engine.cards import CLUBS, Card, Cards, of_suit, sort_cards, without
from games.engine.rules import Rules
from games.engine.tricks import OpenTrick, Trick

Phase: TypeAlias = Literal["passing", "playing", "moon", "scored"]


@dataclass(frozen=True, slots=True)
class HandState:
    number: int
    phase: Phase
    held: tuple[Cards, ...]
    passed: tuple[Cards, ...]
    received: tuple[Cards, ...]
    leftovers: Cards
    tricks: tuple[Trick, ...] = ()
    trick: OpenTrick | None = None
    hearts_broken: bool = False
    revokers: tuple[int, ...] = ()
    shooter: int | None = None
    moon_points: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    places: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    answered: tuple[int, ...]  # how many prompts each seat has answered
    totals: tuple[int, ...]
    scores: tuple[tuple[int, ...], ...] = ()
    hand: HandState | None = None
    result: Result | None = None

    @classmethod
    def new(cls, rules: Rules, skipped_hands: int = 0) -> Self:
        """A match before its first deal. Skipped hands score 0, and move the dealer and pass on."""
        zeros = (0,) * rules.players
        return cls(rules, answered=zeros, totals=zeros, scores=(zeros,) * skipped_hands)

    @property
    def needs_deal(self) -> bool:
        return self.result is None and (self.hand is None or self.hand.phase == "scored")

    @property
    def waiting_for(self) -> tuple[int, ...]:
        hand = self.hand
        if hand is None:
            return ()
        match hand.phase:
            case "passing":
                return tuple(seat for seat, cards in enumerate(hand.passed) if not cards)
            case "playing":
                trick = hand.trick
                return ((trick.leader + len(trick.cards)) % self.rules.players,) if trick else ()
            case "moon":
                return () if hand.shooter is None else (hand.shooter,)
            case "scored":
                return ()
            case _:
                assert_never(hand.phase)

    def turn(self, seat: int) -> int:
        """The number of the seat's open prompt, or of its next one."""
        return self.answered[seat] + 1


def apply(state: State, event: events.Event) -> State:
    """The state after `event`. It checks nothing: the event has already happened."""
    if isinstance(event, events.HandDealt):
        return replace(state, hand=_dealt(state.rules, event))
    if state.hand is None:
        return state
    rules, hand = state.rules, state.hand
    match event:
        case events.CardsPassed():
            return _answered(state, event.seat, _passed(hand, event))
        case events.PassesReceived():
            return replace(state, hand=_received(rules, hand, event))
        case events.CardPlayed():
            return _answered(state, event.seat, _played(rules, hand, event))
        case events.TrickEnded():
            return replace(state, hand=_trick_ended(hand, event))
        case events.MoonShot():
            shot = replace(hand, phase="moon", shooter=event.seat, moon_points=event.points)
            return replace(state, hand=shot)
        case events.HandScored():
            return _scored(state, hand, event)
        case events.MatchFinished():
            return replace(state, result=Result(event.winners, event.places))
    return state


def opening_card(rules: Rules, hand: HandState) -> Card:
    """The card whose holder leads first, under rules that name one, before anything is played."""
    assert rules.opening_card is not None
    if rules.opening_card not in hand.leftovers:
        return rules.opening_card
    return next(card for card in of_suit(rules.deck, CLUBS) if card not in hand.leftovers)


def _answered(state: State, seat: int, hand: HandState) -> State:
    answered = tuple(count + (other == seat) for other, count in enumerate(state.answered))
    return replace(state, hand=hand, answered=answered)


def _with_seat(cards_by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*cards_by_seat[:seat], cards, *cards_by_seat[seat + 1 :])


def _dealt(rules: Rules, event: events.HandDealt) -> HandState:
    nothing: tuple[Cards, ...] = ((),) * rules.players
    hand = HandState(event.hand, "passing", event.hands, nothing, nothing, event.leftovers)
    return _opened(rules, hand) if event.pass_direction == "hold" else hand


def _opened(rules: Rules, hand: HandState) -> HandState:
    if rules.opening_card is None:
        leader = (rules.dealer(hand.number) + 1) % rules.players
    else:
        card = opening_card(rules, hand)
        leader = next(seat for seat, cards in enumerate(hand.held) if card in cards)
    return replace(hand, phase="playing", trick=OpenTrick(leader))


def _passed(hand: HandState, event: events.CardsPassed) -> HandState:
    return replace(
        hand,
        held=_with_seat(hand.held, event.seat, without(hand.held[event.seat], event.cards)),
        passed=_with_seat(hand.passed, event.seat, event.cards),
    )


def _received(rules: Rules, hand: HandState, event: events.PassesReceived) -> HandState:
    held = tuple(sort_cards(own + new) for own, new in zip(hand.held, event.received, strict=True))
    return _opened(rules, replace(hand, held=held, received=event.received))


def _played(rules: Rules, hand: HandState, event: events.CardPlayed) -> HandState:
    assert hand.trick is not None
    card, seat = event.card, event.seat
    return replace(
        hand,
        held=_with_seat(hand.held, seat, without(hand.held[seat], [card])),
        trick=OpenTrick(hand.trick.leader, (*hand.trick.cards, card)),
        hearts_broken=hand.hearts_broken or rules.breaks_hearts(card),
        revokers=tuple(sorted({*hand.revokers, seat})) if event.revoke else hand.revokers,
    )


def _trick_ended(hand: HandState, event: events.TrickEnded) -> HandState:
    assert hand.trick is not None
    ended = Trick(hand.trick.leader, hand.trick.cards, event.winner, event.points)
    leader = ended.leader if ended.winner is None else ended.winner
    following = OpenTrick(leader) if hand.held[leader] else None
    return replace(hand, tricks=(*hand.tricks, ended), trick=following)


def _scored(state: State, hand: HandState, event: events.HandScored) -> State:
    if hand.shooter is not None and state.rules.shooter_chooses:
        state = _answered(state, hand.shooter, hand)
    return replace(
        state,
        hand=replace(hand, phase="scored"),
        scores=(*state.scores, event.scores),
        totals=event.totals,
    )
