"""What a viewer may know. Nothing is shown unless this module lists it.

The API, feeds, admin pages, hints and bots all read a match through here. Field names are the
API's own, so these values serialize straight to JSON.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias, assert_never, cast

from games.engine import early_finish, events, legality, passing
from games.engine.cards import Cards
from games.engine.dealing import commitment
from games.engine.hand import HandState, Phase
from games.engine.rules import ChosenMoon, Rules
from games.engine.state import Result, State
from games.engine.tricks import OpenTrick, Trick, leftovers_taken, piles

HandNumber: TypeAlias = Annotated[int, "The number of the hand that it is for."]


@dataclass(frozen=True, slots=True)
class PassPrompt:
    turn: int
    count: int
    legal: Annotated[Cards, "Each copy that may be passed."]
    type: Literal["pass"] = "pass"
    to: Annotated[tuple[int, ...], "The seat that each card goes to, in the order named."] = ()
    hand: HandNumber = 1


@dataclass(frozen=True, slots=True)
class PlayPrompt:
    turn: int
    legal: Cards
    refused: Annotated[dict[str, str], "Each other card held, to its error code."]
    type: Literal["play"] = "play"
    revocable: Annotated[Cards, "The refused cards that would stand as a revoke."] = ()
    can_claim: Annotated[bool, "You must win every trick left, and may claim them."] = False
    hand: HandNumber = 1


@dataclass(frozen=True, slots=True)
class MoonPrompt:
    turn: int
    mode: ChosenMoon
    points: int
    type: Literal["moon"] = "moon"
    hand: HandNumber = 1


Prompt: TypeAlias = PassPrompt | PlayPrompt | MoonPrompt


@dataclass(frozen=True, slots=True)
class You:
    seat: int
    cards: Cards
    passed: Cards
    received: Cards
    next_turn: int
    prompt: Prompt | None
    waiting: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class SeatView:
    seat: int
    total: int
    hand_points: int
    tricks_taken: int
    cards_left: int


@dataclass(frozen=True, slots=True)
class HandView:
    number: int
    dealer: int
    phase: Phase
    pass_direction: str
    hearts_broken: bool
    waiting_for: tuple[int, ...]
    tricks: tuple[Trick, ...]
    trick: OpenTrick | None
    leftovers: Annotated[Cards, "The undealt cards, once a trick has taken them."]


@dataclass(frozen=True, slots=True)
class OpenHand:
    """A hand that has been dealt and is not yet scored."""

    number: int
    phase: Phase
    waiting_for: tuple[int, ...]
    tricks_played: int


@dataclass(frozen=True, slots=True)
class View:
    rules: Rules
    seats: tuple[SeatView, ...]
    hand: HandView | None
    you: You | None
    scores: tuple[tuple[int, ...], ...]
    result: Result | None
    open_hands: tuple[OpenHand, ...] = ()  # `scores` and the seats' totals lack these


def view(state: State, seat: int | None, hand: int | None = None, *, active: bool = True) -> View:
    """The match as `seat` sees it; None is a spectator. An inactive match prompts nobody.

    It shows this `hand` of the latest set, or else the one that `hand_in_view` gives.
    """
    shown = hand_in_view(state, seat, hand)
    return from_seat(public_view(state, shown, active=active), state, seat)


def hand_in_view(state: State, seat: int | None, number: int | None = None) -> HandState | None:
    """That of the seat's prompt, or the open one that it last moved in, or the first open one."""
    if number is not None:
        return state.find_hand(number)
    if seat is None:
        return state.hand
    queue = state.queues[seat]
    hand = state.find_hand(queue[0] if queue else state.answered_in[seat])
    return hand if hand and hand.phase != "scored" else state.hand


def public_view(state: State, hand: HandState | None, *, active: bool) -> View:
    """What a spectator sees, with this hand in view."""
    active = active and state.result is None
    open_hands = [
        OpenHand(each.number, each.phase, each.waiting_for if active else (), len(each.tricks))
        for each in state.hands
        if each.phase != "scored"
    ]
    return View(
        rules=state.rules,
        seats=_seat_views(state, hand),
        hand=_hand_view(state.rules, hand, hand.waiting_for if active else ()) if hand else None,
        you=None,
        scores=state.scores,
        result=state.result,
        open_hands=tuple(open_hands),
    )


def from_seat(public: View, state: State, seat: int | None) -> View:
    """A spectator's view of `state`, with what only `seat` may see. The rest is shared."""
    if seat is None:
        return public
    you = _you(state, public, seat)
    return View(
        public.rules,
        public.seats,
        public.hand,
        you,
        public.scores,
        public.result,
        public.open_hands,
    )


def _hand_view(rules: Rules, hand: HandState, waiting_for: tuple[int, ...]) -> HandView:
    return HandView(
        number=hand.number,
        dealer=rules.dealer(hand.number),
        phase=hand.phase,
        pass_direction=rules.pass_direction(hand.number),
        hearts_broken=hand.hearts_broken,
        waiting_for=waiting_for,
        tricks=hand.tricks,
        trick=hand.trick,
        leftovers=hand.leftovers if leftovers_taken(hand.tricks, rules.leftovers_trick) else (),
    )


