"""With `--workers`, the web processes are children of one that only restarts them."""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

from config.server.monitoring.metrics import SHARED_FOLDER_VARIABLE


@contextmanager
def sharing_metrics() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="blacklady-metrics-") as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        yield


def stop_with_parent() -> None:
    """A parent that is killed tells nobody, and its children would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], name="orphan", daemon=True).start()


def _stop_after(parent: BaseProcess) -> None:
    parent.join()
    signal.raise_signal(signal.SIGTERM)
    shutil.rmtree(os.environ[SHARED_FOLDER_VARIABLE], ignore_errors=True)
