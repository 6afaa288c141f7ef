"""Rows to the one tidy table that an answer is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from muncoda.data.tables import typed

Row = dict[str, Any]


def frame(rows: Sequence[Row], columns: str, notes: Iterable[str] = ()) -> pd.DataFrame:
    """A table of these columns (parted by spaces), null where a row has no value."""
    table = typed({name: [_plain(row.get(name)) for row in rows] for name in columns.split()})
    table.attrs["notes"] = list(notes)
    return table


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
