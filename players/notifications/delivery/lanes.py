"""The places in a worker for deliveries of one pace. One network has half of them at most."""

import threading
from collections import Counter, defaultdict

from players.models import Player
from players.notifications.inbox import DELIVER


class Lane:
    def __init__(self, places: int) -> None:
        self._places, self._share = places, max(1, places // 2)
        self._taken: Counter[str] = Counter()  # by network
        self._held_back: defaultdict[str, list[str]] = defaultdict(list)
        self._lock = threading.Lock()

    def enter(self, player: Player) -> bool:
        network = _network_of(player)
        with self._lock:
            if self._taken[network] >= self._share:
                if player.pk not in (held_back := self._held_back[network]):
                    held_back.append(player.pk)
                return False
            if self._taken.total() >= self._places:
                return False
            self._taken[network] += 1
            return True

    def leave(self, player: Player) -> None:
        """Wake a neighbour who was held back, so that a classroom need not wait for the sweep."""
        network = _network_of(player)
        with self._lock:
            self._taken -= Counter([network])
            woken = self._held_back.pop(network, [])
            if network in self._taken and len(woken) > 1:  # Or nobody would wake the rest.
                woken, self._held_back[network] = woken[:1], woken[1:]
        for player_id in woken:
            DELIVER.enqueue(player_id)


def _network_of(player: Player) -> str:
    """Most notices are for people who are away, whose networks are forgotten. Each counts alone."""
    return player.network or player.pk
