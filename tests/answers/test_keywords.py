from collections import Counter
from itertools import combinations
from math import prod

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import muncoda
from muncoda.analytics.keygraph import keygraph
from muncoda.answers.keywords import METHODS
from muncoda.errors import NoAnswerError, NotFoundError
from tests.samples import SUBJECTS, TEXTS


def network_of(texts, **settings):
    return muncoda.build_network(muncoda.read(texts), **settings)


def test_keygraph_follows_ohsawas_steps():
    random = np.random.default_rng(3)
    table = random.poisson(random.random(60) * 0.5 * (np.arange(60) % 3 == np.arange(400)[:, None] % 3) + 0.02)
    sentences = [Counter(dict(enumerate(row))) for row in table.tolist()]

    def association(a, b):
        return sum(min(s[a], s[b]) for s in sentences)

    def based(w, g):
        return sum(s[w] * sum(s[other] for other in g if other != w) for s in sentences)

    frequent = sorted(range(60), key=lambda w: -table[:, w].sum())[:30]
    graph = nx.Graph(sorted(combinations(frequent, 2), key=lambda pair: -association(*pair))[:29])
    graph.remove_edges_from(list(nx.bridges(graph)))
    graph.add_nodes_from(frequent)
    foundations = [(g, sum(based(w, g) for w in range(60))) for g in nx.connected_components(graph)]
    key = [1 - prod(1 - based(w, g) / neighbors for g, neighbors in foundations) for w in range(60)]
    roofs = sorted(range(60), key=lambda w: -key[w])[:12]
    columns = {frozenset((roof, w)) for roof in roofs for w in frequent if roof != w}
    nodes = sorted({*roofs, *frequent})

    found = keygraph(sparse.csr_array(table))
    assert max(len(g) for g, _ in foundations) > 2
    assert all(len(set(found.foundation[list(g)])) == 1 for g, _ in foundations)
    assert found.foundation.max() == len(foundations)
    assert found.key == pytest.approx(key)
    assert found.score[nodes].tolist() == [sum(association(*c) for c in columns if w in c) for w in nodes]


def test_a_documents_keywords_are_its_own():
    table = network_of(TEXTS).keywords(document="energy2", limit=5)
    assert len(set(table.word) & set(SUBJECTS["energy"].split())) >= 4
    assert table.score.is_monotonic_decreasing


def test_ngrams_really_stand_side_by_side():
    texts = {
        "a": "Sea levels rise. High sea levels, storms and floods. People don't know. Kenya's coast. Plan 2030 goals.",
        "b": "The sea level. Rise of seas.",
    }
    network = network_of(texts)
    table = network.keywords("n-grams", limit=None)
    assert table.to_numpy().tolist() == [["sea levels", 3, 2], ["high sea", 1, 1], ["levels rise", 1, 1]]
    assert network.keywords("ngrams", n=3).ngram.tolist() == ["high sea levels", "sea levels rise"]
    assert network.keywords("ngrams", document="b").ngram.tolist() == ["sea level"]
    assert network.keywords("ngrams", n=9).attrs["notes"] == ["No 9 kept words stand side by side."]
    assert network_of(texts, stop_words=["high", "rising"]).keywords("ngrams").ngram.tolist() == ["sea levels"]


def test_lda_finds_the_subjects_and_agrees_with_the_areas():
    network = network_of(TEXTS)
    table = network.keywords("lda", limit=4, k=3)
    subjects = [
        name for words in table.words for name, own in SUBJECTS.items() if set(words.split(", ")) & {*own.split()}
    ]
    assert sorted(subjects) == sorted(SUBJECTS)
    assert table.area.nunique() == 3
    assert table.nmi[0] > 0.5
    assert table.equals(network.keywords("lda", limit=4, k=3))


@pytest.mark.parametrize("method", METHODS)
def test_tiny_and_wordless_documents(method):
    network = network_of({"a": "Oak elm.", "b": "Oak ash.", "c": "It is so.", "d": "Fir."})
    assert len(network.keywords(method, document="a"))
    assert len(network.keywords(method, document="d")) == {"keygraph": 1, "ngrams": 0, "lda": 2}[method]
    with pytest.raises(NoAnswerError, match="no kept word"):
        network.keywords(method, document="c")


def test_an_unknown_method_gets_the_nearest():
    with pytest.raises(NotFoundError, match="Nearest: keygraph"):
        network_of(TEXTS).keywords("keygraf")
