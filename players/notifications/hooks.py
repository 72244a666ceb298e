"""What delivery asks of the features that notify. `config/wiring.py` connects the hooks."""

from config.core.hooks import Hook, Question
from players.notifications.models import Notification

# Asked before each push and mail. A step returns False if its feature's notification has since
# been read, answered or withdrawn. It returns True for other features' notifications.
is_relevant: Hook[[Notification], bool] = Hook("is_relevant")


# Takes a player's id, a match's id and a turn: is that prompt still theirs to answer?
turn_is_open: Question[[str, str, int], bool] = Question("turn_is_open")

# Takes a player's id: how many matches need them? It is the number on their app's icon.
badge_count: Question[[str], int] = Question("badge_count")
