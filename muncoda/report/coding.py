"""A coding as files to send on: a workbook, a CSV file or a heat map."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from muncoda.answers.coding import TABLES, Coded
from muncoda.errors import SettingsError
from muncoda.report.spreadsheets import write_csv, write_xlsx
from muncoda.scores.coding import LIKELY, NONE, STATED
from muncoda.scores.multiplex import Multiplex

_PICTURES = (".svg", ".png", ".pdf")
_FILLS = {STATED: "#C6DBEF", LIKELY: "#FFF2CC"}
_WIDTHS = {"document": 28, "topic": 28, "forms": 28, "sentence_id": 19, "file": 20, "note": 120}
_PROSE_COLUMNS = ("quote", "terms", "unused", "description")
_KEY = (
    "stated: a sentence has one of the topic's terms, or was accepted. likely: a sentence fits the topic in other "
    "words; read it before you rely on it. none: no such sentence was found.",
    "To review, write accept or reject in the column verdict of the sheet sentences, save the workbook, and run "
    "`muncoda review FILE`.",
)


def output_paths(out: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None) -> list[Path]:
    """Checked before the coding begins."""
    paths = [Path(out)] if isinstance(out, str | os.PathLike) else list(map(Path, out or ()))
    for path in paths:
        if path.suffix.lower() not in (".xlsx", ".csv", *_PICTURES):
            raise SettingsError(
                f"Cannot write a coding as {path.name}. End its name in .xlsx, .csv, .svg, .png or .pdf."
            )
    return paths


def write_coding(multiplex: Multiplex, asked: Coded, table: pd.DataFrame, path: Path) -> None:
    """`table` is what a CSV file holds."""
    if path.suffix.lower() == ".csv":
        write_csv(table, path)
    elif path.suffix.lower() == ".xlsx":
        write_xlsx(_sheets(multiplex, asked), path, _dress)
    else:
        from muncoda.report.figures.topics import coding_heat_map

        coding_heat_map(multiplex, asked).save(path)


def _sheets(multiplex: Multiplex, asked: Coded) -> dict[str, pd.DataFrame]:
    tables = {name: table(multiplex, asked) for name, table in TABLES.items()}
    cells = tables["cells"]
    topics = [asked.coding.codebook[column].name for column in asked.topics]
    documents = multiplex.labelled(pd.DataFrame({"document": [multiplex.names[d] for d in asked.documents]}))

    def quote(cell: Any) -> str:
        if cell.status == NONE:
            return NONE
        page = cell.page if pd.isna(cell.page_label) else cell.page_label
        return f"{cell.status}: “{cell.quote}”" + ("" if pd.isna(page) else f" (p. {page})")

    def wide(values: pd.Series) -> pd.DataFrame:
        """The cells come document by document."""
        return pd.concat([documents, pd.DataFrame(values.to_numpy().reshape(-1, len(topics)), columns=topics)], axis=1)

    return {
        "quotes": wide(pd.Series(map(quote, cells.itertuples()))),
        "status": wide(cells.status),
        "counts": wide(cells.sentences),
        "sentences": multiplex.labelled(tables["sentences"]),
        "topics": tables["topics"],
        "notes": pd.DataFrame({"note": [*asked.notes, *_KEY]}),
    }


def _dress(book: Any, sheet: Any, table: pd.DataFrame) -> None:
    """Widths, wrapping and colours, so that the workbook can be read as it opens."""
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    sheet.set_row(0, None, book.add_format({"text_wrap": True, "valign": "top", "bold": True}))
    for column, name in enumerate(table.columns):
        is_prose = sheet.name == "quotes" or name in _PROSE_COLUMNS
        sheet.set_column(column, column, _WIDTHS.get(name, 60 if is_prose else 14), wrapped)
    last = len(table), table.shape[1] - 1
    if sheet.name in ("quotes", "status"):
        sheet.freeze_panes(1, 1)
        for status, fill in _FILLS.items():
            rule = {"type": "text", "criteria": "begins with", "value": status}
            sheet.conditional_format(1, 1, *last, rule | {"format": book.add_format({"bg_color": fill})})
    elif sheet.name == "counts":
        sheet.freeze_panes(1, 1)
    elif sheet.name.startswith("sentences"):
        sheet.autofilter(0, 0, *last)
        column = list(table.columns).index("verdict")
        sheet.data_validation(1, column, last[0], column, {"validate": "list", "source": ["accept", "reject"]})
