"""The library's files, for the browser to save. They are made in a temporary folder, and none is left behind."""

from __future__ import annotations

import io
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from muncoda.errors import NotFoundError
from muncoda.network import Network
from muncoda.report.exports import FORMATS
from muncoda.report.page import write_page
from muncoda.report.spreadsheets import write_csv
from muncoda.scores.multiplex import Multiplex
from muncoda.study.settings_file import with_quotes
from muncoda.workbench.coding import codebook_or_error
from muncoda.workbench.tables import flat
from muncoda.workspace import Workspace

if TYPE_CHECKING:
    from muncoda.report.figures import Picture

_EXPORTS = {
    "gexf": "network.gexf",
    "graphml": "network.graphml",
    "xlsx": "tables.xlsx",
    "bloom": "perspective.json",
    "study": "study.toml",
}
_PICTURES = ("svg", "png", "pdf")


class Download(NamedTuple):
    name: str
    data: bytes


def table(name: str, answer: pd.DataFrame) -> Download:
    text = io.StringIO()
    write_csv(flat(answer), text)
    return Download(f"{name}.csv", text.getvalue().encode())


def coding(multiplex: Multiplex) -> Download:
    return _made("codebook.xlsx", lambda path: Network(multiplex).code(codebook_or_error(multiplex), out=path))


def brief(multiplex: Multiplex, document: str) -> Download:
    label = re.sub(r"\W+", "-", multiplex.labels[multiplex.document(document)])[:60]
    return _made(f"{label}-brief.docx", lambda path: Network(multiplex).brief(document, path))


def figure(picture: Picture, kind: str, format: str) -> Download:
    if format not in _PICTURES:
        raise NotFoundError.among("format", format, _PICTURES)
    return _made(f"{kind}.{format}", picture.save)


def report(workspace: Workspace, multiplex: Multiplex, may_quote: bool) -> Download:
    """A workspace that was told to leave quotes out does so here too."""
    quotes = may_quote and with_quotes(workspace.folder, None)
    return _made("report.html", lambda path: write_page(multiplex, path, quotes=quotes))


def export(workspace: Workspace, format: str, layer: str | None) -> Download:
    if format not in (known := ("bloom", "study", *FORMATS)):
        raise NotFoundError.among("format", format, known)
    return _made(_EXPORTS.get(format, format), lambda path: workspace.export(format, path, layer))


def _made(name: str, write: Callable[[Path], object]) -> Download:
    """A folder becomes a ZIP file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        write(path)
        if path.is_dir():
            for hidden in path.glob(".*"):
                hidden.unlink()
            path = Path(shutil.make_archive(str(path), "zip", path))
        return Download(path.name, path.read_bytes())
