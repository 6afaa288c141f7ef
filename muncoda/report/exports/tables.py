"""The main tables as CSV, XLSX or Parquet."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

import pandas as pd

from muncoda.errors import MuncodaError
from muncoda.report.main_tables import EXPORTED, main_table
from muncoda.report.spreadsheets import write_csv, write_xlsx
from muncoda.runtime.outputs import output_folder
from muncoda.scores.multiplex import Multiplex


def main_tables(multiplex: Multiplex) -> dict[str, pd.DataFrame]:
    return {name: main_table(multiplex, name) for name in EXPORTED}


def write_csv_folder(multiplex: Multiplex, out: Path) -> None:
    with output_folder(out) as folder:
        for name, table in main_tables(multiplex).items():
            write_csv(table, folder / f"{name}.csv")


def write_workbook(multiplex: Multiplex, out: Path) -> None:
    write_xlsx(main_tables(multiplex), out)


def write_parquet_folder(multiplex: Multiplex, out: Path) -> None:
    if find_spec("pyarrow") is None:
        raise MuncodaError("Parquet needs pyarrow. Install it with: pip install 'muncoda[parquet]'")
    with output_folder(out) as folder:
        for name, table in main_tables(multiplex).items():
            # Metadata that came from several tables may mix types in a column, which Parquet cannot hold.
            mixed = [column for column in table if pd.api.types.infer_dtype(table[column]).startswith("mixed")]
            table.astype(dict.fromkeys(mixed, "string")).to_parquet(folder / f"{name}.parquet", index=False)
