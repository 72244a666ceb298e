"""What a viewer may know. Nothing is shown unless this module lists it.

The API, feeds, admin pages, hints and bots all read a match through here. Field names are the
API's own, so these values serialize straight to JSON.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeAlias, assert_never, cast

from games.engine import early_finish, events, legality, passing
from games.engine.cards import Cards
from games.engine.dealing import commitment
from games.engine.rules import ChosenMoon, Rules
from games.engine.state import HandState, Phase, Result, State
from games.engine.tricks import OpenTrick, Trick, leftovers_taken, piles


@dataclass(frozen=True, slots=True)
class PassPrompt:
    turn: int
    count: int
    legal: Annotated[Cards, "Each copy that may be passed."]
    type: Literal["pass"] = "pass"
    to: Annotated[tuple[int, ...], "The seat that each card goes to, in the order named."] = ()


@dataclass(frozen=True, slots=True)
class PlayPrompt:
    turn: int
    legal: Cards
    refused: Annotated[dict[str, str], "Each other card held, to its error code."]
    type: Literal["play"] = "play"
    revocable: Annotated[Cards, "The refused cards that would stand as a revoke."] = ()
    can_claim: Annotated[bool, "You must win every trick left, and may claim them."] = False


@dataclass(frozen=True, slots=True)
class MoonPrompt:
    turn: int
    mode: ChosenMoon
    points: int
    type: Literal["moon"] = "moon"


Prompt: TypeAlias = PassPrompt | PlayPrompt | MoonPrompt


@dataclass(frozen=True, slots=True)
class You:
    seat: int
    cards: Cards
    passed: Cards
    received: Annotated[Cards, "After a scatter, in the order of `passed`: from your left first."]
    next_turn: Annotated[int, "The turn of your open prompt, or else of your next one."]
    prompt: Prompt | None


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
class View:
    rules: Rules
    seats: tuple[SeatView, ...]
    hand: HandView | None
    you: You | None
    scores: tuple[tuple[int, ...], ...]
    result: Result | None


def view(state: State, seat: int | None, *, active: bool = True) -> View:
    """The match as `seat` sees it; None is a spectator. An inactive match prompts nobody."""
    waiting_for = state.waiting_for if active else ()
    hand = _hand_view(state.rules, state.hand, waiting_for) if state.hand else None
    public = View(state.rules, _seat_views(state), hand, None, state.scores, state.result)
    return from_seat(public, state, seat)


def from_seat(public: View, state: State, seat: int | None) -> View:
    """A spectator's view of `state`, with what only `seat` may see. The rest is shared."""
    if seat is None:
        return public
    you = _you(state, seat, prompted=public.hand is not None and seat in public.hand.waiting_for)
    return View(public.rules, public.seats, public.hand, you, public.scores, public.result)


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


def _seat_views(state: State) -> tuple[SeatView, ...]:
    rules, hand = state.rules, state.hand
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


def _you(state: State, seat: int, *, prompted: bool) -> You:
    hand, turn = state.hand, state.turn(seat)
    if hand is None:
        return You(seat, (), (), (), turn, None)
    prompt = _prompt(state.rules, hand, seat, turn) if prompted else None
    return You(seat, hand.held[seat], hand.passed[seat], hand.received[seat], turn, prompt)


def _prompt(rules: Rules, hand: HandState, seat: int, turn: int) -> Prompt | None:
    match hand.phase:
        case "passing":
            to = passing.recipients(rules, hand.number, seat)
            legal = legality.passable(rules, hand.held[seat], len(to))
            return PassPrompt(turn, len(to), legal, to=to)
        case "playing":
            return _play_prompt(rules, hand, seat, turn)
        case "moon":
            return MoonPrompt(turn, cast(ChosenMoon, rules.moon), hand.moon_points)
        case "scored":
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
    )


PUBLIC_EVENT_FIELDS: dict[type[events.Event], tuple[str, ...]] = {
    events.SeatChanged: ("seat", "kind", "away", "reason"),
    events.MatchStarted: (),
    events.HandDealt: ("hand", "dealer", "pass_direction"),
    events.CardsPassed: ("seat", "by"),
    events.PassesReceived: (),
    events.CardPlayed: ("hand", "trick", "seat", "card", "by", "played_out"),
    events.TrickEnded: ("hand", "trick", "winner", "points"),
    events.MoonShot: ("seat", "points"),
    events.HandScored: ("hand", "scores", "totals", "moon", "revokes", "resets"),
    events.MatchFinished: ("totals", "winners", "places"),
    events.RematchOffered: ("seat", "match"),
    events.MatchPaused: ("reason",),
    events.MatchResumed: ("reason",),
    events.MatchCancelled: ("reason",),
    events.MatchAnnulled: ("reason",),
    events.DeadlineChanged: ("reason",),
    events.BotsWoken: ("reason",),
}


def view_event(event: events.Event, seat: int | None, rules: Rules | None = None) -> dict[str, Any]:
    """An event's public fields, plus the cards that `seat` alone may see.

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
        case events.CardPlayed() if rules is not None:
            shown["breaks_hearts"] = rules.breaks_hearts(event.card)
    return shown


def view_fairness(secret: bytes, salt: str, *, live: bool) -> dict[str, str | None]:
    """The secret gives away every deal, so it shows only once the match can never go on."""
    return {
        "commitment": commitment(secret),
        "salt": salt or None,
        "secret": None if live else secret.hex(),
    }
