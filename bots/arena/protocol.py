"""What a program reads and writes: the API's match view in, the API's move out."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import orjson

from bots.arena.contest import Contest
from games.engine.cards import parse_card
from games.engine.commands import Choice, Moon, Pass, Play
from games.engine.view import View
from games.matches.api.assembly import assemble_match

if TYPE_CHECKING:
    from games.matches.api.answers import OccupantJson, TableJson

# A fixed time, so that the same run always shows a program the same bytes.
CREATED_AT = datetime(2000, 1, 1, tzinfo=UTC)
_EXAMPLES = {
    "pass": '{"cards": ["QS", "AH", "KH"]}',
    "play": '{"card": "QS"}',
    "moon": '{"subtract": 0, "add": 26}',
}


@dataclass(frozen=True, slots=True)
class Turn:
    """A prompt to answer: the seat's view, and where the match's feed of events stands."""

    view: View
    seed: int
    match_id: str
    seq: int
    hand_start_seq: int
    read_seq: int


def write_match(contest: Contest, turn: Turn) -> bytes:
    """The match on one line. Seats are anonymous, so a program cannot tell which are its own."""
    table: TableJson = {
        "id": turn.match_id,
        "status": "active",
        "pause_reason": None,
        "seq": turn.seq,
        "created_at": CREATED_AT,
        "preset": contest.preset,
        "visibility": "private",
        "rated": False,
        "turn_seconds": None,
        "custom_deals": True,
        "hints": False,
        "finish_early": False,
        "host_seat": 0,
        "invite_code": None,
        "bots_at": None,
        "rematch": None,
        "tournament": None,
        "tournament_format": None,
        "tournament_name": None,
        "tournament_round": None,
        "tournament_places": None,
        "fairness": None,
        "name": None,
        "quick": False,
        "agreed": False,
        "stop_votes": [],
        "series": None,
    }
    programs = map(_program, range(turn.view.rules.players))
    match = assemble_match(table, programs, turn.view, turn.hand_start_seq, turn.read_seq)
    return orjson.dumps(match, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)


def _program(seat: int) -> "OccupantJson":
    return {
        "kind": "player",
        "player": {"id": f"seat-{seat}", "display_name": f"Seat {seat}", "automated": True},
        "bot": None,
        "away": None,
        "absent": False,
        "deadline": None,
        "vacation_until": None,
        "rating_change": None,
        "waiting_since": None,
        "time_given": False,
        "substitute": None,
    }


def read_move(line: bytes, prompt_type: str) -> Choice:
    """The move on a line, or a ValueError that says what is wrong with it.

    As in the client libraries, a move with no `type` has its prompt's.
    """
    try:
        move: Any = orjson.loads(line)
    except orjson.JSONDecodeError:
        raise ValueError("It is not JSON. Write anything else to standard error.") from None
    match {"type": prompt_type} | move if isinstance(move, dict) else move:
        case {"type": "pass", "cards": list(cards)}:
            return Pass(tuple(map(parse_card, cards)))
        case {"type": "play", "card": card}:
            return Play(parse_card(card), revoke=move.get("revoke") is True)
        case {"type": "moon", "subtract": subtract, "add": add} if (
            type(subtract) is type(add) is int
        ):
            return Moon(subtract, add)
    raise ValueError(f"A {prompt_type} prompt takes a move such as {_EXAMPLES[prompt_type]}.")
