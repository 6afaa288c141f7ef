"""Long arrays are worked on in blocks, whose size must not show in any result."""

import numpy as np
import pytest
from scipy import sparse

import muncoda
from muncoda.analytics import cosine
from muncoda.data import text
from muncoda.network import multiplex_of
from muncoda.report.page.parts import Parts
from muncoda.scores import themes
from tests.answers import towns


@pytest.mark.parametrize("size", [1, 7, 1_000])
def test_sums_over_runs_some_of_which_are_empty(monkeypatch, size):
    monkeypatch.setattr(text, "BLOCK_ITEMS", size)
    offsets = text.offsets_of([0, 0, 3, 20, 0, 1, 9, 0])
    values = np.random.default_rng(0).integers(256, size=offsets[-1] + 2).astype(np.uint8)
    assert text.run_sums(values, offsets).tolist() == np.diff(text.offsets_of(values)[offsets]).tolist()
    places = np.array([[35, 0, 4], [4, 17, 2]])
    assert text.sums_before(values, places).tolist() == text.offsets_of(values)[places].tolist()


def page():
    texts = towns.TEXTS | {"town15": f"{towns.TEXTS['town15']}\n\n{towns.TEXTS['town00'][:1500]}"}
    return dict(Parts(multiplex_of(muncoda.build_network(muncoda.read(texts)))).embedded())


def test_small_blocks_give_the_same_page(monkeypatch):
    expected = page()
    assert expected["corpus"]["themes"]["names"]
    monkeypatch.setattr(text, "BLOCK_ITEMS", 500)
    monkeypatch.setattr(text, "_MANY_WORDS", 0)
    monkeypatch.setattr(themes, "_HELD_COSINES", 3 * sum(expected["corpus"]["themes"]["sizes"]))
    assert page() == expected


@pytest.mark.parametrize("stored", [sparse.csr_array, sparse.csc_array, sparse.coo_array])
def test_cosines_of_a_few_columns_at_a_time(monkeypatch, stored):
    vectors = np.random.default_rng(0).poisson(0.5, (6, 200))
    monkeypatch.setattr(text, "BLOCK_ITEMS", 50)
    assert np.array_equal(cosine.cosines(stored(vectors)), cosine.cosines_of_products(vectors @ vectors.T))
