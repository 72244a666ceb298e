"""The note that a feed's view and the parking layer pass to each other."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpRequest

from config.core.feeds.open_waits import OpenWait
from config.core.feeds.sources import FeedSource, Reader

SCOPE_KEY = "blacklady.visit"


class PageRequest(NamedTuple):
    """What a parked reader asks for. Equal requests from one viewpoint get the same page."""

    after: int
    until: str | None = None
    stream: bool = False
    timed_out: bool = False  # a long poll has run out, and takes what there is


@dataclass(frozen=True, slots=True)
class Hold:
    """How a view asks for its request to be held open."""

    reader: Reader
    request: PageRequest
    seconds: float = 0  # how long a long poll may wait
    has_more: bool = False  # a stream's backlog did not fit one page


@dataclass(slots=True)
class Visit:
    """One client request, for which the view may be called many times, or not at all."""

    repeat: bool = False  # the rate limit has counted it already
    timed_out: bool = False  # the view must answer with what there is
    resume_after: int | None = None  # how far a stream has got
    hold: Hold | None = None
    open_wait: OpenWait | None = None  # its place among its player's open waits
    source: FeedSource[Any] | None = None  # what the view loaded, until its audience takes it
    trace: Any = None  # how the log describes this request, or the one that it renews


def visit_of(request: HttpRequest) -> Visit | None:
    """None where nothing can be parked: under a plain WSGI server, and in Django's test client."""
    visit: Visit | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
    return visit
