"""The one way to read a match's moves, whether they are rows or have been packed.

Packs hold the start of a log, and rows the rest. Packing may commit between any two queries here,
so rows are always read first: whatever they lack is in a pack by then. What both hold is taken
from the pack.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q

from games.matches import damage
from games.matches.formats import UNREADABLE, load_rules, most_events_in_a_move
from games.matches.log.packs import load_pack
from games.matches.models import Actor, Match, Move, Pack
from games.matches.table import DamagedMatch


class Span(NamedTuple):
    """A match's events from `after` + 1 to `until`."""

    match: Match
    after: int
    until: int


def all_moves(match_id: str) -> list[Move]:
    rows = list(Move.objects.filter(match=match_id).order_by("first_seq"))
    return _joined(packed_moves(match_id), rows)


def packed_moves(match_id: str) -> list[Move]:
    return _unpacked(Pack.objects.filter(match=match_id).order_by("first_seq"))


def readable_moves(match_id: str) -> list[Move]:
    """All but those in a corrupt pack."""
    rows = list(Move.objects.filter(match=match_id).order_by("first_seq"))
    packed = []
    for pack in Pack.objects.filter(match=match_id).order_by("first_seq"):
        with damage.setting_aside_on_failure(match_id):
            packed += load_pack(pack)
    return _joined(packed, rows)


def moves_in(span: Span) -> list[Move]:
    """The moves that have an event in the span."""
    if (moves := moves_in_each([span]).get(span.match.pk)) is None:
        raise DamagedMatch(span.match.pk)
    return moves


def moves_in_each(spans: Collection[Span]) -> dict[str, list[Move]]:
    """By match, in two queries at most. A match whose pack is corrupt is left out."""
    moves: dict[str, list[Move]] = {span.match.pk: [] for span in spans}
    if wanted := [span for span in spans if span.after < span.until]:
        for row in Move.objects.filter(reduce(or_, map(_rows_in, wanted))).order_by("first_seq"):
            moves[row.match_id].append(row)
    if lacking := [span for span in wanted if not _begin_in_time(moves[span.match.pk], span)]:
        packs = defaultdict(list)
        for pack in Pack.objects.filter(reduce(or_, map(_packs_in, lacking))).order_by("first_seq"):
            packs[pack.match_id].append(pack)
        for match, after, until in lacking:
            try:
                moves[match.pk] = _joined(_unpacked(packs[match.pk], after, until), moves[match.pk])
            except DamagedMatch:
                del moves[match.pk]
    return moves


def move_answering(match_id: str, seat: int, turn: int) -> Move | None:
    if row := Move.objects.filter(match=match_id, seat=seat, turn=turn).first():
        return row
    # Looking in Python, since Django takes a key that is a number for an index into a list.
    packs = Pack.objects.filter(match=match_id).order_by("first_seq").defer("data")
    holding = [pack for pack in packs if pack.last_turns.get(str(seat), 0) >= turn][:1]
    return next(
        (move for move in _unpacked(holding) if (move.seat, move.turn) == (seat, turn)), None
    )


def moves_by(match_id: str, seats: Collection[int], actors: Collection[Actor]) -> list[Move]:
    if not seats:
        return []
    theirs = Move.objects.filter(match=match_id, seat__in=seats, actor__in=actors)
    rows = list(theirs.order_by("first_seq"))
    packed = [
        each for each in packed_moves(match_id) if each.seat in seats and each.actor in actors
    ]
    return _joined(packed, rows)


def _rows_in(span: Span) -> Q:
    match, after, until = span
    earliest = after + 1 - most_events_in_a_move(load_rules(match.rules))  # for the index
    return Q(match=match.pk, first_seq__range=(earliest, until), last_seq__gt=after)


def _packs_in(span: Span) -> Q:
    return Q(match=span.match.pk, first_seq__lte=span.until, last_seq__gt=span.after)


def _begin_in_time(rows: list[Move], span: Span) -> bool:
    return bool(rows) and rows[0].first_seq <= span.after + 1


def _unpacked(packs: Iterable[Pack], after: int = 0, until: int | None = None) -> list[Move]:
    moves = []
    for pack in packs:
        try:
            moves += load_pack(pack, after, until)
        except UNREADABLE as error:
            damage.set_aside(pack.match_id, error)
            raise DamagedMatch(pack.match_id) from error
    return moves


def _joined(packed: list[Move], rows: list[Move]) -> list[Move]:
    packed_until = packed[-1].last_seq if packed else 0
    return packed + [row for row in rows if row.first_seq > packed_until]
