"""Results as JSON and raw arrays. A workspace may come from someone else, so reading them can build data only."""

from __future__ import annotations

import dataclasses
import datetime
import json
from collections.abc import Callable, Hashable, Mapping
from importlib import import_module
from typing import Any, Literal

import numpy as np
from scipy import sparse

_PLAIN = frozenset({str, int, float, bool, type(None)})
_COLLECTIONS: dict[str, type] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_DATES: dict[str, type[datetime.date]] = {"date": datetime.date, "datetime": datetime.datetime}
_MATRICES = {"csr_array": sparse.csr_array, "csc_array": sparse.csc_array}
_RECORD_PACKAGES = tuple(
    f"muncoda.{name}" for name in ("analytics.", "answers.", "cypher.", "data.", "loader.", "scores.", "study.")
)
_ALIGNMENT = 64


class NotDataError(TypeError):
    """A value has a part that cannot be written, such as a function."""


def encode(value: Any, elsewhere: Mapping[int, Hashable] | None = None) -> list[bytes | memoryview]:
    """The value as chunks of bytes: the length of its JSON, the JSON, and the arrays that it points to.

    `elsewhere` has the keys of records that are written on their own, by their `id`.
    """
    encoder = _Encoder(value, elsewhere or {})
    tree = json.dumps(encoder.tree(value), separators=(",", ":")).encode()
    tree += b" " * (-(8 + len(tree)) % _ALIGNMENT)
    return [len(tree).to_bytes(8, "little"), tree, *encoder.chunks]


def decode(content: np.ndarray, fetch: Callable[[Hashable], Any]) -> Any:
    """The value in these bytes, of which its arrays are views. `fetch` gives a record that was written elsewhere."""
    end = 8 + int.from_bytes(content[:8].tobytes(), "little")

    def array(dtype: str, shape: list[int], order: Any, start: int, stop: int) -> np.ndarray:
        return np.frombuffer(content[end + start : end + stop], dtype).reshape(shape, order=order)  # refuses objects

    builders: dict[str, Callable[..., Any]] = {
        "array": array,
        "objects": lambda items, shape: np.fromiter(items, object, len(items)).reshape(shape),
        "scalar": lambda one: one[()],
        "matrix": _matrix,
        "collection": lambda kind, items: _COLLECTIONS[kind](items),
        "dict": lambda keys, values: dict(zip(keys, values, strict=True)),
        "date": lambda kind, text: _DATES[kind].fromisoformat(text),
        "record": _record,
        "elsewhere": fetch,
    }

    def build(node: dict[str, list[Any]]) -> Any:
        ((tag, arguments),) = node.items()
        return builders[tag](*arguments)

    return json.loads(str(content[8:end].data, "ascii"), object_hook=build)


class _Encoder:
    def __init__(self, whole: Any, elsewhere: Mapping[int, Hashable]) -> None:
        self._whole, self._elsewhere = whole, elsewhere
        self.chunks: list[bytes | memoryview] = []
        self._size = 0

    def tree(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is list:
            return value if _PLAIN.issuperset(map(type, value)) else list(map(self.tree, value))
        tag, *arguments = self._taken_apart(value)
        return {tag: list(map(self.tree, arguments))}

    def _taken_apart(self, value: Any) -> tuple[Any, ...]:
        kind = type(value)
        if kind is np.ndarray:
            return ("objects", value.ravel().tolist(), list(value.shape)) if value.dtype == object else self._raw(value)
        if isinstance(value, np.generic):
            return "scalar", np.asarray(value)
        if kind in _MATRICES.values():
            return "matrix", kind.__name__, value.data, value.indices, value.indptr, list(map(int, value.shape))
        if kind in _COLLECTIONS.values():
            return "collection", kind.__name__, list(value) if kind is tuple else sorted(value, key=repr)
        if kind is dict:
            return "dict", list(value), list(value.values())
        if kind in _DATES.values():
            return "date", kind.__name__, value.isoformat()
        if value is not self._whole and id(value) in self._elsewhere:
            return "elsewhere", self._elsewhere[id(value)]
        return "record", kind.__module__, kind.__name__, [getattr(value, name) for name in _fields(kind)]

    def _raw(self, array: np.ndarray) -> tuple[Any, ...]:
        """The order in memory stays, because a sum is rounded differently in another."""
        if array.dtype.kind not in "biufU":
            raise NotDataError(array.dtype)
        order: Literal["C", "F"] = "F" if array.flags.f_contiguous and not array.flags.c_contiguous else "C"
        start, padding = self._size, bytes(-array.nbytes % _ALIGNMENT)
        self.chunks += [np.ascontiguousarray(array.ravel(order)).view(np.uint8).data, padding]
        self._size += array.nbytes + len(padding)
        return "array", array.dtype.str, list(array.shape), order, start, start + array.nbytes


def _fields(kind: type) -> list[str]:
    """Those of a dataclass or a named tuple of ours."""
    if isinstance(kind, type) and kind.__module__.startswith(_RECORD_PACKAGES):
        if dataclasses.is_dataclass(kind):
            return [field.name for field in dataclasses.fields(kind)]
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return list(kind._fields)
    raise NotDataError(kind)


def _record(module: str, name: str, values: list[Any]) -> Any:
    """None of the class's own code runs."""
    if not module.startswith(_RECORD_PACKAGES):
        raise NotDataError(module)
    kind = getattr(import_module(module), name)
    fields = dict(zip(_fields(kind), values, strict=True))
    if issubclass(kind, tuple):
        return tuple.__new__(kind, values)
    record = object.__new__(kind)
    vars(record).update(fields)
    return record


def _matrix(kind: str, data: np.ndarray, indices: np.ndarray, indptr: np.ndarray, shape: list[int]) -> Any:
    matrix = _MATRICES[kind](tuple(shape), dtype=data.dtype)
    matrix.data, matrix.indices, matrix.indptr = data, indices, indptr  # the constructor would copy views
    return matrix