def _seat_views(state: State, hand: HandState | None) -> tuple[SeatView, ...]:
    rules = state.rules
    if hand is None:
        return tuple(SeatView(seat, 0, 0, 0, 0) for seat in range(rules.players))
    taken = piles(hand.tricks, hand.leftovers, rules.players, rules.leftovers_trick)
    return tuple(
        SeatView(
            seat=seat,
            total=state.totals[seat],
            hand_points=sum(map(rules.points, pile.cards)),
            tricks_taken=pile.tricks,
            cards_left=len(hand.held[seat]),
        )
        for seat, pile in enumerate(taken)
    )


def _you(state: State, public: View, seat: int) -> You:
    hand, turn = state.find_hand(public.hand.number) if public.hand else None, state.turn(seat)
    if hand is None:
        return You(seat, (), (), (), turn, None)
    # In an inactive match, no open hand waits for anyone.
    is_awaited = any(seat in each.waiting_for for each in public.open_hands)
    waiting = state.queues[seat] if is_awaited else ()
    prompt = _prompt(state.rules, hand, seat, turn) if waiting[:1] == (hand.number,) else None
    return You(seat, hand.held[seat], hand.passed[seat], hand.received[seat], turn, prompt, waiting)


def _prompt(rules: Rules, hand: HandState, seat: int, turn: int) -> Prompt | None:
    match hand.phase:
        case "passing":
            to = passing.recipients(rules, hand.number, seat)
            legal = legality.passable(rules, hand.held[seat], len(to))
            return PassPrompt(turn, len(to), legal, to=to, hand=hand.number)
        case "playing":
            return _play_prompt(rules, hand, seat, turn)
        case "moon":
            mode = cast(ChosenMoon, rules.moon)
            return MoonPrompt(turn, mode, hand.moon_points, hand=hand.number)
        case "played" | "scored":
            return None
        case _:
            assert_never(hand.phase)


def _play_prompt(rules: Rules, hand: HandState, seat: int, turn: int) -> PlayPrompt:
    legal, refused = legality.playable(rules, hand, seat)
    return PlayPrompt(
        turn,
        legal,
        {card: rule.code for card, rule in refused.items()},
        revocable=legality.revocable(rules, hand, seat),
        can_claim=early_finish.can_claim(rules, hand, seat),
        hand=hand.number,
    )


PUBLIC_EVENT_FIELDS: dict[type[events.Event], tuple[str, ...]] = {
    events.SeatChanged: ("seat", "kind", "away", "reason"),
    events.SubstituteChanged: ("seat", "reason"),
    events.StopVoted: ("seat", "stop"),
    events.MatchRenamed: ("reason",),
    events.MatchStarted: (),
    events.HandDealt: ("hand", "dealer", "pass_direction"),
    events.CardsPassed: ("hand", "seat", "by"),
    events.PassesReceived: ("hand",),
    events.CardPlayed: ("hand", "trick", "seat", "card", "by", "played_out"),
    events.TrickEnded: ("hand", "trick", "winner", "points"),
    events.MoonShot: ("hand", "seat", "points"),
    events.HandScored: ("hand", "scores", "totals", "moon", "revokes", "resets"),
    events.MatchFinished: ("totals", "winners", "places", "agreed"),
    events.RematchOffered: ("seat", "match"),
    events.MatchPaused: ("reason",),
    events.MatchResumed: ("reason",),
    events.MatchCancelled: ("reason",),
    events.MatchAnnulled: ("reason",),
    events.DeadlineChanged: ("reason", "seat", "given_by"),
    events.BotsWoken: ("reason",),
}


def view_event(event: events.Event, seat: int | None, rules: Rules | None = None) -> dict[str, Any]:
    """An event's public fields, plus what `seat` alone may see.

    With the match's `rules`, a played card also says whether it breaks hearts.
    """
    shown: dict[str, Any] = {"type": event.type}
    shown.update((name, getattr(event, name)) for name in PUBLIC_EVENT_FIELDS[type(event)])
    match event:
        case events.TrickEnded() if event.leftovers:
            shown["leftovers"] = event.leftovers
        case events.HandDealt() if seat is not None:
            shown["cards"] = event.hands[seat]
        case events.PassesReceived() if seat is not None:
            shown["cards"] = event.received[seat]
        case events.CardsPassed():
            shown["count"] = len(event.cards)
            if seat == event.seat:
                shown["cards"] = event.cards
        case events.CardPlayed():
            if rules is not None:
                shown["breaks_hearts"] = rules.breaks_hearts(event.card)
            if event.planned and seat == event.seat:
                shown["planned"] = True
    return shown


def view_fairness(secret: bytes, salt: str, *, live: bool) -> dict[str, str | None]:
    """The secret gives away every deal, so it shows only once the match can never go on."""
    return {
        "commitment": commitment(secret),
        "salt": salt or None,
        "secret": None if live else secret.hex(),
    }
