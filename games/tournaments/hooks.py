"""What tournaments need from the layers above. `config/wiring.py` connects the hooks."""

from config.core.hooks import Hook
from players.models import Player

# Takes a player and a tournament's id, as an entry that was never played is deleted.
on_withdrawal: Hook[[Player, str], None] = Hook("on_withdrawal")

# Takes an organiser and a name for a tournament, and raises if they may not use it.
require_allowed_name: Hook[[Player, str], None] = Hook("require_allowed_tournament_name")
