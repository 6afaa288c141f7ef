"""Rows to the one tidy table that an answer is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from muncoda.data.tables import typed
from muncoda.errors import SettingsError
from muncoda.settings import keyword

Row = Mapping[str, Any]


def frame(rows: Sequence[Row], columns: str, notes: Iterable[str] = ()) -> pd.DataFrame:
    """A table of these columns (parted by spaces), null where a row has no value."""
    table = typed({name: [_plain(row.get(name)) for row in rows] for name in columns.split()})
    table.attrs["notes"] = list(notes)
    return table


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def check_counts(**given: int | None) -> None:
    """Refuse an argument that is neither None nor a whole number from 1."""
    for name, value in given.items():
        if value is not None and (not isinstance(value, Integral) or value < 1):
            raise SettingsError(f"{keyword(name)} must be a whole number of 1 or more, not {value!r}.")
