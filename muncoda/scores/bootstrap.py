"""How sure the tree, the clusters and the nearest neighbours are: the share of samples in which each comes back."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from muncoda.analytics.document_tree import cut_nodes, document_tree
from muncoda.analytics.network_similarity import network_similarity
from muncoda.analytics.recurrence import nearest, recurring_neighbors, recurring_nodes
from muncoda.data.layers import Floats, Integers
from muncoda.errors import SettingsError
from muncoda.loader.layers.selection import select_layers
from muncoda.runtime import parallel
from muncoda.runtime.progress import track
from muncoda.scores.measures import MEASURES
from muncoda.scores.resampling import Resampler, repeated
from muncoda.scores.support import Support

if TYPE_CHECKING:
    from muncoda.scores.documents import DocumentScores

_MEMORY = 2 * 2**30  # for the rounds that run at once


def bootstrap(scores: DocumentScores) -> Support:
    """`settings.bootstrap` rounds under the measure in force. Each round has a seed of its own."""
    rounds, similarity, tree = scores.settings.bootstrap, scores.similarity_matrix(), scores.tree()
    k, leaves = int(scores.cluster_labels().max()), len(tree.documents)
    nodes, neighbors = np.zeros(2 * leaves - 1), np.zeros(len(similarity))
    round_bytes = 30 * scores.counts.matrix.nnz + 100 * similarity.size
    jobs = min(parallel.jobs(), max(2, _MEMORY // round_bytes))
    # The limit on BLAS is held throughout, or one round's end would lift it for another.
    with threadpool_limits(1, "blas"), parallel.using(jobs):
        results = parallel.threads(_round, range(rounds), scores, Resampler(scores), k)
        for same_nodes, same_neighbors in track(results, "Resampling sentences", rounds):
            nodes += same_nodes
            neighbors += same_neighbors
    cluster = np.full(len(similarity), np.nan)
    cluster[tree.documents] = nodes[cut_nodes(tree, k)]
    neighbors[nearest(similarity) < 0] = np.nan
    return Support(nodes[leaves:] / rounds, cluster / rounds, neighbors / rounds)


def _round(number: int, scores: DocumentScores, resampler: Resampler, k: int) -> tuple[np.ndarray, np.ndarray]:
    sample = _similarity(scores, resampler, resampler.draw(np.random.default_rng([scores.settings.seed, number])))
    tree = document_tree(sample, MEASURES[scores.measure_name()].linkage)
    return recurring_nodes(scores.tree(), tree, k), recurring_neighbors(scores.similarity_matrix(), sample)


def _similarity(scores: DocumentScores, resampler: Resampler, times: Integers) -> Floats:
    if scores.measure_name() == "network":  # it needs no layers
        return network_similarity(scores.word_counts(times), resampler.pairs(times))
    text, counts = repeated(scores.text, times), resampler.counts(times)
    try:
        layers = select_layers(counts, text.vocabulary.stems, scores.settings)[0]
    except SettingsError:  # the filter keeps nothing of this sample, which then supports nothing
        return np.full(scores.similarity_matrix().shape, np.nan)
    with np.errstate(divide="ignore"):  # the idf of a word that the sample lacks, which weighs nothing
        return type(scores)(scores.settings, text, layers, scores.cautions, {"counts": counts}).similarity_matrix()
