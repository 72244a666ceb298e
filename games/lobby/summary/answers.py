from datetime import datetime
from typing import Annotated, NotRequired, TypedDict

from config.core.api.answers import one_of
from games.chat.unread import unread_messages
from games.matches.api.needs import count_needs
from players.friends.selectors import requests_to
from players.models import FOREVER, Player, Scope, Token
from players.public.answers import PlayerJson
from players.public.selectors import public_player


class SuspensionJson(TypedDict):
    until: Annotated[datetime | None, "Null means for good."]
    reason: str


class BadgesJson(TypedDict):
    your_turn: NotRequired[Annotated[int, "Matches in which you are to move."]]
    invitations: NotRequired[int]
    away: NotRequired[Annotated[int, "Seats that you can take back from a bot."]]
    unread_messages: NotRequired[int]
    unread_notifications: NotRequired[int]
    friend_requests: NotRequired[int]


class SummaryJson(BadgesJson):
    """The counts come only with the `read` scope."""

    player: PlayerJson
    scopes: list[Annotated[str, one_of(Scope)]]
    suspension: SuspensionJson | None


def summary_json(token: Token) -> SummaryJson:
    player = token.player
    badges: BadgesJson = _badges_json(player) if token.allows(Scope.READ) else {}
    return {
        "player": public_player(player),
        "scopes": token.scopes,
        "suspension": _suspension_json(player),
        **badges,
    }


def _badges_json(player: Player) -> BadgesJson:
    unread = player.notifications.filter(seq__gt=player.inbox.read_seq)
    return {
        **count_needs(player.pk),
        "unread_messages": unread_messages(player).count(),
        "unread_notifications": unread.count(),
        "friend_requests": requests_to(player).count(),
    }


def _suspension_json(player: Player) -> SuspensionJson | None:
    if not player.is_suspended:
        return None
    until = None if player.suspended_until == FOREVER else player.suspended_until
    return {"until": until, "reason": player.suspension_reason}
