"""How well each measure agrees with experts and finds documents of one label, beside what a user would pick instead."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import normalized_mutual_info_score

import muncoda
from benchmarks.timing import markdown
from muncoda.analytics.cosine import cosines
from muncoda.analytics.evaluation import mean_average_precision, numbered
from muncoda.analytics.network_similarity import centred_cosines, diffused
from muncoda.analytics.themes.meaning import lengths, unit
from muncoda.data.layers import Floats
from muncoda.network import Network, multiplex_of
from muncoda.scores.documents import cluster_labels, similarity_matrix
from muncoda.scores.likeness import direct_likeness
from muncoda.scores.meaning import word_vectors
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex, pair_counts
from muncoda.scores.once import once
from muncoda.scores.theme_likeness import group_profiles

LABELS = {"bbcsport": "sport", "sotu40": "president", "climate75": "subregion", "un2019": "subregion"}
LARGE = {"un2010s": "country"}


def load(corpora: Path, name: str) -> Network:
    return muncoda.build_network(muncoda.read(corpora / name, metadata=corpora / f"{name}.csv"))


def expert_agreement(multiplex: Multiplex, similarity: Floats, coding: Path) -> float:
    """The mean over documents of Spearman's rho between the measure and the centred cosine of the experts' codes."""
    codes = pd.read_csv(coding, index_col=0, keep_default_na=False)
    documents = [multiplex.names.index(name) for name in codes.index]
    experts = centred_cosines(codes.to_numpy(float) @ codes.to_numpy(float).T)
    rows = enumerate(zip(experts, similarity[np.ix_(documents, documents)], strict=True))
    return float(np.mean([spearmanr(np.delete(one, own), np.delete(other, own))[0] for own, (one, other) in rows]))


def precision(multiplex: Multiplex, similarity: Floats, column: str) -> float:
    """Mean average precision, without exact duplicates and unlabelled documents."""
    repeats = zip(column_values(multiplex, column), multiplex.cautions.duplicate_of, strict=True)
    return mean_average_precision(similarity, [None if original else label for label, original in repeats])


def cluster_agreement(multiplex: Multiplex, column: str, measure: str) -> float:
    """NMI between the labels and the tree's cut into as many clusters."""
    labels = numbered(column_values(multiplex, column))
    clusters = cluster_labels(multiplex, int(labels.max()) + 1, measure)
    return float(normalized_mutual_info_score(labels[labels >= 0], clusters[labels >= 0], average_method="geometric"))


@once
def text_tfidf(multiplex: Multiplex) -> Floats:
    """The cosines that a user of scikit-learn would get."""
    texts = [" ".join(s for file in own.files for s in file.sentences.text) for own in multiplex.text.documents]
    return cosines(TfidfVectorizer(sublinear_tf=True, stop_words="english").fit_transform(texts))


def themes_without_pairs(multiplex: Multiplex) -> Floats:
    """The whole method again, with a random direction for each word in the place of what its pairs say."""
    learnt = word_vectors(multiplex)
    unrelated = unit(np.random.default_rng(0).standard_normal(learnt.shape, np.float32)) * lengths(learnt)[:, None]
    other = Multiplex(multiplex.settings, multiplex.text, multiplex.layers, multiplex.cautions, multiplex.usable)
    pair_counts.remember(multiplex.counts, other)
    word_vectors.remember(unrelated, other)
    return similarity_matrix(other, "themes")


def _profiles_alone(multiplex: Multiplex) -> Floats:
    profiles = unit(group_profiles(multiplex).themes)
    return profiles @ profiles.T


def _length_alone(multiplex: Multiplex) -> Floats:
    size = np.log1p(multiplex.text.word_counts.sum(axis=1))
    return -np.abs(np.subtract.outer(size, size))


MEASURES: dict[str, Callable[[Multiplex], Floats]] = {
    "**`themes` (default)**": lambda multiplex: similarity_matrix(multiplex, "themes"),
    "`themes`, without word pairs": themes_without_pairs,
    "`themes`, the profiles alone": _profiles_alone,
    "`network`": lambda multiplex: similarity_matrix(multiplex, "network"),
    "`network`, without word pairs": lambda multiplex: diffused(cosines(direct_likeness(multiplex).words)),
    "`ls`": lambda multiplex: similarity_matrix(multiplex, "ls"),
    "Sublinear TF-IDF, centred": lambda multiplex: centred_cosines(text_tfidf(multiplex)),
    "Sublinear TF-IDF, our diffusion": lambda multiplex: diffused(text_tfidf(multiplex)),
    "Length alone": _length_alone,
}


def tables(corpora: Path) -> str:
    """Markdown: each measure on each corpus, and the agreement of bbcsport's clusters with the sports."""
    plans, coding = multiplex_of(load(corpora, "indc")), corpora / "indc-coded.csv"
    found = {title: [expert_agreement(plans, measure(plans), coding)] for title, measure in MEASURES.items()}
    for name, column in (LABELS | LARGE).items():
        multiplex = multiplex_of(load(corpora, name))
        for title, measure in MEASURES.items():
            found[title].append(precision(multiplex, measure(multiplex), column))
        if name == "bbcsport":
            clusters = [
                [f"`{own}`", f"{cluster_agreement(multiplex, column, own):.3f}"] for own in ("themes", "network", "ls")
            ]
    headings = ["Measure", "indc, experts", *(f"{name}, {column}" for name, column in (LABELS | LARGE).items())]
    rows = [[title, *(f"{value:.3f}" for value in values)] for title, values in found.items()]
    return markdown(headings, rows) + "\n" + markdown(["Five clusters of bbcsport", "NMI with the sport"], clusters)
