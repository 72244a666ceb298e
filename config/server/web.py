"""Running the web server, and with it everything else when embedded."""

import errno
import logging
import os
import socket
import sys
import threading
import time
from contextlib import nullcontext, suppress

import uvicorn
from django.conf import settings
from django.core.management import CommandError
from filelock import FileLock, Timeout

from bots.fast import warm_up
from config.environment import SERVER_LOCK_FILE
from config.server import children
from config.server.connections import Connection
from config.server.monitoring.logs import deletions_file
from config.server.workers import start_beat, start_workers

logger = logging.getLogger("blacklady.web")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # The hosts that mean every address.
# A restart may find its predecessor still on the way out.
_HANDOVER_SECONDS = 3


def serve(host: str, port: int, workers: int = 1) -> None:
    if settings.EMBEDDED and workers != 1:
        raise CommandError("Several workers need DATABASE_URL, REDIS_URL and SECRET_KEY.")
    if not settings.PUBLIC_URL_IS_SET:
        _assume_public_url(host, port)
    _allow_many_connections()
    _start_deletions_list()
    _require_free(host, port)
    logger.info("Loading the bots. The first start compiles them, which takes a little while.")
    warm_up()  # Here too, so that several web processes do not each compile them.
    if sys.stdout.isatty():
        threading.Thread(target=_say_where_to_play, args=[host, port], daemon=True).start()
    if not settings.EMBEDDED:
        with children.sharing_metrics() if workers > 1 else nullcontext():
            return _run_uvicorn(host, port, workers)
    try:
        only_server = FileLock(settings.DATA_DIR / SERVER_LOCK_FILE).acquire(_HANDOVER_SECONDS)
    except Timeout:
        raise CommandError(
            f"Another server is using {settings.DATA_DIR}. Stop it, or set BLACKLADY_DATA_DIR."
        ) from None
    with only_server:
        start_workers(settings.QUEUE_THREADS)
        start_beat()
        return _run_uvicorn(host, port, workers)


def _run_uvicorn(host: str, port: int, workers: int) -> None:
    uvicorn.run(
        "config.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="on",
        http=Connection,
        ws="none",
        proxy_headers=bool(settings.TRUSTED_PROXIES),
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_keep_alive=75,  # Longer than a proxy's usual 60 s, so that the proxy closes first.
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=60,  # A first start compiles the bots.
        access_log=False,
        log_config=None,
        server_header=False,
        date_header=False,  # The bridge sets it, when the answer leaves.
    )


def _say_where_to_play(host: str, port: int) -> None:
    """Waits until the port is open, so that this is the last line that a person sees."""
    listening = False
    while not listening:
        with suppress(OSError):
            socket.create_connection((_LOOPBACK_FOR.get(host, host), port), timeout=1).close()
            listening = True
        time.sleep(0.1)
    print(f"\nOpen {settings.PUBLIC_URL} to play. Ctrl-C stops the server.\n", flush=True)


def _require_free(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    gives_up_at = time.monotonic() + _HANDOVER_SECONDS
    while True:
        try:
            return socket.create_server((host, port), family=family).close()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise CommandError(f"Cannot listen on {host}: {error.strerror}.") from None
            if time.monotonic() > gives_up_at:
                raise CommandError(
                    f"Port {port} is taken. Stop what is using it, or choose another with --port."
                ) from None
        time.sleep(0.05)


def _assume_public_url(host: str, port: int) -> None:
    """Point links at this server. If it listens on a network, accept any host name."""
    name = "127.0.0.1" if host in _LOOPBACK_FOR else f"[{host}]" if ":" in host else host
    settings.PUBLIC_URL = os.environ["BLACKLADY_PUBLIC_URL"] = f"http://{name}:{port}"
    if host not in _LOOPBACK:
        settings.ALLOWED_HOSTS = ["*"]
        os.environ["BLACKLADY_ALLOWED_HOSTS"] = "*"


def _start_deletions_list() -> None:
    """Create the file, so that after a restore an empty list can be told from a lost one."""
    try:
        deletions_file().touch()
    except OSError as error:
        logger.warning("Deletions will be listed only in this output: %s", error)


def _allow_many_connections() -> None:
    """Each parked request is an open file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
