"""What is known about the request being served, wherever in the process its work happens."""

from contextvars import ContextVar
from dataclasses import dataclass

from django.http import HttpRequest

UNROUTED = "other"


@dataclass(slots=True)
class Trace:
    id: str
    route: str = UNROUTED
    player: str | None = None
    match: str | None = None
    parked: bool = False


current: ContextVar[Trace | None] = ContextVar("trace", default=None)


def route_of(request: HttpRequest) -> str:
    """The pattern that matched. The path itself may hold an invite code, and so is never kept."""
    resolved = request.resolver_match
    return f"/{resolved.route}" if resolved else UNROUTED
