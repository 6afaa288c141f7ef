import random
import sys

import numpy as np
import pytest

from benchmarks.planting import accuracy, edited, misread, plant
from muncoda.analytics.alignment import align_all, align_one, twins
from muncoda.analytics.seeds import find_seeds
from muncoda.data.text import spans
from muncoda.loader.words.written import Splitter, written_words


def prose(seed, sentences=40):
    """Sentences whose words have the frequencies of a natural language."""
    ranks = np.exp(np.random.default_rng(seed).uniform(0, np.log(20_000), (sentences, 20))).astype(int)
    return [" ".join(f"w{rank}" for rank in row) for row in ranks]


def aligned(texts):
    words = written_words(texts)
    return words, align_all(words, np.arange(len(texts)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Rwanda’s sea-level, 3.5% of 1,000. 'Yes'", ["Rwanda’s", "sea", "level", "3.5", "of", "1,000", "Yes"]),
        ("CO2排放 हिन्दी น้ำ", ["CO2", "排", "放", "हिन्दी", "น้", "ำ"]),
        ("5.", ["5"]),
        ("", []),
    ],
)
def test_words_as_written(text, words):
    assert [text[start:stop] for start, stop, _ in Splitter().split(text)[0]] == words


@pytest.mark.parametrize("seed", range(20))
def test_seeds_are_the_runs_that_two_documents_have(seed):
    rng = random.Random(seed)
    texts = [rng.choices("abc", k=rng.randrange(25)) for _ in range(4)]
    words = written_words([" ".join(text)] for text in texts)
    seeds, _ = find_seeds(words.hashes, words.offsets, np.arange(4), 4)
    runs = [[tuple(text[at : at + 4]) for at in range(len(text) - 3)] for text in texts]
    expected = [
        (words.offsets[document] + at, own[:at].count(run), run in own[at + 1 :])
        for document, own in enumerate(runs)
        for at, run in enumerate(own)
        if sum(run in other for other in runs) > 1
    ]
    assert list(zip(seeds.positions, seeds.ranks, seeds.following >= 0, strict=True)) == expected


@pytest.mark.parametrize("documents", [60, 140])
@pytest.mark.parametrize(
    ("edit", "recall"), [(edited(0), 1), (edited(0.1), 0.98), (edited(0.2), 0.95), (misread(0.02), 0.95)]
)
def test_planted_passages_are_found_and_nothing_else(documents, edit, recall):
    texts, planted = plant([prose(seed) for seed in range(documents)], edit, (30, 300), seed=0)
    words, (matches, _, _) = aligned(texts)
    found = []
    for source, target, _, _ in planted:
        own = matches.take((matches.document1 == target) & (matches.document2 == source))
        found.append(np.unique(spans(own.start1, own.stop1 - own.start1)) - words.offsets[target])
    measured = accuracy(planted, found, [np.empty(0, int)] * len(planted))
    assert measured[0] > 0.98 and measured[1] >= recall
    sources = {own.target: own.source for own in planted}
    assert all(sources[one] == sources.get(two, two) for one, two in zip(*matches[:2], strict=True))


@pytest.mark.parametrize("documents", [12, 110])
def test_the_same_passages_however_the_pairs_are_divided(documents, monkeypatch):
    texts, _ = plant([prose(seed) for seed in range(documents)], edited(0.1), (30, 300), seed=0)
    expected = aligned(texts)[1].matches
    monkeypatch.setattr("muncoda.analytics.alignment._TASK_USES", 500)
    monkeypatch.setattr("muncoda.analytics.alignment._FIRST_ROOM", 1)
    monkeypatch.setattr("muncoda.loader.words.written._BATCH", 3000)
    assert len(expected.weight) and np.array_equal(aligned(texts)[1].matches, expected)


def test_one_document_is_aligned_as_among_all_and_its_words_can_be_traced():
    texts, planted = plant([prose(seed) for seed in range(10)], edited(0.2), (100, 300), seed=1)
    words, (matches, weights, _) = aligned(texts)
    source = planted[0].source
    expected = matches.take((matches.document1 == source) | (matches.document2 == source))
    assert np.array_equal(align_one(words, weights, source, np.setdiff1d(range(10), [source])), expected)
    for own in (matches, matches.facing(matches.document2)):
        traced = twins(words, own)
        assert [len(first) for first, _ in traced] == own.agreeing.tolist()
        assert all(np.array_equal(words.hashes[first], words.hashes[second]) for first, second in traced)


def test_words_are_traced_alike_with_and_without_numba(monkeypatch):
    texts, _ = plant([prose(seed) for seed in range(10)], edited(0.2), (100, 300), seed=1)
    words, (matches, _, _) = aligned(texts)
    compiled = twins(words, matches)
    monkeypatch.setattr("muncoda.analytics.kernels.alignment.extend", None)
    monkeypatch.delitem(sys.modules, "numba")
    assert compiled and np.array_equal(np.hstack(twins(words, matches)), np.hstack(compiled))


def test_every_use_of_a_repeated_passage_is_found_once():
    passage = prose(0, 2)
    often = [sentence for seed in range(1, 51) for sentence in (*passage, *prose(seed, 2))]
    for texts in ([often, passage], [passage, often]):
        assert len(aligned(texts)[1].matches.weight) == 50
