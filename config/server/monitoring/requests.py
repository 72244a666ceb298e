"""Gives each request an id, a log line and its place in the metrics."""

import logging
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from config.core.feeds.visits import SCOPE_KEY, visit_of
from config.server.asgi import App, Message, Receive, Scope, Send
from config.server.monitoring import metrics, traces

CLIENT_LEFT = 499  # nginx's status for a request that nobody waited for

logger = logging.getLogger("blacklady.requests")
_Handler = Callable[[HttpRequest], HttpResponseBase]
_HEADER = b"x-request-id"
_USABLE_ID = re.compile(rb"[\w.=:-]{1,64}")
_METHODS = frozenset(method.value for method in HTTPMethod)


class Observed:
    """It sits outside the threads, so a request's time includes its wait for one."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        trace, status, started = traces.Trace(_request_id(scope)), CLIENT_LEFT, time.perf_counter()
        traces.current.set(trace)

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"].append((_HEADER, trace.id.encode()))
            await send(message)

        try:
            await self.app(scope, receive, send_with_id)
        finally:
            if (visit := scope.get(SCOPE_KEY)) and visit.trace and trace.route == traces.UNROUTED:
                trace = replace(visit.trace, id=trace.id)  # A renewed poll, which ran no view.
            _record(scope, trace, status, time.perf_counter() - started)


def describe_requests(get_response: _Handler) -> _Handler:
    """Middleware that tells `Observed` what only Django knows."""

    def handle(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if trace := traces.current.get():
            if (visit := visit_of(request)) and visit.hold:
                visit.trace, trace.parked = trace, True
            trace.route = traces.route_of(request)
            trace.player = getattr(getattr(request, "auth", None), "player_id", None)
            if request.resolver_match and response.status_code < 300:  # Only real ids are logged.
                trace.match = request.resolver_match.kwargs.get("match_id")
        return response

    return handle


def _request_id(scope: Scope) -> str:
    """The proxy's or the client's, if it sent one, so that their logs can be joined to ours."""
    for name, value in scope["headers"]:
        if name == _HEADER and _USABLE_ID.fullmatch(value):
            return str(value, "ascii")
    return secrets.token_hex(8)


def _record(scope: Scope, trace: traces.Trace, status: int, seconds: float) -> None:
    method = scope["method"] if scope["method"] in _METHODS else "OTHER"
    metrics.count_request(method, trace.route, status, None if trace.parked else seconds)
    if status == 200 and trace.route in settings.PROBE_PATHS:
        return
    fields = {
        "method": method,
        "route": trace.route,
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    if trace.player:
        fields["player"] = trace.player
    if trace.match:
        fields["match"] = trace.match
    logger.info("request", extra={"fields": fields})
