"""On any input, an answer is a table or one of our errors."""

import warnings
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.errors import InputError, NoAnswerError, NotFoundError
from tests.answers.networks import network_of, words_of
from tests.shared import CORPORA, needs_shared

WORDS = st.sampled_from(["reef", "Storm", "coal", "rain", "farms", "the", "30%", "45", "<b>", "море", "NA"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=6).map(lambda words: "A " + " ".join(words) + ".")
DOCUMENTS = st.lists(st.lists(SENTENCES, min_size=1, max_size=4).map(" ".join), min_size=2, max_size=11)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(DOCUMENTS, st.sampled_from(["sentence", "paragraph", "window"]), st.sampled_from([2, None]))
def test_odd_corpora(texts, context, limit):
    network = None
    with suppress(InputError):
        named = {f"{n:03}": text for n, text in enumerate(texts)}
        network = network_of(named, {"year": [2000 + n % 3 for n in range(len(texts))]}, context=context)
    assume(network is not None)
    first, second = network.names[:2]
    for answer in (
        lambda: network.compare(first, second, limit),
        lambda: network.changes(first, second, limit),
        lambda: network.neighbors(first, limit),
        lambda: network.neighbors(first, limit, topic=["reef"]),
        lambda: network.common(limit),
        lambda: network.gaps(first, limit=limit),
        lambda: network.gaps(first, "year", limit=limit),
        lambda: network.distinctive(first, limit),
        lambda: network.summary(),
        lambda: network.summary(first),
        lambda: network.groups("year", permutations=9, limit=limit),
        lambda: network.evidence("reef", "coal"),
    ):
        with suppress(NoAnswerError, NotFoundError), warnings.catch_warnings(action="error", category=RuntimeWarning):
            table = answer()
            assert isinstance(table.index, pd.RangeIndex)
            assert len(table) or table.attrs["notes"]


@needs_shared
def test_the_addresses_read_as_history_has_it():
    network = muncoda.build_network(muncoda.read(CORPORA / "sotu40", metadata=CORPORA / "sotu40.csv"))
    before, after = "2001_george_w_bush_r", "2002_george_w_bush_r"
    assert ["Afghanistan"] in words_of(network.changes(before, after))
    assert ["health", "care"] in words_of(network.common())
    assert network.groups("president", part="test").p[0] == pytest.approx(0.001)
    assert all(5 < len(text.split()) < 60 for text in network.summary(after).text)
    for words in words_of(network.gaps(after)):
        assert network.evidence(*words, document=after).empty
