import random

import numpy as np
import pytest

import muncoda
from muncoda.network import multiplex_of
from muncoda.runtime import parallel
from muncoda.scores.resampling import Resampler, repeated
from tests.samples import TEXTS


def build(texts=TEXTS, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


def shuffled():
    sentences = build().text.sentences.copy()
    random.Random(0).shuffle(sentences)
    return {name: " ".join(sentences[start :: len(TEXTS)]) for start, name in enumerate(TEXTS)}


def test_there_is_no_support_unless_it_is_asked_for():
    assert build().support is None


@pytest.mark.parametrize("context", ["sentence", "window", "paragraph"])
def test_a_samples_counts_are_those_of_the_text_written_out(context):
    network = build(context=context, window=3, keep_repeats=True)
    text, resampler = multiplex_of(network).text, Resampler(network)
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


@pytest.mark.parametrize("measure", ["network", "ls", "tfidf"])
def test_support_is_high_on_real_groups_and_low_on_shuffled_sentences(measure):
    real, noise = (build(texts, bootstrap=30, measure=measure, clusters=3).support for texts in (TEXTS, shuffled()))
    assert real.cluster.min() > 0.9 and len(real.merges) == 11
    assert noise.cluster.mean() < 0.4 and noise.merges[:-1].mean() < 0.4 and noise.neighbor.mean() < 0.5


def test_a_near_copy_is_a_sure_neighbour_and_a_document_with_no_pair_has_no_support():
    texts = {**shuffled(), "x": TEXTS["land1"], "y": TEXTS["land1"] + " Glaciers melt.", "z": "Forest."}
    support = build(texts, bootstrap=20).support
    assert support.neighbor[12] == support.neighbor[13] == 1
    assert np.isnan([support.cluster[14], support.neighbor[14]]).all()


def test_two_documents_of_one_sentence_can_be_resampled():
    support = build({"a": "Rivers flood towns.", "b": "Rivers water fields. Yes."}, bootstrap=3).support
    assert [own.tolist() for own in support] == [[1], [1, 1], [1, 1]]


def test_the_seed_decides_and_the_threads_do_not():
    with parallel.using(1):
        alone = build(bootstrap=12).support
    with parallel.using(3):
        np.testing.assert_equal(build(bootstrap=12).support, alone)
    assert (build(bootstrap=12, seed=1).support.neighbor != alone.neighbor).any()
