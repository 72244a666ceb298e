"""The items of the chat feed."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Literal, TypeAlias, TypedDict

from config.core.api.answers import Named
from players.public.answers import PlayerJson

WhyHidden: TypeAlias = Literal["removed", "deleted", "blocked", "chat_off"]


class MessageJson(TypedDict):
    seq: int
    type: Literal["message"]
    at: datetime
    player: Annotated[PlayerJson | None, "The author; null once deleted."]
    seat: Annotated[int | None, "Null once the author has given up the seat."]
    text: str | None
    hidden: Annotated[WhyHidden | None, "Why `text` is null."]


class MessageRemovedJson(TypedDict):
    seq: int
    type: Literal["message_removed"]
    at: datetime
    message: Annotated[int, "The `seq` of the message to stop showing."]


ChatItem: TypeAlias = Annotated[MessageJson | MessageRemovedJson, Named("ChatItem")]


class ExportedMessageJson(TypedDict):
    match: str
    seq: int
    at: datetime
    text: Annotated[str | None, "Null if a moderator removed it."]


class ExportedMarkerJson(TypedDict):
    match: str
    seq: int


class ChatExport(TypedDict):
    messages_read: Iterable[ExportedMarkerJson]
    messages: Iterable[ExportedMessageJson]
