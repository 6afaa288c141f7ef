"""How well each measure finds documents of the same label, beside what a user would pick instead."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

import muncoda
from benchmarks.timing import markdown
from muncoda.analytics.cosine import cosines
from muncoda.analytics.evaluation import mean_average_precision, numbered
from muncoda.analytics.network_similarity import centred_cosines, diffused
from muncoda.data.layers import Floats
from muncoda.network import Network, multiplex_of
from muncoda.scores.documents import cluster_labels, similarity_matrix
from muncoda.scores.likeness import direct_likeness
from muncoda.scores.metadata import column_values

TUNED = {"climate75": "subregion", "un2019": "subregion", "sotu40": "president", "bbcsport": "sport"}
HELD_OUT = {"un2010s": "country"}


def load(corpora: Path, name: str) -> Network:
    return muncoda.build_network(muncoda.read(corpora / name, metadata=corpora / f"{name}.csv"))


def precision(network: Network, similarity: Floats, column: str) -> float:
    """Mean average precision, without exact duplicates and unlabelled documents."""
    repeats = zip(
        column_values(multiplex_of(network), column), multiplex_of(network).cautions.duplicate_of, strict=True
    )
    return mean_average_precision(similarity, [None if original else label for label, original in repeats])


def text_tfidf(network: Network) -> Floats:
    """The cosines that a user of scikit-learn would get."""

    def compute() -> Floats:
        texts = [
            " ".join(s for file in own.files for s in file.sentences.text)
            for own in multiplex_of(network).text.documents
        ]
        return cosines(TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts))

    return network.remembered("text_tfidf", compute)


def stem_tfidf(network: Network) -> Floats:
    """The same on our stems and stop words."""
    return cosines(TfidfTransformer(sublinear_tf=True).fit_transform(multiplex_of(network).text.word_counts))


def cluster_agreement(network: Network, column: str, measure: str) -> float:
    """NMI between the labels and the tree's cut into as many clusters."""
    labels = numbered(column_values(multiplex_of(network), column))
    clusters = cluster_labels(multiplex_of(network), int(labels.max()) + 1, measure)
    return float(normalized_mutual_info_score(labels[labels >= 0], clusters[labels >= 0], average_method="geometric"))


MEASURES: dict[str, Callable[[Network], Floats]] = {
    "**`network` (default)**": lambda network: similarity_matrix(multiplex_of(network), "network"),
    "`network`, words only": lambda network: diffused(cosines(direct_likeness(multiplex_of(network)).words)),
    "`network`, pairs only": lambda network: diffused(cosines(direct_likeness(multiplex_of(network)).pairs)),
    "`network`, not diffused": lambda network: np.mean(
        list(map(cosines, direct_likeness(multiplex_of(network)))), axis=0
    ),
    "`ls`": lambda network: similarity_matrix(multiplex_of(network), "ls"),
    "Sublinear TF-IDF, centred": lambda network: centred_cosines(text_tfidf(network)),
    "Sublinear TF-IDF of our stems, centred": lambda network: centred_cosines(stem_tfidf(network)),
    "Sublinear TF-IDF, our diffusion": lambda network: diffused(text_tfidf(network)),
    "Sublinear TF-IDF of our stems, our diffusion": lambda network: diffused(stem_tfidf(network)),
}


def tables(corpora: Path) -> str:
    """Markdown: mean average precision by measure and corpus, and the agreement of bbcsport's clusters."""
    found: dict[str, list[float]] = {measure: [] for measure in MEASURES}
    for name, column in (TUNED | HELD_OUT).items():
        network = load(corpora, name)
        for measure, similarity in MEASURES.items():
            found[measure].append(precision(network, similarity(network), column))
        if name == "bbcsport":
            agreement = {measure: cluster_agreement(network, column, measure) for measure in ("network", "ls")}

    headings = [f"{name}, {column}" for name, column in (TUNED | HELD_OUT).items()]
    headings.insert(len(TUNED), "Mean of these")
    rows = []
    for measure, values in found.items():
        values.insert(len(TUNED), float(np.mean(values[: len(TUNED)])))
        rows.append([measure, *(f"{value:.3f}" for value in values)])
    clusters = [[f"`{measure}`", f"{value:.3f}"] for measure, value in agreement.items()]
    precisions = markdown(["Mean average precision", *headings], rows)
    return precisions + "\n" + markdown(["Five clusters of bbcsport", "NMI with the sport"], clusters)
