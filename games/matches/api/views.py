from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.api.etags import WithETag
from games.matches.api.answers import MatchJson
from games.matches.api.presentation import match_json
from games.matches.api.serializers import HandQuery
from games.matches.selectors import require_hand, table_for
from games.matches.table import Table
from players.api.endpoints import READ_OR_PLAY, PlayerView


class TableView(PlayerView):
    """An endpoint that answers with a match."""

    compresses_writes = True

    def show(self, table: Table, status: int = 200) -> Response:
        return Response(match_json(table, self.player), status=status)


class MatchView(WithETag, TableView):
    scope = READ_OR_PLAY

    @extend_schema(operation_id="get_match", parameters=[HandQuery], responses=MatchJson)
    def get(self, request: Request, match_id: str) -> Response:
        """The match as you see it. Its `ETag` is a hash of that, and so of nothing hidden."""
        table = table_for(self.player, match_id)
        hand = self.query(HandQuery).get("hand") if request.query_params else None
        if hand is not None:
            require_hand(table, hand)
        return Response(match_json(table, self.player, hand))
