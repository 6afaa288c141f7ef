"""Files for other tools. A new format is a module that writes it, and a line in FORMATS."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from muncoda.errors import NotFoundError, SettingsError
from muncoda.scores.multiplex import Multiplex


class Format(NamedTuple):
    writer: str  # module.function, imported when it is used, and called with the network and a path
    about: str
    of_one_graph: bool = False  # whether it takes a layer


FORMATS = {
    "graphml": Format("xml_graphs.write_graphml", "one graph, for Cytoscape, igraph or yEd", True),
    "gexf": Format("xml_graphs.write_gexf", "one graph, for Gephi", True),
    "vosviewer": Format("vosviewer.write", "one graph, as a folder with map and network files, or as .json", True),
    "muxviz": Format("muxviz.write", "all layers, as a folder for muxViz"),
    "csv": Format("tables.write_csv_folder", "the main tables, as a folder"),
    "xlsx": Format("tables.write_workbook", "the main tables, as one workbook"),
    "parquet": Format("tables.write_parquet_folder", "the main tables, as a folder"),
}


def export(multiplex: Multiplex, format: str, out: str | os.PathLike[str], layer: str | None = None) -> Path:
    """`Network.export`."""
    chosen = FORMATS.get(format.lower())
    if chosen is None:
        raise NotFoundError.among("format", format, FORMATS)
    if layer is not None and not chosen.of_one_graph:
        raise SettingsError(f"{format} holds every layer. Leave out `layer=`, or export graphml, gexf or vosviewer.")
    module, function = chosen.writer.split(".")
    path = Path(out).expanduser()
    write = getattr(import_module(f"{__name__}.{module}"), function)
    if chosen.of_one_graph:
        write(multiplex, path, layer)
    else:
        write(multiplex, path)
    return path
