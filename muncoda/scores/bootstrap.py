"""How sure the tree, the clusters and the nearest neighbours are: the share of samples in which each comes back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from muncoda.analytics.document_tree import cut_nodes, document_tree
from muncoda.analytics.network_similarity import network_similarity
from muncoda.analytics.recurrence import nearest, recurring_neighbors, recurring_nodes
from muncoda.data.layers import Floats, Integers
from muncoda.errors import SettingsError
from muncoda.loader.layers.selection import select_layers
from muncoda.runtime import parallel
from muncoda.runtime.progress import track
from muncoda.scores.documents import cluster_labels, measure_name, similarity_matrix, similarity_tree
from muncoda.scores.likeness import paired_word_counts
from muncoda.scores.measures import MEASURES
from muncoda.scores.multiplex import Multiplex, pair_counts
from muncoda.scores.once import once
from muncoda.scores.resampling import Resampler, repeated
from muncoda.scores.themes import nearness_by_document

_MEMORY = 2 * 2**30  # for the rounds that run at once


class Support(NamedTuple):
    """Shares of the rounds, from 0 to 1. A document that is not in the tree has NaN."""

    merges: Floats  # by row of the tree's linkage
    cluster: Floats  # by document, that of its cluster
    neighbor: Floats  # by document, that of its nearest neighbour


def bootstrap_support(multiplex: Multiplex) -> Support | None:
    """None unless the settings ask for a bootstrap."""
    return support_for(multiplex, multiplex.settings.clusters) if multiplex.settings.bootstrap else None


@once
def support_for(multiplex: Multiplex, clusters: int | None) -> Support:
    """`settings.bootstrap` rounds under the measure in force. Each round has a seed of its own."""
    rounds, similarity, tree = multiplex.settings.bootstrap, similarity_matrix(multiplex), similarity_tree(multiplex)
    k, leaves = int(cluster_labels(multiplex, clusters).max()), len(tree.documents)
    nodes, neighbors = np.zeros(2 * leaves - 1), np.zeros(len(similarity))
    round_bytes = 30 * multiplex.counts.matrix.nnz + 100 * similarity.size
    jobs = min(parallel.jobs(), max(2, _MEMORY // round_bytes))
    # The limit on BLAS is held throughout, or one round's end would lift it for another.
    with parallel.one_blas_thread(), parallel.using(jobs):
        results = parallel.threads(_round, range(rounds), multiplex, _sampled_measure(multiplex), k)
        for same_nodes, same_neighbors in track(results, "Resampling sentences", rounds):
            nodes += same_nodes
            neighbors += same_neighbors
    cluster = np.full(len(similarity), np.nan)
    cluster[tree.documents] = nodes[cut_nodes(tree, k)]
    neighbors[nearest(similarity) < 0] = np.nan
    return Support(nodes[leaves:] / rounds, cluster / rounds, neighbors / rounds)


def _round(
    number: int, multiplex: Multiplex, sampled: Callable[[np.random.Generator], Floats], k: int
) -> tuple[np.ndarray, np.ndarray]:
    sample = sampled(np.random.default_rng([multiplex.settings.seed, number]))
    tree = document_tree(sample, MEASURES[measure_name(multiplex)].linkage)
    same_nodes = recurring_nodes(similarity_tree(multiplex), tree, k)
    return same_nodes, recurring_neighbors(similarity_matrix(multiplex), sample)


def _sampled_measure(multiplex: Multiplex) -> Callable[[np.random.Generator], Floats]:
    """Draws a sample, and gives its similarities. The themes stay those of the whole text."""
    from muncoda.scores.theme_likeness import sample_by_themes, why_not_by_themes

    resampler, name = Resampler(multiplex), measure_name(multiplex)
    if name == "themes" and not why_not_by_themes(multiplex):
        with parallel.one_blas_thread():
            measure = partial(sample_by_themes, multiplex, list(nearness_by_document(multiplex, as_found=True)))
    elif name in ("themes", "network"):
        measure = partial(_by_words_and_pairs, multiplex, resampler)
    else:
        measure = partial(_by_layers, multiplex, resampler)
    return lambda random: measure(resampler.draw(random))


def _by_words_and_pairs(multiplex: Multiplex, resampler: Resampler, times: Integers) -> Floats:
    return network_similarity(paired_word_counts(multiplex, times), resampler.pairs(times))


def _by_layers(multiplex: Multiplex, resampler: Resampler, times: Integers) -> Floats:
    text, counts = repeated(multiplex.text, times), resampler.counts(times)
    try:
        layers = select_layers(counts, text.vocabulary.stems, multiplex.settings)[0]
    except SettingsError:  # the filter keeps nothing of this sample, which then supports nothing
        return np.full(similarity_matrix(multiplex).shape, np.nan)
    with np.errstate(divide="ignore"):  # the idf of a word that the sample lacks, which weighs nothing
        sample = Multiplex(multiplex.settings, text, layers, multiplex.cautions, counts.usable)
        pair_counts.remember(counts, sample)
        return similarity_matrix(sample)
