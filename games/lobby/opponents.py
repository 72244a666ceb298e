"""The people whom a player has met lately."""

from datetime import datetime
from typing import Annotated, Any, TypedDict

from django.db.models import Count, Max, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.pagination import PageQuery, page_of, paged
from games.matches.models import SeatKind
from players.api.endpoints import PlayerView
from players.blocks.selectors import reachable_by
from players.models import Player, Scope
from players.public.answers import PlayerJson
from players.public.selectors import public_player

RECENT_MATCHES = 100


class OpponentJson(TypedDict):
    player: PlayerJson
    matches: Annotated[int, "How many of your last 100 matches they were in."]
    last_played_at: datetime


def recent_opponents(player: Player) -> QuerySet[Any]:
    dealt = player.seats.filter(match__hand_start_seq__gt=0).order_by("-match__moved_at")
    recent = list(dealt.values_list("match", flat=True)[:RECENT_MATCHES])
    met = reachable_by(player).filter(seats__match__in=recent, seats__kind=SeatKind.PLAYER)
    return met.exclude(pk=player.pk).annotate(
        matches=Count("seats"), last_played_at=Max("seats__match__moved_at")
    )


def opponent_json(met: Any) -> OpponentJson:
    return {
        "player": public_player(met),
        "matches": met.matches,
        "last_played_at": met.last_played_at,
    }


class OpponentsView(PlayerView):
    scope = Scope.READ

    @extend_schema(
        operation_id="list_opponents", parameters=[PageQuery], responses=page_of(OpponentJson)
    )
    def get(self, request: Request) -> Response:
        """The people and programs in your last 100 matches, latest first."""
        return paged(self, recent_opponents(self.player), opponent_json, "-last_played_at")
