"""Where Celery's messages wait: in Redis or, embedded, in this process."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from kombu.transport import redis
from redis.connection import parse_url


def celery_settings() -> dict[str, Any]:
    if not settings.REDIS_URL:
        return {"broker_url": "memory://localhost"}
    # Kombu reads a query in its own way, and checks no certificate unless it is told to.
    url, options = urlsplit(settings.REDIS_URL), parse_url(settings.REDIS_URL)
    tls = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
    tls |= {name: value for name, value in options.items() if name.startswith("ssl_")}
    return {
        "broker_url": f"redis://{url.netloc}/{options.get('db', 0)}",
        "broker_transport": f"{__name__}:InRedis",
        "broker_use_ssl": tls if url.scheme == "rediss" else None,
    }


class InRedis(redis.Transport):
    class Channel(redis.Channel):
        # Do not put unfinished messages back on closing: through a lost connection, that crashes
        # the worker. A periodic task finds their work.
        do_restore = False
