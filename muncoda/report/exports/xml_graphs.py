"""GraphML and GEXF."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd
from networkx.readwrite.gexf import GEXFWriter

from muncoda.report.exports.graphs import Graph, as_networkx, free_name, graph_of
from muncoda.runtime.outputs import output_file
from muncoda.scores.multiplex import Multiplex

# XML 1.0 cannot hold control characters even as references, so each is written as Unicode's picture of it.
_VISIBLE = {code: 0x2400 + code for code in range(32) if chr(code) not in "\t\n"} | {0xFFFE: 0xFFFD, 0xFFFF: 0xFFFD}
_RESERVED = ("id", "key", "pid", "parents", "spells", "slices", "start", "end", "viz")


def write_graphml(multiplex: Multiplex, out: Path, layer: str | None) -> None:
    with output_file(out) as partial:
        nx.write_graphml_xml(_for_xml(multiplex, layer), partial)


def write_gexf(multiplex: Multiplex, out: Path, layer: str | None) -> None:
    with output_file(out) as partial, partial.open("wb") as stream:
        writer = GEXFWriter(_for_xml(multiplex, layer))
        for meta in writer.xml.iter("meta"):
            meta.attrib.pop("lastmodifieddate", None)  # today's, which would make the same graph another file
        writer.write(stream)


def _for_xml(multiplex: Multiplex, layer: str | None) -> nx.Graph:
    nodes, edges = graph_of(multiplex, layer)
    columns = {
        _text(free_name(name, _RESERVED, nodes.columns)): own if _is_plain(own) else own.map(_text, na_action="ignore")
        for name, own in ((str(name), own) for name, own in nodes.items())
    }
    return as_networkx(Graph(pd.DataFrame(columns).rename(index=_text), edges))


def _is_plain(column: pd.Series) -> bool:
    """Both formats give an attribute one type, and networkx writes no dates."""
    return pd.api.types.infer_dtype(column) in ("integer", "floating", "boolean")


def _text(value: Any) -> str:
    return str(value).translate(_VISIBLE)
