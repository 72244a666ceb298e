"""Declaring a feed: what it holds, and who may read which side of it.

Views and audiences render through the same `FeedSource`, so it alone decides what a reader sees.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Self, TypeVar

Item = Mapping[str, Any]
_Viewpoint = TypeVar("_Viewpoint", bound=Hashable)


@dataclass(frozen=True)
class Feed:
    """A feed from one point of view, as of one moment."""

    key: str  # what the items are called in the answer
    channel: str  # which moves when a reader who waits should look again
    head: int  # the last `seq`
    read: Callable[[int, int], Sequence[Item]]  # (after, limit): items in order, none past `head`
    extras: Callable[[], Item] = dict  # more fields for the answer; a stream sends them as events
    ready: bool | None = None  # whether a long poll should end; with None, at the first new item


@dataclass(frozen=True)
class Change:
    """What moved a channel, announced so that its source need not be loaded again."""

    channel: str
    value: Any  # for `FeedSource.after_change`
    dump: Callable[[Any], bytes]  # for `FeedSource.load_change`, in other processes


@dataclass(frozen=True)
class Reader:
    id: str
    access_channels: dict[str, int]  # their positions; one moves when access may have ended
    expires_at: datetime | None  # when access ends by itself
    player: Any  # what `FeedSource.viewpoint` is given
    count_request: Callable[[], None]  # spends a rate limit for a poll that runs no view


class FeedSource(ABC, Generic[_Viewpoint]):
    """What a feed is made from, as of one moment.

    Only `__init__` and the `Feed`'s `read` may make a query. The rest runs on the event loop.
    """

    key: str
    channel: str  # announced with each new `head`
    head: int
    # The positions of what it shows that moves no `head`, such as a player's name. If one of these
    # channels moves, the source is loaded again when next needed.
    also_shows: Mapping[str, int] = {}

    @abstractmethod
    def __init__(self, key: str) -> None:
        """Load it, and set `key`, `channel` and `head`. A `Problem` says that it is gone.

        Besides in a view, this runs in each process that has readers, once for every change
        that `after_change` does not cover.
        """

    def after_change(self, value: Any) -> Self | None:
        """Optional: the source after a `Change`, or None to load it. Some may have been missed."""
        return None

    def load_change(self, dumped: bytes) -> Any:
        """Optional: a `Change`'s value, or None to load. A `ValueError` says it is unreadable."""
        return None

    @abstractmethod
    def viewpoint(self, player: Any) -> _Viewpoint:
        """All that decides what this player sees. Raise a `Problem` if they may see nothing."""

    @abstractmethod
    def feed(self, viewpoint: _Viewpoint, until: str | None) -> Feed:
        """It is rendered once for all who share `viewpoint`. `until` is the query parameter."""

    @abstractmethod
    def needs_query(self, after: int) -> bool:
        """Whether reading on from this cursor makes a query, and so needs a thread."""
