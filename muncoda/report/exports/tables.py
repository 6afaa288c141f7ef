"""The main tables as CSV, XLSX or Parquet."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from muncoda.answers import basics
from muncoda.errors import MuncodaError
from muncoda.report.spreadsheets import write_csv, write_xlsx
from muncoda.runtime.outputs import output_folder

if TYPE_CHECKING:
    from muncoda.scores import Scores


def main_tables(network: Scores) -> dict[str, pd.DataFrame]:
    return {
        "documents": basics.documents(network),
        "words": basics.words(network),
        "pairs": basics.pairs(network),
        "similarity": basics.closest(network),
    }


def write_csv_folder(network: Scores, out: Path) -> None:
    with output_folder(out) as folder:
        for name, table in main_tables(network).items():
            write_csv(table, folder / f"{name}.csv")


def write_workbook(network: Scores, out: Path) -> None:
    write_xlsx(main_tables(network), out)


def write_parquet_folder(network: Scores, out: Path) -> None:
    if find_spec("pyarrow") is None:
        raise MuncodaError("Parquet needs pyarrow. Install it with: pip install 'muncoda[parquet]'")
    with output_folder(out) as folder:
        for name, table in main_tables(network).items():
            # Metadata that came from several tables may mix types in a column, which Parquet cannot hold.
            mixed = [column for column in table if pd.api.types.infer_dtype(table[column]).startswith("mixed")]
            table.astype(dict.fromkeys(mixed, "string")).to_parquet(folder / f"{name}.parquet", index=False)
