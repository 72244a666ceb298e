"""What the core needs from the layers above it. `config/wiring.py` connects the hooks."""

from collections.abc import Collection

from django.db.models.expressions import Combinable

from config.core.hooks import Hook, Question
from config.core.tasks import EXPERT_BOTS_QUEUE, URGENT_BOTS_QUEUE, Task
from games.matches.table import Table

# Inside the transaction in which a hand is scored, and before `on_match_end`.
on_hand_scored: Hook[[Table], None] = Hook("on_hand_scored")

# Inside the transaction in which a match finishes, or is cancelled or annulled.
on_match_end: Hook[[Table], None] = Hook("on_match_end")

# After each change to a waiting table. It starts if these steps leave no seat vacant.
before_start: Hook[[Table], None] = Hook("before_start")

# When the sweep has ended a moderator's pause that a Swiss round could wait for no longer.
on_pause_lapsed: Hook[[Table], None] = Hook("on_pause_lapsed")

# When the sweep tries a damaged match again, and can read it.
on_repair: Hook[[Table], None] = Hook("on_repair")

# Takes the ids of Swiss tables that have ended: by seat, the places that their tournaments gave.
given_places: Question[[Collection[str]], dict[str, list[int | None]]] = Question("given_places")

# For a query on seats: each field of their table's `Billing`, by name.
billing_columns: Question[[], dict[str, Combinable]] = Question("billing_columns")

# Each is good for one turn, at whichever table of its kind is next.
PLAY_BOTS: Task[[]] = Task("bots.play")
PLAY_EXPERTS: Task[[]] = Task("bots.play_experts", queue=EXPERT_BOTS_QUEUE)
# Takes the id of a match with a move at a deadline, which waits for no turn.
MOVE_AT_DEADLINE: Task[[str]] = Task("bots.move", queue=URGENT_BOTS_QUEUE)


def bots_task(has_expert: bool) -> Task[[]]:
    return PLAY_EXPERTS if has_expert else PLAY_BOTS
