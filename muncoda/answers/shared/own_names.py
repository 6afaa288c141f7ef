"""The words that are some document's own name ("Kenya", "Kenyan"): they tell who speaks, and not of what."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from muncoda.data.corpus import Value
from muncoda.scores.multiplex import Multiplex

_NAMING_VALUES = 30  # a column with this many values names its documents, even if each has several


def own_names(multiplex: Multiplex) -> np.ndarray:
    """By word: whether it is written with a capital, and is a document's label, its adjective, or its signature."""
    stems, named = multiplex.text.vocabulary.stems, np.zeros(len(multiplex.text.vocabulary), bool)
    for word in {*_labels(multiplex), *_signatures(multiplex)}:
        if _capitalised(multiplex, word):
            named[word] = True
            root = stems[word][: max(4, len(stems[word]) - 2)]
            if len(root) >= 4:
                for other in range(bisect_left(stems, root), bisect_left(stems, root + "\U0010ffff")):
                    named[other] |= len(stems[other]) <= len(stems[word]) + 3 and _capitalised(multiplex, other)
    return named


def _labels(multiplex: Multiplex) -> list[int]:
    """The words of documents' names, and of the columns that tell documents apart."""
    owners: dict[str, list[int]] = defaultdict(list)
    columns: list[Sequence[Value | None]] = [
        [row.get(name) for row in multiplex.metadata] for name in multiplex.columns
    ]
    for column in [multiplex.names, *columns]:
        if len(set(column)) > min(len(column) / 2, _NAMING_VALUES):
            for document, value in enumerate(column):
                if isinstance(value, str):
                    owners[value].append(document)
    counts, found = multiplex.text.word_counts.tocsc(), []
    for label, documents in owners.items():
        parts = [part for part in multiplex.lookup.stemming.spellings(label) if part.isalpha()]
        for word in (word for part in parts if (word := multiplex.lookup.find(part)) is not None):
            entries = slice(counts.indptr[word], counts.indptr[word + 1])
            uses = counts.data[entries]
            # "Solomon" is a name because its owners have many of its uses; "Islands" is not.
            if len(parts) == 1 or 3 * uses[np.isin(counts.indices[entries], documents)].sum() > uses.sum():
                found.append(word)
    return found


def _signatures(multiplex: Multiplex) -> list[int]:
    """Each document's most used word, of those whose uses are mostly its own."""
    counts = multiplex.text.word_counts
    totals = counts.sum(axis=0)
    own = counts.copy()
    own.data = np.where((counts.data >= 3) & (3 * counts.data > 2 * totals[counts.indices]), counts.data, 0)
    own.eliminate_zeros()
    return own.argmax(axis=1)[np.diff(own.indptr) > 0].tolist()


def _capitalised(multiplex: Multiplex, word: int) -> bool:
    holding = multiplex.text.sentences_with(word)
    sample = " ".join(multiplex.text.sentences[sentence] for sentence in holding[:: len(holding) // 8 + 1])
    spellings = multiplex.text.vocabulary.spellings[word]
    return not any(f" {spelling}" in sample for spelling in spellings)
