"""Delimited text for programs that read one record a line."""

from __future__ import annotations

import csv
import re
from pathlib import Path

import pandas as pd

CONTROL = re.compile("[\x00-\x1f\x85\u2028\u2029]")


def write_delimited(table: pd.DataFrame, path: Path, delimiter: str, header: bool = True) -> None:
    """Text is quoted, so that no quote, # or delimiter in it is misread. A control character becomes a space."""
    flat = table.replace(CONTROL, " ", regex=True)
    with path.open("w", encoding="utf-8", newline="") as stream:
        if header:
            stream.write(delimiter.join(table.columns) + "\n")
        flat.to_csv(stream, sep=delimiter, header=False, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
