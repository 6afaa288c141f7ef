"""Rows to the one tidy table that an answer is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import pandas as pd

from muncoda.errors import SettingsError
from muncoda.settings import flag

Row = Mapping[str, Any]
_WHOLE = {"page", "count", "documents", "sentences"}  # last words of columns that stay whole numbers beside nulls


def frame(rows: Sequence[Row], columns: str, notes: Iterable[str] = ()) -> pd.DataFrame:
    """A table of these columns (parted by spaces), null where a row has no value."""
    data = {}
    for name in columns.split():
        values = [row.get(name) for row in rows]
        whole = name.rpartition("_")[2] in _WHOLE
        data[name] = pd.Series(values, dtype="Int64" if whole else None)
    table = pd.DataFrame(data)
    table.attrs["notes"] = list(notes)
    return table


def check_counts(**given: int | None) -> None:
    """Refuse an argument that is neither None nor a whole number from 1."""
    for name, value in given.items():
        if value is not None and (not isinstance(value, Integral) or value < 1):
            raise SettingsError(f"{flag(name)} must be a whole number of 1 or more, not {value!r}.")
