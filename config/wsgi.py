"""Django's request handler. `config.asgi` runs it in threads, and adds waiting."""

import os

import django
from django.conf import settings

from config.core.postgresql import limits

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.handler import Handler  # noqa: E402 - DRF reads the settings on import.

application = Handler()
limits.impose(settings.DATABASE_TIMEOUT)
