"""What all tables have in common."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

ALIKE = "Alike means the same subjects, not agreement."


def typed(columns: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    """Python values as a table in which whole numbers stay whole beside missing ones."""

    def column(values: Sequence[Any]) -> Any:
        if set(map(type, values)) == {int, type(None)}:
            return pd.array(values, dtype="Int64")
        return pd.Series(values, dtype=None if values else object)

    return pd.DataFrame({name: column(list(values)) for name, values in columns.items()})
