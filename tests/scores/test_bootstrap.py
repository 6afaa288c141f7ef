import random

import numpy as np
import pytest

import muncoda
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.resampling import Resampler, repeated
from muncoda.scores.theme_likeness import sample_by_themes
from muncoda.scores.themes import nearness_by_document
from tests.answers import towns
from tests.samples import TEXTS


def build(texts=TEXTS, **settings):
    return multiplex_of(muncoda.build_network(muncoda.read(texts), **settings))


def support_of(texts=TEXTS, **settings):
    return bootstrap_support(build(texts, **settings))


def shuffled():
    sentences = build().text.sentences.copy()
    random.Random(0).shuffle(sentences)
    return {name: " ".join(sentences[start :: len(TEXTS)]) for start, name in enumerate(TEXTS)}


def test_there_is_no_support_unless_it_is_asked_for():
    assert support_of() is None


@pytest.mark.parametrize("context", ["sentence", "window", "paragraph"])
def test_a_samples_counts_are_those_of_the_text_written_out(context):
    network = build(context=context, window=3, keep_repeats=True)
    text, resampler = network.text, Resampler(network)
    times = resampler.draw(np.random.default_rng(0))
    units = text.column("paragraph") if context == "paragraph" else np.arange(len(times))
    texts = {}
    for document, name in enumerate(network.names):
        own = text.sentence_document == document
        members = [np.flatnonzero(own & (units == unit)) for unit in np.unique(units[own])]
        drawn = [" ".join(text.sentences[s] for s in unit) for unit in members for _ in range(times[unit[0]])]
        assert len(drawn) == len(members)
        texts[name] = "\n\n".join(drawn)
    rebuilt = build(texts, context=context, window=3, keep_repeats=True)
    assert times.min() == 0 and times.max() > 1
    np.testing.assert_array_equal(resampler.counts(times).matrix.data, rebuilt.counts.matrix.data)
    np.testing.assert_array_equal(repeated(text, times).word_counts.data, rebuilt.text.word_counts.data)


@pytest.mark.parametrize("measure", ["themes", "network", "ls", "tfidf"])
def test_support_is_high_on_real_groups_and_low_on_shuffled_sentences(measure):
    real, noise = (support_of(texts, bootstrap=30, measure=measure, clusters=3) for texts in (TEXTS, shuffled()))
    assert real.cluster.min() > 0.9 and len(real.merges) == 11
    assert noise.cluster.mean() < 0.4 and noise.merges[:-1].mean() < 0.4 and noise.neighbor.mean() < 0.5


def test_a_near_copy_is_a_sure_neighbour_and_a_document_with_no_pair_has_no_support():
    texts = {**shuffled(), "x": TEXTS["land1"], "y": TEXTS["land1"] + " Glaciers melt.", "z": "Forest."}
    support = support_of(texts, bootstrap=20)
    assert support.neighbor[12] == support.neighbor[13] == 1
    assert np.isnan([support.cluster[14], support.neighbor[14]]).all()


def test_two_documents_of_one_sentence_can_be_resampled():
    support = support_of({"a": "Rivers flood towns.", "b": "Rivers water fields. Yes."}, bootstrap=3)
    assert [own.tolist() for own in support] == [[1], [1, 1], [1, 1]]


def test_the_seed_decides_and_the_threads_do_not():
    with parallel.using(1):
        alone = support_of(bootstrap=12)
    with parallel.using(3):
        np.testing.assert_equal(support_of(bootstrap=12), alone)
    assert (support_of(bootstrap=12, seed=1).neighbor != alone.neighbor).any()


def test_a_sample_of_every_sentence_once_gives_the_measure_itself():
    network = build(towns.TEXTS)
    whole = sample_by_themes(network, nearness_by_document(network), np.ones(len(network.text.sentences), np.int32))
    np.testing.assert_allclose(whole, similarity_matrix(network, "themes"), atol=1e-6)


def test_groups_of_like_themes_come_back_in_every_sample():
    support = support_of(towns.TEXTS, bootstrap=10, clusters=2)
    assert support.cluster.min() == 1 and support.neighbor.min() < 1
