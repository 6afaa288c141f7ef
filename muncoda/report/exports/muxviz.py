"""The layers as muxViz's edge-coloured network: an edge list for each, over one list of nodes."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import pandas as pd

from muncoda.report.exports.delimited import CONTROL, write_delimited
from muncoda.runtime.outputs import output_folder
from muncoda.runtime.progress import log
from muncoda.scores.matching import spelled
from muncoda.scores.multiplex import Multiplex


def write(multiplex: Multiplex, out: Path) -> None:
    """Nodes are numbered from 1 without gaps. config.txt names the other files relative to its folder."""
    words = multiplex.projection.maximum.words
    layout = pd.DataFrame({"nodeID": range(1, len(words) + 1), "nodeLabel": spelled(multiplex, words, None)})
    config: list[str] = []
    with output_folder(out) as folder:
        for name, layer in zip(multiplex.names, multiplex.layers.each, strict=True):
            if not len(layer):
                log.warning("The layer of %s is empty, and is left out.", name)
                continue
            first, second = np.searchsorted(words, [layer.first, layer.second]) + 1
            file = f"layer{len(config) + 1}.edges"
            config.append(f"{file};{_label(name)};layout.txt\n")
            edges = pd.DataFrame({"first": first, "second": second, "weight": layer.weight})
            write_delimited(edges, folder / file, " ", header=False)
        write_delimited(layout, folder / "layout.txt", " ")
        (folder / "config.txt").write_bytes("".join(config).encode())


def _label(name: str) -> str:
    """To R's read.table, a bare ' or " opens a quotation and a bare # a comment."""
    label = CONTROL.sub(" ", name).replace(";", ",")
    return '"' + label.replace('"', '""') + '"' if any(mark in label for mark in "'\"#") else label
