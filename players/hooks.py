"""What `players` needs from the layers above it. `config/wiring.py` connects the hooks."""

from collections.abc import Mapping, Sequence

from config.core.hooks import Hook, Question
from players.models import Player

# Each step returns sections of the export, holding only what the player could see. Its return
# type, a TypedDict, gives their schema. A section that grows with history is an iterator, by
# `in_batches`.
on_export: Hook[[Player], Mapping[str, object]] = Hook("on_export")

# Inside the deletion's transaction. Each step removes what is personal.
on_erase: Hook[[Player], None] = Hook("on_erase")

# Takes a guest and an account, both locked. Each step refuses if a cap leaves no room for a merge.
before_merge: Hook[[Player, Player], None] = Hook("before_merge")

# Takes a guest and an account, both locked, inside the merge's transaction. Each step moves what
# the account should keep, or refuses with a `Problem`. `on_erase` then runs for the guest.
on_merge: Hook[[Player, Player], None] = Hook("on_merge")

# Takes who blocks and who is blocked, both locked, inside the block's transaction.
while_blocking: Hook[[Player, Player], None] = Hook("while_blocking")

# Takes who blocks and who is blocked, after that has committed, and again if it is repeated.
on_block: Hook[[Player, Player], None] = Hook("on_block")

# Takes pairs of ids, inside the transaction: a player, and someone who was their friend or whom
# they blocked.
on_parting: Hook[[Sequence[tuple[str, str]]], None] = Hook("on_parting")

# Takes a player's id, after their suspension, vacation or deletion has committed.
on_availability_change: Hook[[str], None] = Hook("on_availability_change")

# Takes an id. Each step gives the name of its match or tournament with that id, if it has one.
current_title: Hook[[str], str | None] = Hook("current_title")

# Takes a player and the display name that they want, and refuses it if a moderator's act bars it.
require_allowed_name: Question[[Player, str], None] = Question("require_allowed_name")
