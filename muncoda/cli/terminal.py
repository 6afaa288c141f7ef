"""Data to stdout; progress, notes and warnings to stderr."""

from __future__ import annotations

import logging
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from muncoda.cli.flags import with_flags
from muncoda.cli.layout import laid_out
from muncoda.runtime import progress

if TYPE_CHECKING:
    import pandas as pd

_CONTROLS = dict.fromkeys((*range(32), *range(127, 160)), " ")  # a name must not steer the terminal


class _Warnings(logging.Handler):
    """Says each thing once, although an answer's tables are asked for one by one."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() in self._said:
            return
        self._said.add(record.getMessage())
        prefix = click.style("Warning: ", fg="yellow") if record.levelno >= logging.WARNING else ""
        click.echo(prefix + with_flags(record.getMessage()).translate(_CONTROLS), file=sys.stderr)


@contextmanager
def watching() -> Iterator[None]:
    """Show warnings, and on a terminal the bars of long steps."""
    logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its errors reach the user as ours
    with ExitStack() as stack:
        progress.log.addHandler(handler := _Warnings())
        stack.callback(progress.log.removeHandler, handler)
        progress.log.setLevel(logging.INFO)
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bars = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            stack.enter_context(progress.shown_on(bars))
        yield


def say(text: str) -> None:
    click.echo(text, err=True)


def show(table: pd.DataFrame, form: str = "table") -> None:
    if form == "csv":
        from muncoda.report.spreadsheets import write_csv

        write_csv(table, sys.stdout)
    elif form == "json":
        click.echo(_json(table))
    elif table.empty:
        say("No rows.")
    else:
        click.echo(_aligned(table))
    _say_notes([table])


def show_parts(tables: Mapping[str, pd.DataFrame], form: str) -> None:
    """Each table that has rows under its name, and then the notes of all."""
    if len(tables) == 1:
        show(next(iter(tables.values())), form)
        return
    for name, table in tables.items():
        if not table.empty:
            click.secho(name, bold=True)
            click.echo(_aligned(table) + "\n")
    if all(table.empty for table in tables.values()):
        say("No rows.")
    _say_notes(tables.values())


def _say_notes(tables: Iterable[pd.DataFrame]) -> None:
    for note in dict.fromkeys(note for table in tables for note in table.attrs.get("notes", [])):
        say(with_flags(note).translate(_CONTROLS))


def _json(table: pd.DataFrame) -> str:
    import json

    columns = [column.astype(object).where(column.notna(), None).tolist() for _, column in table.items()]
    rows = [dict(zip(table.columns, row, strict=True)) for row in zip(*columns, strict=True)]
    return json.dumps(rows, ensure_ascii=False, default=lambda value: getattr(value, "isoformat", value.__str__)())


def _aligned(table: pd.DataFrame) -> str:
    """Without the empty columns, and with labels for names."""
    notes, table = table.attrs.get("notes", []), _with_labels(table)
    if "warnings" in table:
        table["warnings"] = table["warnings"].map(lambda own: with_flags(own) if isinstance(own, str) else own)
    hidden = ["text"] if "marked" in table else []
    if "warning" in table:
        table["warning"] = [_beyond_notes(own, notes) for own in table["warning"]]
    shown = table.drop(columns=hidden).dropna(axis=1, how="all") if table.notna().any(axis=None) else table
    cells = {
        str(name).translate(_CONTROLS): list(map(_cell, column.astype(object).where(column.notna(), None).tolist()))
        for name, column in shown.items()
    }
    numeric = {str(name).translate(_CONTROLS) for name, column in shown.items() if column.dtype.kind in "iuf"}
    return laid_out(cells, numeric, shutil.get_terminal_size((120, 24)).columns)


def _beyond_notes(warning: Any, notes: Iterable[str]) -> str | None:
    """What a row warns of for itself. The notes say the rest once."""
    if not isinstance(warning, str):
        return None
    for note in notes:
        warning = warning.replace(note, "")
    return warning.strip() or None


def _with_labels(table: pd.DataFrame) -> pd.DataFrame:
    """People read labels, so these take the place of the names."""
    from muncoda.data.labels import DOCUMENT_COLUMNS, LABEL_SUFFIX

    pairs = {name: name + LABEL_SUFFIX for name in DOCUMENT_COLUMNS if name in table and name + LABEL_SUFFIX in table}
    return table.assign(**{name: table[label] for name, label in pairs.items()}).drop(columns=list(pairs.values()))


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    text = "" if value is None else str(value)
    return text if text.isprintable() else text.translate(_CONTROLS)
