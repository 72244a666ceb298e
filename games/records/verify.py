"""Checking a record by playing it again through the engine."""

from games.engine.cards import Cards
from games.engine.commands import Act, Deal, Moon, Pass, Play
from games.engine.dealing import commitment, shuffled_deal
from games.engine.events import HandScored
from games.engine.play import advance
from games.engine.state import State
from games.records.faults import InvalidRecord, at
from games.records.shape import Fairness, HandRecord, Record, parse_record

__all__ = ["InvalidRecord", "replay", "starting_state", "verify_record"]


def verify_record(record: object) -> None:
    """Check a record's JSON, or raise `InvalidRecord` for its first fault."""
    replay(parse_record(record))


def replay(record: Record) -> State:
    """The state that a record ends in, after checking every move, score, total and deal."""
    fairness = record.fairness
    if fairness and commitment(fairness.secret) != fairness.commitment.hex():
        raise InvalidRecord("The commitment is not the SHA-256 of the secret.", ("fairness",))
    state = starting_state(record)
    for number, hand in enumerate(record.hands, record.first_hand):
        with at(f"hand {number}"):
            if state.result is not None:
                raise InvalidRecord(f"The match ended with hand {number - 1}.")
            state = _replay_hand(state, hand, fairness)
    with at("totals"):
        _compare(record.totals, state.totals)
    return state


def starting_state(record: Record) -> State:
    if record.first_hand > 1 and record.rules.hands_at_once > 1:
        raise InvalidRecord("A match of sets is recorded from hand 1.", ("first_hand",))
    return State.new(record.rules, record.first_hand - 1)


def _replay_hand(state: State, hand: HandRecord, fairness: Fairness | None) -> State:
    with at("deal"):
        state, _ = advance(state, Deal(hand.deal))
        if fairness:
            _check_shuffle(state, fairness)
    with at("passes"):
        state = _pass_cards(state, hand.passes)
    state, scored = _play_cards(state, hand.plays)
    with at("moon"):
        state = _settle_moon(state, scored, hand.moon)
    with at("scores"):
        _compare(hand.scores, state.scores[-1])
    return state


def _check_shuffle(state: State, fairness: Fairness) -> None:
    assert state.hand is not None
    fixed = shuffled_deal(state.rules, fairness.secret, fairness.salt, state.hand.number)
    for seat, cards in enumerate(fixed.hands):
        if cards != state.hand.held[seat]:
            raise InvalidRecord(f"The secret and salt deal seat {seat} {' '.join(cards)}.")


def _pass_cards(state: State, passes: tuple[Cards, ...] | None) -> State:
    assert state.hand is not None
    if state.hand.phase != "passing":
        if passes is not None:
            raise InvalidRecord("Nobody passes in this hand, so this must be null.")
        return state
    if passes is None or len(passes) != state.rules.players:
        direction = state.rules.pass_direction(state.hand.number)
        raise InvalidRecord(
            f"This hand passes {direction}, so each of {state.rules.players} seats needs a pass."
        )
    for seat, cards in enumerate(passes):
        with at(f"seat {seat}"):
            state, _ = advance(state, Act(seat, Pass(cards)))
    return state


def _play_cards(state: State, plays: Cards) -> tuple[State, HandScored | None]:
    """The state after the last card, and the scoring unless it waits for a shooter's choice."""
    players = state.rules.players
    due = state.rules.hand_size * players
    scored = None
    for index, card in enumerate(plays[:due]):
        seat = state.waiting_for[0]
        with at(f"play {index + 1} ({card} by seat {seat} in trick {index // players + 1})"):
            # A record does not mark revokes, so every play may be one where the rules allow it.
            state, events = advance(state, Act(seat, Play(card, revoke=True)))
        scored = next((event for event in events if isinstance(event, HandScored)), None)
    if len(plays) != due:
        place = f"play {min(len(plays), due) + 1}"
        raise InvalidRecord(f"A hand has {due} plays, but this one has {len(plays)}.", (place,))
    return state, scored


def _settle_moon(state: State, scored: HandScored | None, moon: Moon | None) -> State:
    if scored is None:
        shooter = state.waiting_for[0]
        if moon is None:
            raise InvalidRecord(f"Seat {shooter} shot the moon, but its choice is missing.")
        return advance(state, Act(shooter, moon))[0]
    if moon is None or moon == scored.moon:
        return state
    if scored.moon is None:
        raise InvalidRecord("Nobody shot the moon in this hand.")
    raise InvalidRecord(f"These rules subtract {scored.moon.subtract} and add {scored.moon.add}.")


def _compare(recorded: tuple[int, ...], replayed: tuple[int, ...]) -> None:
    if recorded != replayed:
        raise InvalidRecord(f"The cards give {list(replayed)}, not {list(recorded)}.")
