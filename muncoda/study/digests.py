"""A table in a few lines, by which another run tells whether it gave the same one.

Text and whole numbers are hashed. Fractions cannot be: processors differ in their last digits, and among a million
rounded values some would fall on the other side of a rounding step. They are compared through weighted sums instead.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

TOLERANCE = 1e-5  # of a column's Euclidean length

Digest = str | dict[str, Any]


def digests(table: pd.DataFrame) -> dict[str, Digest]:
    """By column. The order of the rows counts."""
    return {str(name): _digest(column) for name, column in table.items()}


def differing(recorded: Mapping[str, Digest], found: Mapping[str, Digest]) -> list[str]:
    """The columns that are not the same in both."""
    return [name for name in {**recorded, **found} if not _same(recorded.get(name), found.get(name))]


def _digest(column: pd.Series) -> Digest:
    if column.dtype.kind != "f":
        return _hash(column.astype(object).where(column.notna(), None).tolist())
    values = column.to_numpy(float, na_value=np.nan)
    finite = np.isfinite(values)
    values = np.where(finite, values, 0)
    # A change in one row moves the sine's sum or the cosine's, since the two are never both near 0.
    angles = np.arange(1, len(values) + 1) * np.sqrt(2)
    sums = [np.sqrt(np.sum(values**2)), np.sum(values * np.sin(angles)), np.sum(values * np.cos(angles))]
    return {"missing": _hash(np.flatnonzero(~finite).tolist()), "sums": [float(f"{own:.8g}") for own in sums]}


def _hash(values: list[Any]) -> str:
    return hashlib.sha256(json.dumps(values, default=str).encode()).hexdigest()[:16]


def _same(recorded: Any, found: Any) -> bool:
    if not (isinstance(recorded, dict) and isinstance(found, dict)):
        return recorded == found
    within = TOLERANCE * found["sums"][0] + 1e-9
    close = (abs(a - b) <= within for a, b in zip(recorded["sums"], found["sums"], strict=True))
    return recorded["missing"] == found["missing"] and all(close)
