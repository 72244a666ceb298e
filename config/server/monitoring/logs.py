"""Log lines with named fields, the request's id, and no secrets."""

import json
import logging
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from config.environment import DELETIONS_FILE
from config.server.monitoring import traces

HIDDEN = "[hidden]"

logger = logging.getLogger(__name__)

# The project logs no secret on purpose. These catch one quoted by an exception or a library.
_SECRETS = re.compile(
    r"""
      \b(?:bl|whsec)_[\w+/=-]{20,}                                    # a token, a webhook's secret
    | (?P<scheme>\bBearer\ |/invites/|/join/)(?!<)[^\s/'"]+           # any bearer, an invite code
    | (?P<name>(?:code|token|secret|password)(?:=|\)=\())[^\s&'"),]+  # in a query, or an SQL key
    | (?P<user>://[^\s:/@]*:)[^\s/]+(?=@)                             # the password in a URL
    """,
    re.VERBOSE,
)


def without_secrets(text: str) -> str:
    for secret in settings.SECRETS:
        text = text.replace(secret, HIDDEN)
    return _SECRETS.sub(rf"\g<scheme>\g<name>\g<user>{HIDDEN}", text)


class JSONFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.entry(record), separators=(",", ":"), default=str)

    def entry(self, record: logging.LogRecord) -> dict[str, Any]:
        """A record's own `fields`, passed in `extra`, are trusted to hold no secret."""
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": without_secrets(_message(record)),
        }
        if trace := traces.current.get():
            entry["request_id"] = trace.id
        if record.exc_info:
            entry["exception"] = without_secrets(self.formatException(record.exc_info))
        return entry | getattr(record, "fields", {})


class TextFormatter(JSONFormatter):
    """An entry as plain text, for a person at a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        exception = entry.pop("exception", None)
        words = [entry.pop(name) for name in ("time", "level", "logger", "message")]
        line = " ".join([*words, *(f"{name}={value}" for name, value in entry.items())])
        return f"{line}\n{exception}" if exception else line


def deletions_file() -> Path:
    """Makes the data folder if need be, since in production nothing else does."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    return settings.DATA_DIR / DELETIONS_FILE


class DeletionsFile(logging.Handler):
    """A list in the data folder, since a server's output may be rotated away or never kept."""

    def emit(self, record: logging.LogRecord) -> None:
        try:
            with deletions_file().open("a") as file:
                print(self.format(record), file=file, flush=True)
                os.fsync(file)
        except OSError as error:
            logger.error("A deletion could not be added to %s: %s", DELETIONS_FILE, error)


def _message(record: logging.LogRecord) -> str:
    request = getattr(record, "request", None)
    if isinstance(request, HttpRequest) and record.name.startswith("django.") and record.args:
        # Django's lines about a failed request name its path.
        route = traces.route_of(request)
        return str(record.msg) % tuple(route if str(a).startswith("/") else a for a in record.args)
    return record.getMessage()
