"""Middleware for life behind a proxy or a load balancer."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from config.core.api.errors import problem_response
from config.core.errors import Errors
from config.core.problems import Problem

logger = logging.getLogger(__name__)
_Handler = Callable[[HttpRequest], HttpResponseBase]


def behind_a_proxy(get_response: _Handler) -> _Handler:
    def handle(request: HttpRequest) -> HttpResponseBase:
        if request.path_info in settings.PROBE_PATHS:
            # Probes come by whatever address the machine has, and their answers hold no links.
            request.META["HTTP_HOST"] = "localhost"
        # `/readyz` is refused too, since no move would get through this proxy.
        always_answered = request.path_info in ("/healthz", "/metrics")
        if not always_answered and (fault := _why_a_redirect_would_loop(request)):
            logger.error("The proxy at %s is misconfigured. %s", request.META["REMOTE_ADDR"], fault)
            return problem_response(fault)
        return get_response(request)

    return handle


def _why_a_redirect_would_loop(request: HttpRequest) -> Problem | None:
    """The web server makes a request secure only on the word of a trusted proxy."""
    if request.is_secure() or not settings.SECURE_SSL_REDIRECT:
        return None
    claimed = request.META.get("HTTP_X_FORWARDED_PROTO")
    if claimed == "https":
        return Errors.server_error("untrusted_proxy")
    if claimed is None and "HTTP_X_FORWARDED_FOR" in request.META:
        return Errors.server_error("no_forwarded_proto")
    return None
