"""On any input, an answer is a table, or one of our errors where the documents cannot support it."""

import warnings
from contextlib import suppress
from functools import partial
from typing import get_args

import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import muncoda
from muncoda.data.parts import ChangesPart, ComparePart, DistinctivePart, GroupsPart
from muncoda.errors import InputError, NoAnswerError, NotFoundError
from tests.answers.networks import network_of, words_of
from tests.shared import CORPORA, needs_shared

WORDS = st.sampled_from(["reef", "Storm", "coal", "rain", "farms", "the", "30%", "45", "<b>", "море", "NA"])
SENTENCES = st.lists(WORDS, min_size=1, max_size=6).map(lambda words: "A " + " ".join(words) + ".")
DOCUMENTS = st.lists(st.lists(SENTENCES, min_size=1, max_size=4).map(" ".join), min_size=2, max_size=11)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(DOCUMENTS, st.sampled_from(["sentence", "paragraph", "window"]), st.sampled_from([2, None]))
def test_odd_corpora(texts, context, limit):
    network = None
    with suppress(InputError):
        named = {f"{n:03}": text for n, text in enumerate(texts)}
        network = network_of(named, {"year": [2000 + n % 3 for n in range(len(texts))]}, context=context)
    assume(network is not None)
    first, second = network.names[:2]
    paired = network.documents().pairs.to_numpy() > 0
    # Each question, and whether these documents oblige it to answer.
    questions = [
        *(
            (partial(network.compare, first, second, limit, part=part), paired[:2].all())
            for part in get_args(ComparePart)
        ),
        *(
            (partial(network.changes, first, second, limit, part=part), paired[:2].all())
            for part in get_args(ChangesPart)
        ),
        *((partial(network.distinctive, first, limit, part=part), paired[0]) for part in get_args(DistinctivePart)),
        *(
            (partial(network.groups, "year", None, 9, limit, part=part), paired.sum() > 8)
            for part in get_args(GroupsPart)
        ),
        (partial(network.neighbors, first, limit), paired[0]),
        (partial(network.neighbors, first, limit, topic=["reef"]), False),
        (partial(network.common, limit), True),
        (partial(network.common, limit, part="pairs"), False),
        (partial(network.gaps, first, limit=limit), False),
        (partial(network.gaps, first, limit=limit, words=True), False),
        (partial(network.gaps, first, "year", limit=limit), False),
        (partial(network.summary), True),
        (partial(network.summary, first), paired[0]),
        (partial(network.evidence, "reef", "coal"), all(word in " ".join(texts) for word in ("reef", "coal"))),
    ]
    for question, must_answer in questions:
        refusals = () if must_answer else (NoAnswerError, NotFoundError)
        with suppress(*refusals), warnings.catch_warnings(action="error", category=RuntimeWarning):
            table = question()
            assert isinstance(table.index, pd.RangeIndex)
            assert len(table) or table.attrs["notes"] or question.func == network.compare


@pytest.mark.slow
@needs_shared
def test_the_addresses_read_as_history_has_it():
    network = muncoda.build_network(muncoda.read(CORPORA / "sotu40", metadata=CORPORA / "sotu40.csv"))
    before, after = "2001_george_w_bush_r", "2002_george_w_bush_r"
    assert ["Afghanistan"] in words_of(network.changes(before, after, part="new"))
    assert ["health", "care"] in words_of(network.common(part="pairs"))
    assert network.groups("president", part="test").p[0] == pytest.approx(0.001)
    assert all(5 < len(text.split()) < 60 for text in network.summary(after).text)
    for words in words_of(network.gaps(after, words=True)):
        assert network.evidence(*words, document=after).empty
