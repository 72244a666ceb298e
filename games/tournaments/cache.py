"""Keeping what a process has worked out about a tournament, until the tournament changes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from games.tournaments.models import Tournament

_Params = ParamSpec("_Params")
_Value = TypeVar("_Value")
_MOST_KEPT = 64  # by each function


@dataclass
class _Kept:
    lock: Lock = field(default_factory=Lock)  # Readers who come together share one computation.
    seq: int = -1
    value: Any = None


def kept_until_changed(
    work_out: Callable[Concatenate[Tournament, _Params], _Value],
) -> Callable[Concatenate[Tournament, _Params], _Value]:
    """Call it with no change uncommitted. Keep no name in it, as a new one moves no `seq`."""

    @lru_cache(_MOST_KEPT)
    def place_for(key: Hashable) -> _Kept:
        return _Kept()

    @wraps(work_out)
    def cached(tournament: Tournament, /, *args: _Params.args, **kwargs: _Params.kwargs) -> _Value:
        kept = place_for((tournament.pk, *args, *kwargs.items()))
        with kept.lock:
            # Any other `seq` is stale, not only a lower one, as restoring a backup lowers it.
            if kept.seq != tournament.seq:
                kept.value, kept.seq = work_out(tournament, *args, **kwargs), tournament.seq
            value: _Value = kept.value
        return value

    return cached
