"""A fixed pool of threads that callers take turns at, so that nobody queues behind one of them."""

import asyncio
import contextvars
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Result = TypeVar("_Result")


class FairThreads:
    """Used from the event loop only. One caller runs in half of the threads at most.

    As in `config.core.turns`, networks take turns first, and then the callers of each.
    """

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._free, self._share = threads, max(1, threads // 2)
        self._running: Counter[Hashable] = Counter()
        self._queues: dict[Hashable, deque[asyncio.Future[None]]] = {}
        self._networks: dict[Hashable, str] = {}  # of those who have a queue
        # By network, callers who lack only a free thread, and since when. Both are in turn order.
        self._next: dict[str, dict[Hashable, float]] = {}
        self.load = 0  # how much is running or queued

    def load_of(self, caller: Hashable) -> int:
        return self._running[caller] + len(self._queues.get(caller, ()))

    @property
    def longest_wait(self) -> float:
        """Seconds for which some caller has been kept waiting by the others."""
        firsts = [next(iter(callers.values())) for callers in self._next.values()]
        return time.monotonic() - min(firsts) if firsts else 0

    async def run(
        self,
        caller: Hashable,
        work: Callable[[], _Result],
        patience: float | None = None,
        network: str = "",
    ) -> _Result | None:
        """None if no thread came free within `patience` seconds."""
        self.load += 1
        try:
            if self._free and self._running[caller] < self._share:
                self._take(caller)
            elif not await self._wait_for_turn(caller, network, patience):
                return None
            try:
                run = contextvars.copy_context().run
                return await asyncio.get_running_loop().run_in_executor(self._executor, run, work)
            finally:
                self._give_back(caller)
        finally:
            self.load -= 1

    async def _wait_for_turn(self, caller: Hashable, network: str, patience: float | None) -> bool:
        turn: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queues.setdefault(caller, deque()).append(turn)
        self._networks.setdefault(caller, network)
        self._line_up(caller)
        try:
            await asyncio.wait([turn], timeout=patience)
        except asyncio.CancelledError:
            if turn.done():
                self._give_back(caller)
            raise
        finally:
            if not turn.done():
                self._dequeue(caller, turn)
        return turn.done()

    def _take(self, caller: Hashable) -> None:
        self._free -= 1
        self._running[caller] += 1

    def _give_back(self, caller: Hashable) -> None:
        self._free += 1
        self._running[caller] -= 1
        if not self._running[caller]:
            del self._running[caller]
        self._line_up(caller)
        while self._free and self._next:
            network = next(iter(self._next))
            self._next[network] = self._next.pop(network)  # to the back
            first = next(iter(self._next[network]))
            self._leave_line(first)
            turn = self._queues[first][0]
            self._dequeue(first, turn)
            self._take(first)
            self._line_up(first)
            turn.set_result(None)

    def _line_up(self, caller: Hashable) -> None:
        if caller in self._queues and self._running[caller] < self._share:
            self._next.setdefault(self._networks[caller], {}).setdefault(caller, time.monotonic())

    def _leave_line(self, caller: Hashable) -> None:
        callers = self._next.get(self._networks[caller], {})
        callers.pop(caller, None)
        if not callers:
            self._next.pop(self._networks[caller], None)

    def _dequeue(self, caller: Hashable, turn: asyncio.Future[None]) -> None:
        self._queues[caller].remove(turn)
        if not self._queues[caller]:
            self._leave_line(caller)
            del self._queues[caller], self._networks[caller]
