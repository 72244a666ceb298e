"""Stands where a worker would: takes real messages off the real broker, when a test says so."""

from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.db import connection
from django.test import TestCase
from django.utils.module_loading import autodiscover_modules

from config.core import tasks


@contextmanager
def committing():
    """Wrap a direct call to a service, so that its on-commit work runs inside a test."""
    if connection.in_atomic_block:
        with TestCase.captureOnCommitCallbacks(execute=True):
            yield
    else:
        yield


@cache
def _broker():
    autodiscover_modules("tasks")
    return tasks.celery_app().connection()


def take_messages(*queues):
    """Remove what is queued, as a list of (task name, arguments). Ignore it to lose it.

    As for a worker, `bots` includes the urgent queue and the experts'.
    """
    channel, taken = _broker().default_channel, []
    queues = queues or settings.QUEUE_THREADS
    if "bots" in queues:
        queues = [tasks.URGENT_BOTS_QUEUE, *queues, tasks.EXPERT_BOTS_QUEUE]
    for queue in queues:
        while (message := channel.basic_get(queue, no_ack=True)) is not None:
            taken.append((message.headers["task"], message.decode()[0]))
    return taken


def run_task(name, *args):
    _broker()
    with committing():
        tasks.publisher().tasks[name].run(*args)


def run_tasks(*queues):
    """Run queued tasks, and those that they queue, until none is left."""
    while messages := take_messages(*queues):
        for name, args in messages:
            run_task(name, *args)
