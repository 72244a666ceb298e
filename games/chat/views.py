from drf_spectacular.utils import extend_schema
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from config.core.feeds.markers import NewReadMarkerSerializer, ReadMarkerJson
from config.core.feeds.responses import FEED_RENDERERS, FeedQuery, feed_response, feed_schema
from games.chat.answers import ChatItem, MessageJson
from games.chat.feed import Chat
from games.chat.selectors import message_json
from games.chat.serializers import NewMessageSerializer
from games.chat.services import send_message
from games.chat.unread import mark_read, read_up_to
from games.matches.selectors import load_table, require_seat
from players.api.endpoints import READ_OR_PLAY, PlayerView


class MessagesView(PlayerView):
    scope = READ_OR_PLAY

    def get_renderers(self) -> list[BaseRenderer]:
        """Only reading can be a stream."""
        if self.request.method == "POST":
            return super().get_renderers()
        return [renderer() for renderer in FEED_RENDERERS]

    @feed_schema("messages", list[ChatItem])
    def get(self, request: Request, match_id: str) -> Response:
        """The table's chat, as a feed, for those who have a seat."""
        return feed_response(request, self.query(FeedQuery), Chat(match_id), self.reader)

    @extend_schema(
        operation_id="send_message",
        request=NewMessageSerializer,
        responses={201: MessageJson},
    )
    def post(self, request: Request, match_id: str) -> Response:
        """Say something to the table: before, during or after the match."""
        table, message = send_message(match_id, self.player, **self.body(NewMessageSerializer))
        return Response(message_json(table, message), status=201)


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
