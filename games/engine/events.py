"""What can happen in a match. Events hold hidden cards: show them only through `view`.

A field that is added to a released event needs a default, which stored events without it get.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeAlias

from games.engine.cards import Card, Cards
from games.engine.commands import By, Moon, PlayedOut

# The `hand` of an event that was stored without one, when only one hand could be open.
THE_OPEN_HAND = 0


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]


@dataclass(frozen=True)
class HandDealt(Event):
    type = "hand_dealt"
    hand: int
    dealer: int
    pass_direction: str
    hands: tuple[Cards, ...]
    leftovers: Cards


@dataclass(frozen=True)
class CardsPassed(Event):
    type = "cards_passed"
    seat: int
    cards: Cards
    by: By
    hand: int = THE_OPEN_HAND


@dataclass(frozen=True)
class PassesReceived(Event):
    type = "passes_received"
    received: tuple[Cards, ...]
    hand: int = THE_OPEN_HAND


@dataclass(frozen=True)
class CardPlayed(Event):
    type = "card_played"
    hand: int
    trick: int
    seat: int
    card: Card
    by: By
    revoke: bool
    played_out: Annotated[PlayedOut | None, "Why the server played it, if it did."] = None
    planned: bool = False


@dataclass(frozen=True)
class TrickEnded(Event):
    type = "trick_ended"
    hand: int
    trick: int
    winner: int | None
    points: int
    leftovers: Cards


@dataclass(frozen=True)
class MoonShot(Event):
    type = "moon_shot"
    seat: int
    points: int
    hand: int = THE_OPEN_HAND


@dataclass(frozen=True)
class HandScored(Event):
    type = "hand_scored"
    hand: int
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    moon: Moon | None
    revokes: tuple[int, ...]
    resets: Annotated[tuple[int, ...], "Seats that landed on the target, and dropped."] = ()


@dataclass(frozen=True)
class MatchFinished(Event):
    type = "match_finished"
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    places: tuple[int, ...]
    agreed: Annotated[bool, "The players ended it early, on the hands scored."] = False


# What happens in a hand once it is dealt.
PlayEvent: TypeAlias = (
    CardsPassed | PassesReceived | CardPlayed | TrickEnded | MoonShot | HandScored
)


# The events below concern the table, not the cards, and leave the engine's state as it is.


@dataclass(frozen=True)
class SeatChanged(Event):
    type = "seat_changed"
    seat: int
    kind: str
    away: str | None
    reason: str


@dataclass(frozen=True)
class SubstituteChanged(Event):
    type = "substitute_changed"
    seat: int
    reason: Annotated[str, "`invited`, `declined` or `withdrawn`. Sitting down is `seat_changed`."]


@dataclass(frozen=True)
class StopVoted(Event):
    type = "stop_voted"
    seat: int
    stop: Annotated[bool, "False if the vote was withdrawn."]


@dataclass(frozen=True)
class MatchRenamed(Event):
    """The name stays out of the log, from which it could never be erased."""

    type = "match_renamed"
    reason: str


@dataclass(frozen=True)
class MatchStarted(Event):
    type = "match_started"


@dataclass(frozen=True)
class RematchOffered(Event):
    type = "rematch_offered"
    seat: int
    match: str


@dataclass(frozen=True)
class MatchPaused(Event):
    type = "match_paused"
    reason: str


@dataclass(frozen=True)
class MatchResumed(Event):
    type = "match_resumed"
    reason: str


@dataclass(frozen=True)
class MatchCancelled(Event):
    type = "match_cancelled"
    reason: str


@dataclass(frozen=True)
class MatchAnnulled(Event):
    type = "match_annulled"
    reason: str


@dataclass(frozen=True)
class DeadlineChanged(Event):
    type = "deadline_changed"
    reason: str
    seat: Annotated[int | None, "For `time_given`, who got it."] = None
    given_by: Annotated[int | None, "For `time_given`, the seat that gave it."] = None


@dataclass(frozen=True)
class BotsWoken(Event):
    type = "bots_woken"
    reason: str
