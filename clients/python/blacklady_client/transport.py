"""One attempt at one request. Every failure becomes `Refused` or `Unreachable`."""

import gzip
import json
import math
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from blacklady_client.clock import ServerClock
from blacklady_client.errors import Json, Refused, Unreachable


class _NoRedirects(HTTPRedirectHandler):
    """Follows none: urllib would send the token to another host, and turn a POST into a GET."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def _body_of(response: HTTPResponse | HTTPError) -> bytes:
    body = response.read()
    return gzip.decompress(body) if response.headers.get("Content-Encoding") == "gzip" else body


class Transport:
    def __init__(self, url: str, clock: ServerClock) -> None:
        self._url, self._clock = url, clock
        self._opener = build_opener(_NoRedirects)

    def json(self, request: Request, timeout: float) -> Json:
        """An answer with no body is `{}`."""
        request.add_header("Accept-Encoding", "gzip")
        with self._open(request, timeout) as response:
            answer: Json = json.loads(_body_of(response) or b"{}")
            return answer

    def events(self, request: Request, timeout: float) -> Iterator[tuple[str, Json] | None]:
        """Each server-sent event's name and data. A keep-alive comment gives None."""
        with self._open(request, timeout) as response:
            fields: dict[str, str] = {}
            for line in response:
                if line.strip():
                    name, _, value = line.decode().partition(":")
                    fields[name] = value.strip()
                else:
                    data = fields.get("data")
                    yield (fields.get("event", "item"), json.loads(data)) if data else None
                    fields = {}

    @contextmanager
    def _open(self, request: Request, timeout: float) -> Iterator[HTTPResponse]:
        sent_at = time.time()
        try:
            try:
                response = self._opener.open(request, timeout=timeout)
            except HTTPError as error:
                with error:
                    raise self._failure(error) from None
            with response:
                self._clock.note(response.headers.get("Date", ""), sent_at)
                yield response
        except (EOFError, HTTPException, OSError, zlib.error) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"Cannot reach {self._url}: {cause}.") from error
        except ValueError:
            raise Unreachable(f"{self._url} does not answer like a Black Lady server.") from None

    def _failure(self, error: HTTPError) -> Refused | Unreachable:
        wait = error.headers.get("Retry-After", "")
        retry_after = int(wait) if wait.isdecimal() else 0
        is_ours = error.code < 500 and error.headers.get_content_type().endswith("json")
        said: Any = json.loads(_body_of(error)) if is_ours else {}
        match said:
            case {"code": _, "detail": _} as problem:
                return Refused(problem, retry_after)
            case {"error": code} as problem:  # OAuth has its own form.
                detail = problem.get("error_description", code)
                return Refused(problem | {"code": code, "detail": detail}, retry_after)
        moved = f" It points to {to}." if (to := error.headers.get("Location")) else ""
        text = f"{self._url} answered {error.code} {error.reason}.{moved}"
        may_pass = error.code >= 500 or error.code in (408, 429)
        return Unreachable(text, retry_after=retry_after if may_pass else math.inf)
