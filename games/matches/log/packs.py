"""How a run of moves is stored as a `Pack`: JSON with a list for each column, compressed as xz.

Events stay as they were stored, so the upgrades in `formats.py` apply to them as to a row's. The
xz format carries a CRC-64 of the JSON, which every read checks.
"""

import lzma
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any

import orjson

from games.matches.formats import UnknownFormat
from games.matches.models import Move, Pack

VERSION = 1

# The default dictionary is far larger than a pack, and takes 94 MB to compress with.
_FILTERS = [{"id": lzma.FILTER_LZMA2, "dict_size": 2**18}]
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def dump_pack(moves: Sequence[Move]) -> Pack:
    """The moves follow one another in one match's log, so their numbers need not be stored."""
    columns = {
        "actor": [move.actor for move in moves],
        "seat": [move.seat for move in moves],
        "turn": [move.turn for move in moves],
        "at": [(move.at - _EPOCH) // _MICROSECOND for move in moves],
        "events": [move.events for move in moves],
    }
    return Pack(
        match_id=moves[0].match_id,
        first_seq=moves[0].first_seq,
        last_seq=moves[-1].last_seq,
        last_turns=_last_turns(columns),
        version=VERSION,
        data=lzma.compress(orjson.dumps(columns), check=lzma.CHECK_CRC64, filters=_FILTERS),
    )


def load_pack(pack: Pack, after: int = 0, until: int | None = None) -> list[Move]:
    """Its moves with an event in this span, as unsaved rows. It raises one of `UNREADABLE`."""
    if pack.version != VERSION:
        raise UnknownFormat(f"This release cannot read version {pack.version} of a pack.")
    try:
        columns = orjson.loads(lzma.decompress(pack.data, lzma.FORMAT_XZ))
    except lzma.LZMAError as error:
        raise ValueError(f"The pack from event {pack.first_seq} is corrupt: {error}") from None
    starts = list(accumulate(map(len, columns["events"]), initial=pack.first_seq))
    if (starts[-1] - 1, _last_turns(columns)) != (pack.last_seq, pack.last_turns):
        raise ValueError(f"The pack from event {pack.first_seq} is misnumbered.")
    return [
        Move(
            match_id=pack.match_id,
            first_seq=start,
            last_seq=next_start - 1,
            actor=columns["actor"][place],
            seat=columns["seat"][place],
            turn=columns["turn"][place],
            events=columns["events"][place],
            at=_EPOCH + columns["at"][place] * _MICROSECOND,
        )
        for place, (start, next_start) in enumerate(pairwise(starts))
        if after < next_start - 1 and (until is None or start <= until)
    ]


def _last_turns(columns: dict[str, Any]) -> dict[str, int]:
    turns = zip(columns["seat"], columns["turn"], strict=True)
    return {str(seat): turn for seat, turn in turns if turn}
