"""The real settings, with what tests cannot share or afford swapped out.

With DATABASE_URL and REDIS_URL set, the suite runs on PostgreSQL and Redis; otherwise on SQLite.
"""

import os
import secrets
import tempfile
from pathlib import Path

os.environ.setdefault("SECRET_KEY", secrets.token_urlsafe(50))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # On a busy machine, more only wait and spin.

from config.settings import *  # noqa: F403
from config.settings import ALLOWED_HOSTS, DATABASES, EMBEDDED

_run = secrets.token_hex(4)
DATABASES["default"]["TEST"] = {"NAME": ":memory:" if EMBEDDED else f"test_blacklady_{_run}"}
if "BLACKLADY_DATA_DIR" not in os.environ:  # Or deletions would be listed in the user's own.
    _data_folder = tempfile.TemporaryDirectory(prefix="blacklady-")
    DATA_DIR = Path(_data_folder.name)
REDIS_KEY_PREFIX = f"test-{_run}:"
ALLOWED_HOSTS += ["testserver"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS_ON = False  # The `rate_limits` fixture turns them on.
WHITENOISE_AUTOREFRESH = True  # Or each test client would list every static file first.
