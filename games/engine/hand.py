"""One hand in play, hidden cards included, and how an event changes it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, assert_never

from games.engine import events
from games.engine.cards import CLUBS, Card, Cards, of_suit, sort_cards, without
from games.engine.commands import PlayedOut
from games.engine.rules import Rules
from games.engine.tricks import OpenTrick, Trick

# A hand is `played` from its last trick until those before it have been scored.
Phase: TypeAlias = Literal["passing", "playing", "played", "moon", "scored"]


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
    played_out: PlayedOut | None = None  # Of the open trick, and so never in a snapshot.

    @property
    def waiting_for(self) -> tuple[int, ...]:
        match self.phase:
            case "passing":
                return tuple(seat for seat, cards in enumerate(self.passed) if not cards)
            case "playing":
                assert self.trick is not None
                players, played = len(self.held), len(self.trick.cards)
                return ((self.trick.leader + played) % players,) if played < players else ()
            case "moon":
                return () if self.shooter is None else (self.shooter,)
            case "played" | "scored":
                return ()
            case _:
                assert_never(self.phase)


def dealt(rules: Rules, event: events.HandDealt) -> HandState:
    nothing: tuple[Cards, ...] = ((),) * rules.players
    hand = HandState(event.hand, "passing", event.hands, nothing, nothing, event.leftovers)
    return _opened(rules, hand) if event.pass_direction == "hold" else hand


def after(rules: Rules, hand: HandState, event: events.PlayEvent) -> HandState:
    match event:
        case events.CardPlayed():
            return _played(rules, hand, event)
        case events.TrickEnded():
            return _trick_ended(hand, event)
        case events.CardsPassed():
            return _passed(hand, event)
        case events.PassesReceived():
            return _received(rules, hand, event)
        case events.MoonShot():
            return replace(hand, phase="moon", shooter=event.seat, moon_points=event.points)
        case events.HandScored():
            return replace(hand, phase="scored")
        case _:
            assert_never(event)


def opening_card(rules: Rules, hand: HandState) -> Card:
    """The card whose holder leads first, under rules that name one, before anything is played."""
    assert rules.opening_card is not None
    if rules.opening_card not in hand.leftovers:
        return rules.opening_card
    return next(card for card in of_suit(rules.deck, CLUBS) if card not in hand.leftovers)


def _with_seat(cards_by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*cards_by_seat[:seat], cards, *cards_by_seat[seat + 1 :])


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
        played_out=event.played_out,
    )


def _trick_ended(hand: HandState, event: events.TrickEnded) -> HandState:
    assert hand.trick is not None
    ended = Trick(hand.trick.leader, hand.trick.cards, event.winner, event.points, hand.played_out)
    leader = ended.leader if ended.winner is None else ended.winner
    tricks = (*hand.tricks, ended)
    if not hand.held[leader]:
        return replace(hand, tricks=tricks, trick=None, phase="played", played_out=None)
    return replace(hand, tricks=tricks, trick=OpenTrick(leader), played_out=None)
