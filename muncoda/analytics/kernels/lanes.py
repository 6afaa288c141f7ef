"""A row of a tile as one SIMD value, for use inside Numba kernels.

A tile has a row for each word and a lane for each source word. Rows are LLVM vectors, which LLVM splits into the
widest registers of the processor at hand, so speed does not hang on its loop vectoriser and rounding is the same on
every processor. A mask is a uint64 with a bit for each lane. Nothing here checks bounds.

Numba's cache does not notice changes to this file: delete `__pycache__` beside it after editing.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.extending import models, register_model
from numpy.typing import DTypeLike

from muncoda.data.layers import Floats

ROW_BYTES = 256
_CACHE_LINE = 64
_MASK = ir.IntType(64)

# Numba's annotations keep the first argument, which callers of an intrinsic do not pass.
intrinsic: Callable[[Any], Any] = extending.intrinsic


def lane_count(dtype: DTypeLike) -> int:
    """64 lanes of float32, or 32 of float64."""
    return ROW_BYTES // np.dtype(dtype).itemsize


def empty_tile(rows: int, dtype: DTypeLike) -> Floats:
    """An unfilled tile whose rows start on cache lines."""
    memory = np.empty(rows * ROW_BYTES + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + rows * ROW_BYTES].view(dtype).reshape(rows, lane_count(dtype))


class Row(types.Type):
    """The Numba type of a row."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.lanes = ROW_BYTES * 8 // dtype.bitwidth
        super().__init__(f"Row({dtype})")


@register_model(Row)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: Row) -> None:
        super().__init__(manager, row, ir.VectorType(manager.lookup(row.dtype).get_value_type(), row.lanes))


def _emit(signature: Any, build: Callable[..., Any]) -> Any:
    return signature, lambda context, builder, _, arguments: build(context, builder, *arguments)


def _address(context: Any, builder: Any, tile_type: Any, tile: Any, index: Any) -> Any:
    data = context.make_array(tile_type)(context, builder, tile).data
    return builder.gep(builder.bitcast(data, context.get_value_type(Row(tile_type.dtype)).as_pointer()), [index])


def _pick(builder: Any, row: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(row, row, ir.Constant(ir.VectorType(ir.IntType(32), len(lanes)), lanes))


@intrinsic
def load(_: Any, tile: Any, index: Any) -> Any:
    """tile[index]"""

    def build(context: Any, builder: Any, *arguments: Any) -> Any:
        return builder.load(_address(context, builder, tile, *arguments), align=4)

    return _emit(Row(tile.dtype)(tile, types.intp), build)


@intrinsic
def store(_: Any, tile: Any, index: Any, row: Any) -> Any:
    """tile[index] = row"""

    def build(context: Any, builder: Any, array: Any, at: Any, value: Any) -> None:
        builder.store(value, _address(context, builder, tile, array, at), align=4)

    return _emit(types.void(tile, types.intp, Row(tile.dtype)), build)


@intrinsic
def filled(_: Any, tile: Any, number: Any) -> Any:
    """A row for this tile with the number in every lane."""
    row = Row(tile.dtype)

    def build(context: Any, builder: Any, _: Any, value: Any) -> Any:
        first = builder.insert_element(ir.Constant(context.get_value_type(row), None), value, ir.IntType(32)(0))
        return _pick(builder, first, [0] * row.lanes)

    return _emit(row(tile, tile.dtype), build)


def _lanewise(build: Callable[..., Any]) -> Any:
    @intrinsic
    def operation(_: Any, a: Any, b: Any) -> Any:
        return _emit(a(a, a), lambda _, builder, x, y: build(builder, x, y))

    return operation


maximum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
minimum = _lanewise(lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
add = _lanewise(ir.IRBuilder.fadd)
multiply = _lanewise(ir.IRBuilder.fmul)
divide = _lanewise(ir.IRBuilder.fdiv)


@intrinsic
def greater(_: Any, a: Any, b: Any) -> Any:
    """The mask of the lanes where a > b."""

    def build(_: Any, builder: Any, x: Any, y: Any) -> Any:
        return builder.zext(builder.bitcast(builder.fcmp_ordered(">", x, y), ir.IntType(a.lanes)), _MASK)

    return _emit(types.uint64(a, a), build)


@intrinsic
def keep(_: Any, row: Any, mask: Any) -> Any:
    """The row with 0 outside the mask."""

    def build(_: Any, builder: Any, value: Any, bits: Any) -> Any:
        chosen = builder.bitcast(builder.trunc(bits, ir.IntType(row.lanes)), ir.VectorType(ir.IntType(1), row.lanes))
        return builder.select(chosen, value, ir.Constant(value.type, None))

    return _emit(row(row, types.uint64), build)


@intrinsic
def total(_: Any, row: Any) -> Any:
    """The sum of the lanes, taken by halves."""

    def build(_: Any, builder: Any, value: Any) -> Any:
        while (half := value.type.count // 2) > 0:
            low, high = (_pick(builder, value, list(range(start, start + half))) for start in (0, half))
            value = builder.fadd(low, high)
        return builder.extract_element(value, ir.IntType(32)(0))

    return _emit(row.dtype(row), build)


@intrinsic
def count(_: Any, mask: Any) -> Any:
    """The number of lanes in a mask."""
    return _emit(types.int64(types.uint64), lambda _, builder, bits: builder.ctpop(bits))


@intrinsic
def first_lanes(_: Any, number: Any) -> Any:
    """The mask of the lanes below this number, which is 1 or more."""
    return _emit(types.uint64(types.int64), lambda _, builder, n: builder.lshr(_MASK(-1), builder.sub(_MASK(64), n)))
