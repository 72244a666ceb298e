"""The app that `celery -A config` finds, for running Celery's own commands in production."""

import logging
import os
import sys
from typing import Any

import django
from celery import signals
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import OperationalError, connections

from config.core import tasks
from config.database.readiness import require_migrated

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
try:
    django.setup()
except ImproperlyConfigured as error:
    sys.exit(f"blacklady: {error}")
if settings.EMBEDDED:
    sys.exit("blacklady: Celery's own commands need DATABASE_URL, REDIS_URL and SECRET_KEY.")

app = tasks.celery_app()
app.conf.update(
    beat_scheduler="config.server.workers:PeriodicTasks",
    worker_consumer="config.server.workers:PatientConsumer",
    worker_concurrency=4,
)
app.autodiscover_tasks(lambda: [installed.name for installed in apps.get_app_configs()])
_formatter = logging.getLogger().handlers[0].formatter


@signals.worker_init.connect
def _prepare_worker(**_: Any) -> None:
    from bots.fast import warm_up  # Slow to import, and `inspect` has no use for it.
    from config.server.workers import prepare_for_tasks

    try:
        BaseCommand().check()
        require_migrated()
    except (CommandError, ImproperlyConfigured, OperationalError) as error:
        sys.exit(f"blacklady: {error}")  # Celery would log any other exception, and go on.
    connections.close_all()  # Its children are forked, and must not share one.
    prepare_for_tasks()
    warm_up()


@signals.celeryd_after_setup.connect
def _add_the_bots_other_queues(**_: Any) -> None:
    # Celery has applied `-Q` by now.
    tasks.serve_with_bots(app, tasks.URGENT_BOTS_QUEUE, tasks.EXPERT_BOTS_QUEUE)


@signals.after_setup_logger.connect
def _keep_secrets_out_of_logs(logger: logging.Logger, **_: Any) -> None:
    for handler in logger.handlers:
        handler.setFormatter(_formatter)
