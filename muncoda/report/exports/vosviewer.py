"""VOSviewer's map and network files, or the JSON file that VOSviewer Online reads too."""

from __future__ import annotations

import json
from pathlib import Path

import pandas as pd

from muncoda.data.columns import CENTRALITIES
from muncoda.errors import NoAnswerError
from muncoda.report.exports.delimited import write_delimited
from muncoda.report.exports.graphs import graph_of, records
from muncoda.runtime.outputs import output_file, output_folder
from muncoda.scores.multiplex import Multiplex

_LEAST_ITEMS = 3


def write(multiplex: Multiplex, out: Path, layer: str | None) -> None:
    """There are no coordinates, so VOSviewer lays the graph out. It takes no link that is not above 0."""
    nodes, edges = graph_of(multiplex, layer)
    if len(nodes) < _LEAST_ITEMS:
        raise NoAnswerError(
            f"This graph has {len(nodes)} items, and VOSviewer opens none with fewer than {_LEAST_ITEMS}. "
            "Choose another `layer=`, or export gexf."
        )
    edges = edges[edges["weight"] > 0]
    links = pd.DataFrame(
        {"source_id": edges["source"] + 1, "target_id": edges["target"] + 1, "strength": edges["weight"]}
    )
    clusters = nodes["cluster"].astype("Int64").fillna(0)
    # Every item needs a cluster from 1 to 1,000: those without one share the next number.
    clusters = clusters.replace(0, clusters.max() + 1).clip(upper=1000)
    items = pd.DataFrame({"id": range(1, len(nodes) + 1), "label": nodes["label"], "cluster": clusters})
    of_words = nodes.index.name == "stem"
    weights = nodes[["count" if of_words else "words"]].fillna(0)
    scores = nodes[list(CENTRALITIES) if of_words else ["coverage"]]
    if out.suffix.lower() == ".json":
        parts = zip(records(items), records(weights), records(scores), strict=True)
        listed = [item | {"weights": own, "scores": scored} for item, own, scored in parts]
        with output_file(out) as partial:
            whole = {"network": {"items": listed, "links": records(links)}}
            partial.write_text(json.dumps(whole, ensure_ascii=False), encoding="utf-8")
        return
    columns = [items, weights.rename(columns="weight<{}>".format), scores.rename(columns="score<{}>".format)]
    with output_folder(out) as folder:
        write_delimited(pd.concat(columns, axis=1), folder / "map.txt", "\t")
        write_delimited(links, folder / "network.txt", "\t", header=False)
