"""Who in this process listens to which channel. It lives on the event loop."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol, TypeAlias

from config.core.feeds.envelopes import Envelope
from config.core.feeds.sources import Change

# Called with the channel's new position, and what made it move if that is known.
Listener: TypeAlias = Callable[[int, Change | Envelope | None], None]


class ParkedRequest(Protocol):
    def interrupt(self) -> None:
        """Go back to the view."""

    def close(self) -> None:
        """Finish with what there is."""


class Switchboard:
    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.closing = False
        self.connected = False  # whether every process's announcements are arriving
        self.parked_requests: set[ParkedRequest] = set()
        self._listeners: dict[str, dict[Listener, int]] = {}
        # News is kept for a while, as it can arrive between a view's read and its parking.
        self._news: dict[str, int] = {}
        self._older_news: dict[str, int] = {}

    @property
    def channels(self) -> list[str]:
        return list(self._listeners)

    def listen(self, channel: str, seen: int, listener: Listener) -> None:
        """Call `listener` whenever the channel is known to be past `seen`, even at once."""
        self._listeners.setdefault(channel, {})[listener] = seen
        heard = self._news.get(channel) or self._older_news.get(channel, 0)
        if heard > seen:
            listener(heard, None)

    def stop_listening(self, channel: str, listener: Listener) -> None:
        del self._listeners[channel][listener]
        if not self._listeners[channel]:
            del self._listeners[channel]

    def hear(self, positions: Mapping[str, int], change: Change | None = None) -> None:
        """Wake the listeners, and keep the news for any who come just too late."""
        for channel, position in positions.items():
            self._news[channel] = max(position, self._news.get(channel, 0))
        self.wake(positions, change)

    def wake(self, positions: Mapping[str, int], change: Change | Envelope | None = None) -> None:
        for channel, position in positions.items():
            if listeners := self._listeners.get(channel):
                cause = change if change and change.channel == channel else None
                for listener, seen in list(listeners.items()):
                    if position > seen:
                        listener(position, cause)

    def forget_old_news(self) -> None:
        self._older_news, self._news = self._news, {}

    def start_over(self) -> None:
        """Forget all news, and send every parked request back to its view."""
        self._older_news, self._news = {}, {}
        for request in self.parked_requests:
            request.interrupt()

    def close(self) -> None:
        """End every wait, so that the server can stop without cutting anyone off."""
        self.closing = True
        for request in self.parked_requests:
            request.close()


switchboard = Switchboard()
