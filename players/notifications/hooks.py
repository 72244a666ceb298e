"""What the inbox and delivery ask of the features that notify. `config/wiring.py` connects them."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, TypedDict

from django.db.models import Exists, Q, Subquery

from config.core.hooks import Hook, Question
from players.notifications.models import Notification
from players.public.answers import PlayerJson


class NotificationTableJson(TypedDict):
    """A notification's match, as it is now."""

    preset: str
    players: Annotated[
        list[PlayerJson], "The others who have sat down, but for any whom you block."
    ]
    invited: Annotated[bool, "Whether an invitation there still waits for your answer."]
    replaces: Annotated[PlayerJson | None, "Whom you are invited to take over from."]


# Asked before each push and mail. A step returns False if its feature's notification has since
# been read, answered or withdrawn. It returns True for other features' notifications.
is_relevant: Hook[[Notification], bool] = Hook("is_relevant")


# Takes a player's id, a match's id and a turn: is that prompt still theirs to answer?
turn_is_open: Question[[str, str, int], bool] = Question("turn_is_open")

# Takes a `your_turn`: when did its player answer the prompt before it, if they did so themselves?
last_moved_at: Question[[Notification], datetime | None] = Question("last_moved_at")

# Part of a query on notifications: it finds those whose `turn_text` can still be answered.
turn_is_unanswered: Question[[], Q] = Question("turn_is_unanswered")

# Takes a player's id, and gives part of a query on theirs: the name of each one's match, or null.
match_name: Question[[str], Subquery] = Question("match_name")

# The same, for the name of each one's tournament: that of its `tournament_text`, or of its match.
tournament_name: Question[[str], Subquery] = Question("tournament_name")

# The same, for whether they may open the tournament of each one's `tournament_text`.
may_open_tournament: Question[[str], Exists] = Question("may_open_tournament")

# Takes a player's id and some matches' ids, and gives those that the player may open, by id.
tables: Question[[str, Collection[str]], dict[str, NotificationTableJson]] = Question("tables")

# Takes a player's id: how many matches need them? It is the number on their app's icon.
badge_count: Question[[str], int] = Question("badge_count")
