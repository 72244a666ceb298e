"""Gzip, for the clients that ask: JSON and static files.

The length of a compressed body says something of what is in it (BREACH), so no credential is ever
compressed. Only a write issues one, and a write's answer goes as it is unless its view sets
`compresses_writes`. `tests/config/test_compression.py` holds every route to that.
"""

import re
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.text import compress_string
from rest_framework.permissions import SAFE_METHODS

from config.server.asgi import Headers, Scope
from config.server.bridge import Answer

_JSON = "application/json"
_MIN_BYTES = 200  # as in Django's middleware
# Django's own pattern takes `gzip;q=0`, which is a refusal, for a request.
_ASKS_FOR_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.0]*[1-9]))")


def may_compress(method: str | None, view: object) -> bool:
    return method in SAFE_METHODS or getattr(view, "compresses_writes", False)


class Compression(GZipMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        """Compressing weakens an ETag, and WhiteNoise knows only the strong one."""
        etag = request.META.get("HTTP_IF_NONE_MATCH")
        if etag and request.path_info.startswith(settings.STATIC_URL):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not _suits_gzip(request, response):
            return response
        if _ASKS_FOR_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


def _suits_gzip(request: HttpRequest, response: HttpResponseBase) -> bool:
    if request.path_info.startswith(settings.STATIC_URL):
        return response.status_code == 200
    if response.get("Content-Type") != _JSON or request.resolver_match is None:
        return False
    return may_compress(request.method, getattr(request.resolver_match.func, "view_class", None))


def page_answer(scope: Scope, headers: Headers, page: bytes) -> Answer:
    """A long poll's page that is sent from the event loop, where no middleware sees it."""
    asked = b",".join(value for name, value in scope["headers"] if name == b"accept-encoding")
    if len(page) < _MIN_BYTES or not _ASKS_FOR_GZIP.search(asked.decode("latin-1")):
        return Answer.of(200, headers, page, _JSON)
    encoding = [(b"content-encoding", b"gzip"), (b"vary", b"Accept-Encoding")]
    return Answer.of(200, headers + encoding, _compressed(page), _JSON)


@lru_cache(maxsize=16)  # All who share a point of view are sent the same page.
def _compressed(page: bytes) -> bytes:
    return compress_string(page, max_random_bytes=Compression.max_random_bytes)
