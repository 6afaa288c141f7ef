"""The corpus as numbered documents, sentences and words. Claims of use and absence count from here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.corpus import File, Value
from muncoda.data.layers import Integers
from muncoda.runtime.results import Results

BLOCK_ITEMS = 2**19  # a long array is worked on in blocks of about this size, which spares memory
_MANY_WORDS = 5_000_000


@dataclass(frozen=True, eq=False)
class Document:
    """A layer's source: one file, or several when the user groups them."""

    name: str
    files: list[File]
    corrections: Mapping[str, Value] | None = None  # metadata that an analyst has set on its node

    @cached_property
    def metadata(self) -> dict[str, Value]:
        """The values on which all its files agree."""
        first, *rest = self.files
        agreed = {c: v for c, v in first.metadata.items() if all(file.metadata.get(c) == v for file in rest)}
        return agreed | dict(self.corrections or {})

    @property
    def unread_pages(self) -> int:
        return sum(file.unread_pages for file in self.files)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Word w is stems[w], and is shown as words[w]. The stems are sorted."""

    stems: list[str]
    words: list[str]
    spellings: list[list[str]]  # the commonest first; in lower case, unless capitals make the word ("US")

    def __len__(self) -> int:
        return len(self.stems)


class Quote(NamedTuple):
    """A sentence and where it stands."""

    document: str
    file: str
    page: int | None
    page_label: str | None
    text: str


@dataclass(frozen=True, eq=False)
class Text:
    """Sentence s holds the kept words tokens[offsets[s]:offsets[s + 1]], in order.

    Sentences are numbered through the documents, and through each document's files. One that does not count (a repeat,
    or a shared passage that was left out) holds no words.
    """

    documents: list[Document]  # sorted by name
    vocabulary: Vocabulary
    tokens: Integers
    offsets: Integers

    @cached_property
    def files(self) -> list[File]:
        return [file for document in self.documents for file in document.files]

    @cached_property
    def sentences(self) -> Sequence[str]:
        return [sentence for file in self.files for sentence in file.sentences.text]

    @cached_property
    def file_offsets(self) -> Integers:
        """File f has the sentences file_offsets[f]:file_offsets[f + 1]."""
        return offsets_of([len(file.sentences) for file in self.files])

    @cached_property
    def document_offsets(self) -> Integers:
        """Document d has the sentences document_offsets[d]:document_offsets[d + 1]."""
        return self.file_offsets[offsets_of([len(document.files) for document in self.documents])]

    @property
    def is_large(self) -> bool:
        """Whether steps that hold several arrays over all the words should take turns, to spare memory."""
        return len(self.tokens) >= _MANY_WORDS

    @cached_property
    def sentence_document(self) -> Integers:
        return rows_of(self.document_offsets)

    def column(self, name: str) -> np.ndarray:
        """A column of `Sentences`, such as kind or paragraph, over all sentences."""
        return np.array([value for file in self.files for value in getattr(file.sentences, name)])

    @cached_property
    def results(self) -> Results:
        """The matrices below."""
        return Results()

    @property
    def incidence(self) -> sparse.csr_array:
        """Sentences by words: 1 where the sentence holds the word."""
        return self.results.get(("incidence",), lambda: presence(self.tokens, self.offsets, len(self.vocabulary)))

    @property
    def postings(self) -> sparse.csc_array:
        """`incidence`, stored by word."""
        return self.results.get(("postings",), self._by_word)

    def _by_word(self) -> sparse.csc_array:
        postings = self.incidence.tocsc()
        postings.data = self.incidence.data  # both are all ones
        return postings

    @property
    def word_counts(self) -> sparse.csr_array:
        """Documents by words: how often the document uses the word."""
        return self.results.get(("word_counts",), lambda: self._by_document(self.tokens, self.offsets))

    @property
    def sentence_counts(self) -> sparse.csr_array:
        """Documents by words: how many of the document's sentences hold the word."""
        return self.results.get(
            ("sentence_counts",), lambda: self._by_document(self.incidence.indices, self.incidence.indptr)
        )

    def _by_document(self, tokens: Integers, offsets: Integers) -> sparse.csr_array:
        return by_document(tokens, offsets[self.document_offsets], len(self.vocabulary))

    def sentences_with(self, *words: int, document: int | None = None) -> Integers:
        """The sentences that hold all these words, ascending."""
        found, postings = None, self.postings
        for word in words:
            own = postings.indices[postings.indptr[word] : postings.indptr[word + 1]]
            if document is not None:
                own = own[slice(*own.searchsorted(self.document_offsets[document : document + 2].astype(own.dtype)))]
            found = own if found is None else found[is_among(found, own)]
        return np.empty(0, np.int32) if found is None else found

    def quote(self, sentence: int) -> Quote:
        return self.quotes(np.array([sentence]))[0]

    def quotes(self, sentences: Integers) -> list[Quote]:
        found: list[Quote] = []
        for number, places in self._by_file(sentences):
            file, own = self.files[number], self.files[number].sentences
            name = self.documents[self.sentence_document[self.file_offsets[number]]].name
            texts = zip(places, own.texts_at(places), strict=True)
            found += [Quote(name, file.path, own.page[at], own.page_label[at], text) for at, text in texts]
        return found

    def texts(self, sentences: Integers) -> list[str]:
        """Some of `sentences`."""
        return [
            text for file, places in self._by_file(sentences) for text in self.files[file].sentences.texts_at(places)
        ]

    def _by_file(self, sentences: Integers) -> Iterator[tuple[int, list[int]]]:
        """Each run of these sentences that lies in one file: the file's number, and their places in it."""
        files = self.file_offsets.searchsorted(sentences, side="right") - 1
        places = zip(files.tolist(), (sentences - self.file_offsets[files]).tolist(), strict=True)
        return ((file, [place for _, place in run]) for file, run in groupby(places, itemgetter(0)))


