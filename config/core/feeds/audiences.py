"""Everyone in this process who waits on one feed, told together.

A change is loaded once, or not at all if its announcement carries it. It is rendered once for each
point of view, so 200 spectators get the same bytes. That happens on the event loop, unless the
source must be loaded or says that it `needs_query`.

A feed only grows, so one that the database has less of than was heard has been restored from a
backup. This process then drops every copy, and sends all its readers back to their views.
"""

import asyncio
import logging
from collections.abc import Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from django.db import Error as DatabaseError
from django.db import close_old_connections

from config.core.feeds import responses
from config.core.feeds.envelopes import Envelope
from config.core.feeds.sources import Change, Feed, FeedSource, Reader
from config.core.feeds.switchboard import switchboard
from config.core.feeds.visits import PageRequest
from config.core.problems import Problem

THREADS = 2

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="feeds")
_audiences: dict[tuple[type, str], "Audience"] = {}


@dataclass(frozen=True, slots=True)
class Page:
    body: bytes | None  # None while a long poll should go on waiting
    cursor: int
    head: int
    channel: str  # which moves past `head` when there is more


_Requests: TypeAlias = Sequence[tuple[Reader, PageRequest]]
_Prepared: TypeAlias = tuple[FeedSource[Any] | None, Sequence[Page | None]]


class Member(Protocol):
    reader: Reader
    request: PageRequest

    def receive(self, page: Page | None) -> None:
        """None if the view must answer: the feed refused, failed, or is behind the cursor."""


class Audience:
    def __init__(self, source: FeedSource[Any]) -> None:
        self._kind, self._key, self.channel = type(source), source.key, source.channel
        self._members = 0
        self._source: FeedSource[Any] | None = None
        self.heard = source.head  # the furthest that the feed is known to have got
        self._also_shows: Mapping[str, int] = {}
        self._times_outdated = 0
        self._asking: list[Member] = []
        self._telling: asyncio.Task[None] | None = None
        switchboard.listen(self.channel, source.head, self._moved)

    @classmethod
    def of(cls, source: FeedSource[Any]) -> "Audience":
        """The audience of a source that has just been loaded. `join` it at once."""
        name = (type(source), source.key)
        audience = _audiences.get(name) or _audiences.setdefault(name, cls(source))
        # Either the feed has moved since the view read it, or it was restored. A load tells which.
        if source.head < audience.heard:
            audience.outdate()
        audience._keep(source)
        return audience

    def join(self) -> None:
        self._members += 1

    def leave(self) -> None:
        self._members -= 1
        if not self._members:
            del _audiences[self._kind, self._key]
            switchboard.stop_listening(self.channel, self._moved)
            self._listen_for_edits({})
            self._source = None

    @property
    def source(self) -> FeedSource[Any] | None:
        """None if the feed is known to have changed since it was last loaded."""
        return self._source if self._source and self._source.head >= self.heard else None

    def outdate(self, *_: object) -> None:
        """Have the next page come from the database."""
        self._source = None
        self._times_outdated += 1

    def ask(self, member: Member) -> None:
        """`member` will `receive` a page, along with all who ask in this turn of the loop."""
        self._asking.append(member)
        if self._telling is None:
            self._telling = asyncio.create_task(self._tell_all())

    def forget(self) -> None:
        self.outdate()
        self.heard = 0
        switchboard.listen(self.channel, 0, self._moved)

    def _moved(self, position: int, change: Change | Envelope | None) -> None:
        """A change made here comes back through Redis, by when the source has it already."""
        self.heard = max(self.heard, position)
        if change and self._source and self._source.head < position:
            self._source = _after(self._source, change)
            if self._source:
                self._listen_for_edits(self._source.also_shows)

    def _keep(self, source: FeedSource[Any]) -> None:
        if source.head >= self.heard:
            self._source, self.heard = source, source.head
            self._listen_for_edits(source.also_shows)

    def _listen_for_edits(self, positions: Mapping[str, int]) -> None:
        before, self._also_shows = self._also_shows, positions
        if before != positions:
            for channel in before:
                switchboard.stop_listening(channel, self.outdate)
            for channel, seen in positions.items():
                switchboard.listen(channel, seen, self.outdate)

    async def _tell_all(self) -> None:
        while asking := self._asking:
            self._asking, times_outdated, heard = [], self._times_outdated, self.heard
            source, pages = await self._prepare([(each.reader, each.request) for each in asking])
            if source and source.head < heard:
                start_over()
            if source and self._members and times_outdated == self._times_outdated:
                self._keep(source)
            for member, page in zip(asking, pages, strict=True):
                member.receive(page)
            if self._asking:
                await asyncio.sleep(0)
        self._telling = None

    async def _prepare(self, requests: _Requests) -> _Prepared:
        source = self.source

        def in_thread() -> _Prepared:
            close_old_connections()
            loaded = source or self._kind(self._key)
            return loaded, _pages(loaded, requests)

        try:
            if source and not any(source.needs_query(request.after) for _, request in requests):
                return source, _pages(source, requests)
            return await asyncio.get_running_loop().run_in_executor(_threads, in_thread)
        except (Problem, DatabaseError):
            pass  # Each reader's view will meet the same, and answer for it.
        except Exception:
            logger.exception("The feed %s could not be read.", self.channel)
        return None, [None] * len(requests)


def heard_positions() -> dict[str, int]:
    return {audience.channel: audience.heard for audience in _audiences.values()}


def start_over() -> None:
    logger.warning("A feed has gone back, as after a restore. Every feed is loaded again.")
    switchboard.start_over()
    for audience in _audiences.values():
        audience.forget()


def _after(source: FeedSource[Any], change: Change | Envelope) -> FeedSource[Any] | None:
    """None if it must be loaded."""
    try:
        value = change.value if isinstance(change, Change) else source.load_change(change.open())
        return None if value is None else source.after_change(value)
    except (ValueError, Problem) as error:  # As when two releases run side by side.
        logger.warning("A change to %s is unreadable, so it is loaded: %s", source.channel, error)
    except Exception:
        logger.exception("A change to %s could not be applied, so it is loaded.", source.channel)
    return None


def _pages(source: FeedSource[Any], requests: _Requests) -> list[Page | None]:
    rendered: dict[tuple[Hashable, PageRequest], Page] = {}

    def page_for(reader: Reader, request: PageRequest) -> Page | None:
        if request.after > source.head:  # This copy may only be late, so the view must decide.
            return None
        try:
            viewpoint = source.viewpoint(reader.player)
        except Problem:
            return None
        if (viewpoint, request) not in rendered:
            rendered[viewpoint, request] = _page(source.feed(viewpoint, request.until), request)
        return rendered[viewpoint, request]

    return [page_for(reader, request) for reader, request in requests]


def _page(feed: Feed, request: PageRequest) -> Page:
    if request.stream or request.timed_out or responses.is_ready(feed, request.after):
        return Page(*responses.render(feed, request.after, request.stream), feed.head, feed.channel)
    return Page(None, request.after, feed.head, feed.channel)
