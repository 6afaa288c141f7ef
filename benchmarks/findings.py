"""Whether the two papers' findings hold on the real corpora."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

import muncoda
from benchmarks.quality import LABELS
from benchmarks.timing import markdown
from muncoda.analytics.evaluation import mean_average_precision, normalized_mutual_information, numbered
from muncoda.data.layers import Floats, Integers
from muncoda.network import Network, multiplex_of
from muncoda.scores.documents import cluster_labels, similarity_matrix
from muncoda.scores.evaluation import originals, scored
from muncoda.scores.metadata import column_values
from muncoda.scores.vectors import KINDS

SHUFFLES = 199
LEE_COLUMNS = {
    "a_over_b": "A / B of the known groups",
    "linkage_nmi": "NMI of average linkage",
    "kmeans_nmi": "NMI of k-means",
    "map": "Mean average precision",
}
GEOGRAPHY = {
    "L_s, preset `paper`": ("ls", {"preset": "paper"}),
    "L_s": ("ls", {}),
    "`network`": ("network", {}),
    "`network`, own names kept": ("network", {"set_aside": False}),
    "`themes`": ("themes", {}),
}


def lee(folder: Path) -> str:
    """A table for each criterion: a row per corpus and a column per kind of vector, with the best in bold."""
    corpora = {name: _read(folder, name) for name in LABELS}
    tables = {
        f"{name}, {LABELS[name]}": muncoda.build_network(corpus).evaluate(LABELS[name], measures=KINDS)
        for name, corpus in corpora.items()
    }
    nouns = muncoda.build_network(corpora["bbcsport"], nouns_only=True)
    tables["bbcsport, nouns only"] = nouns.evaluate(LABELS["bbcsport"], measures=KINDS)

    def cells(values: Floats) -> list[str]:
        return [f"**{value:.2f}**" if value == values.max() else f"{value:.2f}" for value in values]

    return "\n".join(
        markdown([title, *KINDS], [[name, *cells(table[column].to_numpy(float))] for name, table in tables.items()])
        for column, title in LEE_COLUMNS.items()
    )


def agreement(network: Network, measure: str) -> Iterator[str]:
    """The documents with a score; then each criterion, with its mean under shuffled labels; then the largest p."""
    labels = numbered(column_values(multiplex_of(network), "subregion"))
    documents = scored(multiplex_of(network), measure, originals(multiplex_of(network)) & (labels >= 0))
    similarity, labels = (
        similarity_matrix(multiplex_of(network), measure)[np.ix_(documents, documents)],
        labels[documents],
    )
    nearest = np.where(np.eye(len(documents), dtype=bool), -np.inf, similarity).argmax(axis=1)
    clusters = cluster_labels(multiplex_of(network), len(set(labels)), measure)[documents]

    def criteria(own: Integers) -> list[float]:
        shared = float(np.mean(own == own[nearest]))
        return [shared, mean_average_precision(similarity, own), normalized_mutual_information(own, clusters)]

    random = np.random.default_rng(0)
    found, chance = criteria(labels), np.array([criteria(random.permutation(labels)) for _ in range(SHUFFLES)])
    yield str(len(documents))
    yield from (f"{value:.2f} ({mean:.2f})" for value, mean in zip(found, chance.mean(axis=0), strict=True))
    yield f"{((chance >= found).sum(axis=0).max() + 1) / (SHUFFLES + 1):.3f}"


def geography(folder: Path) -> str:
    header = ["Corpus", "Measure", "Documents", "Nearest is in the subregion", "Mean average precision", "NMI", "p"]
    rows = [
        [name, title, *agreement(muncoda.build_network(_read(folder, name), **settings), measure)]
        for name in ("climate75", "un2019")
        for title, (measure, settings) in GEOGRAPHY.items()
    ]
    return markdown(header, rows, texts=2)


def _read(folder: Path, name: str) -> muncoda.Corpus:
    return muncoda.read(folder / name, metadata=folder / f"{name}.csv")
