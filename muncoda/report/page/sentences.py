"""The sentences that the page carries: those that it quotes, and a few for every pair that it shows."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from muncoda.answers.shared.quotes import best_sentence, fitness
from muncoda.answers.shared.terms import terms_of
from muncoda.data.layers import Integers
from muncoda.report.page.values import Part
from muncoda.scores.matching import spelling_uses
from muncoda.scores.multiplex import Multiplex

EXAMPLES = 2  # for each pair, besides those that are quoted anyway
_MOST_CHARACTERS = 3_500_000  # of those examples
_BATCH = 2_000  # pairs looked up at once


class Citations:
    """Collects what the other parts show. The page writes a word or pair as a list of word numbers."""

    def __init__(self, multiplex: Multiplex, quotes: bool) -> None:
        self.multiplex, self.quotes = multiplex, quotes
        self._terms = terms_of(multiplex)
        self._sentences: set[int] = set()
        self._quoted: set[tuple[int, int]] = set()  # terms and documents
        self._pairs: set[tuple[int, ...]] = set()

    def sentences(self, numbers: Sequence[int]) -> list[int]:
        """Quote these sentences, if the report quotes at all."""
        quoted = list(numbers) if self.quotes else []
        self._sentences.update(quoted)
        return quoted

    def term(self, term: int, documents: Sequence[int] = ()) -> tuple[int, ...]:
        """Show a word or pair, with its best sentence in each of these documents."""
        words = self._terms.words(term)
        for document in documents if self.quotes else ():
            if (term, document) not in self._quoted:
                self._quoted.add((term, document))
                self._sentences.add(best_sentence(self.multiplex, words, [document]))
        self._pairs.add(words)
        return words

    def spelled(self, *spellings: str | None) -> tuple[int, ...]:
        """Show the word or pair that an answer's row names."""
        words = tuple(self._numbers[spelling] for spelling in spellings if isinstance(spelling, str))
        self._pairs.add(words)
        return words

    def edges(self, first: Integers, second: Integers) -> None:
        """Show these pairs."""
        self._pairs.update(zip(first.tolist(), second.tolist(), strict=True))

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return spelling_uses(self.multiplex).words()

    def part(self) -> Part:
        """The sentences as columns, each with its words; and the number of documents that have each pair shown."""
        text, counts = self.multiplex.text, self.multiplex.counts
        size = len(text.vocabulary)
        ends = np.sort(np.array([(words[0], words[-1]) for words in self._pairs], np.int64).reshape(-1, 2))
        keys = np.unique(ends[:, 0] * size + ends[:, 1])
        known = counts.first.astype(np.int64) * size + counts.second
        places = np.minimum(np.searchsorted(known, keys), len(known) - 1)
        pairs = places[known[places] == keys]
        chosen = self._with_examples(*np.divmod(keys, size)) if self.quotes else np.empty(0, int)
        files = np.searchsorted(text.file_offsets, chosen, side="right") - 1
        own = [
            (text.files[file].sentences, at) for file, at in zip(files, chosen - text.file_offsets[files], strict=True)
        ]
        holds = text.incidence[chosen]
        words = holds.indices.tolist()
        return {
            "numbers": chosen.tolist(),
            "text": [sentences.text[at] for sentences, at in own],
            "pages": [_page(sentences.page[at], sentences.page_label[at]) for sentences, at in own],
            "files": files.tolist(),
            "documents": text.sentence_document[chosen].tolist(),
            "words": [words[start:stop] for start, stop in pairwise(holds.indptr.tolist())],
            "paths": [file.path for file in text.files],
            "pairs": [column[pairs].tolist() for column in (counts.first, counts.second, counts.documents)],
        }

    def _with_examples(self, first: Integers, second: Integers) -> Integers:
        """The quoted sentences and examples of these pairs, the fittest to quote first.

        Every pair takes its examples from the top of one ranking, so that a sentence serves many pairs.
        """
        text, fit = self.multiplex.text, fitness(self.multiplex)
        quoted = np.zeros(len(fit), bool)
        quoted[list(self._sentences)] = True
        ranking = np.lexsort((-np.diff(text.offsets), ~quoted, -fit.round(1)))
        holds = text.incidence[ranking].astype(bool)
        turn = np.where(quoted[ranking], -1, EXAMPLES)  # which example of a pair each sentence is, at best
        # The pairs of common words, which cost the most to look up, are all found near the top.
        for top in (len(ranking) // 16, len(ranking)):
            found = _first_holders(holds[:top].tocsc(), first, second)
            for example, own in enumerate(found):
                turn[own[own >= 0]] = np.minimum(turn[own[own >= 0]], example)
            first, second = first[found[-1] < 0], second[found[-1] < 0]
        examples = np.flatnonzero((turn >= 0) & (turn < EXAMPLES))
        examples = examples[np.argsort(turn[examples], kind="stable")]
        lengths = np.cumsum([len(text.sentences[sentence]) for sentence in ranking[examples]])
        return ranking[np.union1d(np.flatnonzero(turn < 0), examples[lengths <= _MOST_CHARACTERS])]


def _first_holders(postings: sparse.csc_array, first: Integers, second: Integers) -> Integers:
    """EXAMPLES by pairs: the first sentences that hold both words, and -1 past the last."""
    found = np.full((EXAMPLES, len(first)), -1)
    for start in range(0, len(first), _BATCH):
        both = postings[:, first[start : start + _BATCH]].multiply(postings[:, second[start : start + _BATCH]])
        for example in range(EXAMPLES):
            pairs = np.flatnonzero(np.diff(both.indptr) > example)
            found[example, start + pairs] = both.indices[both.indptr[pairs] + example]
    return found


def _page(page: int | None, label: str | None) -> int | str | None:
    return page if label is None else f"{page} (printed {label})"
