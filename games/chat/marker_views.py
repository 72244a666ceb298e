from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.feeds.markers import NewReadMarkerSerializer, ReadMarkerJson
from games.chat.unread import mark_read, read_up_to
from games.matches.selectors import load_table, require_seat
from players.api.endpoints import READ_OR_PLAY, PlayerView


class MessagesReadView(PlayerView):
    scope = READ_OR_PLAY

    @extend_schema(operation_id="get_messages_read", responses=ReadMarkerJson)
    def get(self, request: Request, match_id: str) -> Response:
        """How far you have read the table's chat, on any device."""
        require_seat(load_table(match_id), self.player)
        return Response(ReadMarkerJson(seq=read_up_to(self.player, match_id)))

    @extend_schema(
        operation_id="mark_messages_read", request=NewReadMarkerSerializer, responses=ReadMarkerJson
    )
    def put(self, request: Request, match_id: str) -> Response:
        """Mark the table's chat as read, up to `seq`."""
        wanted = self.body(NewReadMarkerSerializer)
        require_seat(load_table(match_id), self.player)
        return Response(ReadMarkerJson(seq=mark_read(self.player, match_id, **wanted)))
