"""Runs of kept words that stand side by side in the text, with no stop word, number or punctuation between them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import Text, rows_of, union
from muncoda.loader.words.stemming import Stemming


class Ngram(NamedTuple):
    text: str  # its commonest spelling
    uses: int
    documents: int


def ngrams(text: Text, stemming: Stemming, sentences: Integers, n: int, limit: int | None) -> list[Ngram]:
    """The commonest runs of n words in these sentences. Inflections count together."""
    stream = stemming.read([[text.sentences[sentence] for sentence in sentences]], endings=True)
    spellings, first, spelling_of = np.unique(np.array(stream.spellings, object), True, True)
    stem_of = np.unique(np.array(stream.stems, object)[first], return_inverse=True)[1]
    known = {part for spelling in stemming.known for part in (spelling, *spelling.split())}
    kept = np.array([spelling in known and stemming.keeps(spelling) for spelling in spellings], bool)

    tokens, sentence = spelling_of[stream.tokens], rows_of(stream.offsets)
    starts = np.flatnonzero(kept[tokens])
    for step in range(1, n):
        starts = starts[starts + step < len(tokens)]
        starts = starts[kept[tokens[starts + step]] & (sentence[starts + step] == sentence[starts])]
        if not len(starts):
            return []
    gram, wording = (_numbered(values, starts, n) for values in (stem_of[tokens], tokens))
    uses = np.bincount(gram)
    holders = union(gram * len(text.documents) + text.sentence_document[sentences[sentence[starts]]])
    documents = np.bincount(holders // len(text.documents))
    commonest_first = np.lexsort((wording, -np.bincount(wording)[wording], gram))
    shown = starts[commonest_first[uses.cumsum() - uses]]
    return [
        Ngram(" ".join(spellings[tokens[shown[at] : shown[at] + n]]), int(uses[at]), int(documents[at]))
        for at in np.lexsort((-documents, -uses))[:limit]
    ]


def _numbered(values: Integers, starts: Integers, n: int) -> Integers:
    """Equal runs of n values get equal numbers, in the order of the values."""
    numbers, size = np.zeros(len(starts), np.int64), values.max(initial=0) + 1
    for step in range(n):
        numbers = np.unique(numbers * size + values[starts + step], return_inverse=True)[1]
    return numbers