def offsets_of(sizes: Integers | list[int]) -> Integers:
    """Where each of a row of runs starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    offsets[1:] = sizes
    return np.cumsum(offsets, out=offsets)


def rows_of(offsets: Integers) -> Integers:
    """The run that each item is in."""
    return np.repeat(np.arange(len(offsets) - 1, dtype=np.int32), np.diff(offsets))


def blocks(offsets: Integers, items: int | None = None) -> list[tuple[int, int]]:
    """The runs in consecutive ranges first:last, of about so many items each; by default BLOCK_ITEMS."""
    items = items or BLOCK_ITEMS
    borders = np.searchsorted(offsets, np.arange(offsets[0] + items, offsets[-1], items))
    return list(pairwise([0, *np.unique(borders[borders < len(offsets) - 1]).tolist(), len(offsets) - 1]))


def slices(size: int) -> list[slice]:
    """The places up to `size`, BLOCK_ITEMS at a time."""
    return [slice(start, start + BLOCK_ITEMS) for start in range(0, size, BLOCK_ITEMS)]


def run_sums(values: np.ndarray, offsets: Integers) -> Integers:
    """The sum of each run values[offsets[i]:offsets[i + 1]] of flags or whole numbers."""
    sums = np.zeros(len(offsets) - 1, np.int64)
    for first, last in blocks(offsets):
        filled, start = first + np.flatnonzero(np.diff(offsets[first : last + 1])), offsets[first]
        sums[filled] = np.add.reduceat(values[start : offsets[last]], offsets[filled] - start, dtype=np.int64)
    return sums


def sums_before(values: np.ndarray, places: Integers) -> Integers:
    """`offsets_of(values)[places]`, without a sum for every other place."""
    borders = union(places.ravel(), np.zeros(1, int))
    return offsets_of(run_sums(values, borders))[np.searchsorted(borders, places)]


def union(*parts: Integers) -> Integers:
    """The distinct numbers, ascending. `np.unique` hashes them, which takes many times as long as this sort."""
    numbers = np.sort(np.concatenate(parts))
    return np.delete(numbers, np.flatnonzero(numbers[1:] == numbers[:-1]))


def is_among(numbers: Integers, ascending: Integers) -> np.ndarray:
    """`np.isin`, for numbers that are in order already."""
    if not len(ascending):
        return np.zeros(len(numbers), bool)
    found = np.empty(len(numbers), bool)
    for block in slices(len(numbers)):
        own = numbers[block]
        found[block] = ascending.take(ascending.searchsorted(own.astype(ascending.dtype)), mode="clip") == own
    return found


def tally(numbers: Integers, size: int) -> Integers:
    """`np.bincount`, without its copy of the numbers in 64 bits."""
    counts = np.zeros(size, np.int64)
    np.add.at(counts, numbers, 1)
    return counts


def named(names: Sequence[str], numbers: Integers) -> np.ndarray:
    """The name of each number."""
    return np.array(names, object)[numbers]


def spans(starts: Integers, sizes: Integers) -> Integers:
    """The ranges start:start + size, one after another."""
    offsets = offsets_of(sizes)
    places = np.arange(offsets[-1])
    places += np.repeat(starts - offsets[:-1], sizes)
    return places


def by_document(tokens: Integers, offsets: Integers, words: int) -> sparse.csr_array:
    """Documents by words: how often each of tokens[offsets[d]:offsets[d + 1]] occurs."""
    parts = []
    for first, last in blocks(offsets):
        own, starts = tokens[offsets[first] : offsets[last]], offsets[first : last + 1] - offsets[first]
        entries = (np.ones(len(own), np.int32), own, starts.astype(np.int32))
        # Transposing sorts in linear time, where summing the duplicates of long rows would not.
        by_word = sparse.csr_array(entries, shape=(last - first, words)).tocsc()
        by_word.sum_duplicates()
        parts.append(by_word.tocsr())
    return sparse.vstack(parts, format="csr")


def presence(tokens: Integers, offsets: Integers, words: int) -> sparse.csr_array:
    """Runs by words: 1 where the run holds the word. Each row is sorted."""
    runs = (np.ones(len(tokens), np.int32), tokens.astype(np.int32), offsets.astype(np.int32))
    matrix = sparse.csr_array(runs, shape=(len(offsets) - 1, words))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix
