"""The few operations that are written as LLVM instructions, for any processor."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD, _HALF_WORD = ir.IntType(64), ir.IntType(32)
# A load's sums fill two AVX-512 registers, or four of AVX2's sixteen. With more loads, they spill.
_COLUMNS_A_LOAD, _LOADS_A_BLOCK = 32, 3


def _counting(definition: Callable[..., Any]) -> Callable[[int], int]:
    return cast(Callable[[int], int], intrinsic(definition))


def _writing(definition: Callable[..., Any]) -> Callable[..., None]:
    return cast(Callable[..., None], intrinsic(definition))


@_counting
def count(_typing: Any, mask: Any) -> Any:
    """How many bits are set."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@_counting
def lowest(_typing: Any, mask: Any) -> Any:
    """The position of the lowest set bit, or 64."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


@_counting
def highest(_typing: Any, mask: Any) -> Any:
    """The position of the highest set bit, or -1."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(_WORD(63), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), emit


@_writing
def write(_typing: Any, row: Any, start: Any, values: Any) -> Any:
    """`row[start : start + len(values)] = values`, for a tuple of mixed numbers and flags."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        first = builder.gep(context.make_array(row)(context, builder, args[0]).data, [args[1]])
        for place, kind in enumerate(values):
            value = context.cast(builder, builder.extract_value(args[2], place), kind, row.dtype)
            builder.store(value, builder.gep(first, [_WORD(place)]))

    return types.void(row, types.int64, values), emit


@_writing
def layer(_typing: Any, out: Any, base: Any, inputs: Any, weights: Any) -> Any:
    """`out = base + relu(inputs) @ weights`, where `weights` is a record's field.

    Its shape is then known when compiling, so the sum stays in vector registers. Most inputs are
    not positive, and their rows are never read. Reading the rest is what takes the time, so
    weights are bfloat16: the top half of each float's bits.
    """
    height, width = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        to, start, values, rows = (
            context.make_array(kind)(context, builder, arg).data
            for kind, arg in zip(signature.args, args, strict=True)
        )
        spans = [range(first, min(first + 64, height)) for first in range(0, height, 64)]
        masks = [_positive(builder, values, span) for span in spans]
        for block in _blocks(width):
            sums = [_Sum(builder, start, columns) for columns in block]
            for span, mask in zip(spans, masks, strict=True):
                with _each_bit(builder, mask) as bit:
                    index = builder.add(bit, _WORD(span.start))
                    row = builder.gep(rows, [builder.mul(index, _WORD(width))])
                    value = builder.load(builder.gep(values, [index]))
                    for total in sums:
                        total.add(row, value)
            for total in sums:
                total.store(to)

    return types.void(out, base, inputs, weights), emit


def _blocks(width: int) -> list[list[range]]:
    """The columns, in as few blocks as fit the registers, each cut into one load's worth."""
    firsts = range(0, width, _COLUMNS_A_LOAD)
    loads = [range(first, min(first + _COLUMNS_A_LOAD, width)) for first in firsts]
    size = math.ceil(len(loads) / math.ceil(len(loads) / _LOADS_A_BLOCK))
    return [loads[first : first + size] for first in range(0, len(loads), size)]


def _vector(builder: Any, array: Any, span: range) -> Any:
    vector = ir.VectorType(array.type.pointee, len(span))
    return builder.bitcast(builder.gep(array, [_WORD(span.start)]), vector.as_pointer())


def _pick(builder: Any, one: Any, other: Any, places: Iterable[int]) -> Any:
    lanes = list(places)
    return builder.shuffle_vector(one, other, ir.VectorType(_HALF_WORD, len(lanes))(lanes))


def _positive(builder: Any, values: Any, span: range) -> Any:
    inputs = builder.load(_vector(builder, values, span), align=4)
    positive = builder.fcmp_ordered(">", inputs, inputs.type(None))
    return builder.zext(builder.bitcast(positive, ir.IntType(len(span))), _WORD)


@contextmanager
def _each_bit(builder: Any, mask: Any) -> Iterator[Any]:
    pending = cgutils.alloca_once_value(builder, mask)
    loop, done = builder.append_basic_block(), builder.append_basic_block()
    builder.cbranch(cgutils.is_not_null(builder, mask), loop, done)
    builder.position_at_end(loop)
    left = builder.load(pending)
    yield builder.cttz(left, cgutils.true_bit)
    left = builder.and_(left, builder.sub(left, _WORD(1)))
    builder.store(left, pending)
    builder.cbranch(cgutils.is_not_null(builder, left), loop, done)
    builder.position_at_end(done)


class _Sum:
    """Running sums for some columns.

    Even and odd columns are summed apart, since a shift and a mask unpack bfloat16 pairs that way.
    """

    def __init__(self, builder: Any, start: Any, columns: range) -> None:
        self.builder, self.columns, width = builder, columns, len(columns)
        strands = [range(width)] if width % 2 else [range(0, width, 2), range(1, width, 2)]
        self.order = [column for strand in strands for column in strand]
        first = builder.load(_vector(builder, start, columns), align=4)
        self.totals = [
            cgutils.alloca_once_value(builder, _pick(builder, first, first, strand))
            for strand in strands
        ]

    def add(self, row: Any, value: Any) -> None:
        builder, floats = self.builder, self.totals[0].type.pointee
        words = ir.VectorType(_HALF_WORD, floats.count)
        shift, top = words([16] * words.count), words([-1 << 16] * words.count)
        halves = builder.load(_vector(builder, row, self.columns), align=2)
        if len(self.totals) == 1:
            parts = [builder.shl(builder.zext(halves, words), shift)]
        else:
            pairs = builder.bitcast(halves, words)  # Numba's processors are all little-endian.
            parts = [builder.shl(pairs, shift), builder.and_(pairs, top)]
        single = builder.insert_element(floats(None), value, _WORD(0))
        spread = _pick(builder, single, single, [0] * floats.count)
        for total, part in zip(self.totals, parts, strict=True):
            product = builder.fmul(builder.bitcast(part, floats), spread, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)

    def store(self, to: Any) -> None:
        builder, places = self.builder, map(self.order.index, range(len(self.columns)))
        whole = _pick(builder, builder.load(self.totals[0]), builder.load(self.totals[-1]), places)
        builder.store(whole, _vector(builder, to, self.columns), align=4)
