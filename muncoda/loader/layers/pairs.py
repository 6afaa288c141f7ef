"""Contexts to pair counts f(t, d)."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise

import numba
import numpy as np
from scipy import sparse

from muncoda.data.counts import PairCounts
from muncoda.data.layers import Integers
from muncoda.data.text import Text, offsets_of
from muncoda.errors import LimitError
from muncoda.loader.layers.contexts import contexts
from muncoda.runtime import limits, parallel
from muncoda.runtime.memory import give_back, process_memory
from muncoda.runtime.progress import track
from muncoda.settings import Settings

_OCCURRENCES_A_TASK = 1_000_000
_BYTES_A_COUNT = 120  # of one pair in one document, at the peak of scoring
_OTHER_BYTES = 2**30  # the libraries and the text


def count_pairs(text: Text, settings: Settings) -> PairCounts:
    """The number of each document's contexts that hold both words of each pair."""
    holds, sentences = contexts(text, settings)
    words = len(text.vocabulary)
    # Rows are sorted, so a word pairs with those that follow it in its row.
    following = np.repeat(holds.indptr[1:] - 1, np.diff(holds.indptr)) - np.arange(holds.nnz, dtype=np.int32)
    work = offsets_of(np.bincount(holds.indices, following, words).astype(np.int64))
    del following
    if work[-1] > limits.PAIR_OCCURRENCES:
        raise LimitError(
            f"The {settings.context}s hold {work[-1]:,} word pairs, and the limit is {limits.PAIR_OCCURRENCES:,}."
            " Use `context='window'`, or fewer documents."
        )
    borders = [0, *np.unique(np.searchsorted(work, np.arange(1, work[-1], _OCCURRENCES_A_TASK))).tolist(), words]
    tasks = [(start, stop, int(work[stop] - work[start])) for start, stop in pairwise(borders)]
    by_word = holds.tocsc()
    arrays = (holds.indptr, holds.indices, by_word.indptr, by_word.indices, text.sentence_document[sentences])
    # Unsigned indices spare Numba its test for negative ones.
    shared = tuple(array.astype(np.int32, copy=False).view(np.uint32) for array in arrays)
    parts = _within_limits(track(parallel.spread(_count_words, tasks, shared), "Counting pairs", len(tasks)))

    del by_word, arrays, shared

    partners, second, documents, document, count = (_joined(parts, column) for column in range(5))
    shape = (len(text.documents), len(second))
    matrix = sparse.csc_array((count, document, offsets_of(documents).astype(np.int32)), shape=shape).tocsr()
    return PairCounts(matrix, np.repeat(np.arange(words, dtype=np.int32), partners), second, documents)


def _within_limits(counted: Iterable[list[Integers]]) -> list[list[Integers]]:
    """Memory goes to distinct pairs, whose number is known only as they are counted."""
    remedy = "Use `context='window'`, drop rare words with `min_word_documents=`, or give fewer documents."
    memory = process_memory()
    most_counts = max(memory - _OTHER_BYTES, memory // 4) // _BYTES_A_COUNT
    parts, pairs, counts = [], 0, 0
    for part in counted:
        parts.append(part)
        _, second_words, _, _, own_counts = part
        pairs, counts = pairs + len(second_words), counts + len(own_counts)
        if pairs > limits.DISTINCT_PAIRS:
            raise LimitError(f"There are more than {limits.DISTINCT_PAIRS:,} distinct word pairs, the limit. {remedy}")
        if counts > most_counts:
            raise LimitError(
                f"The documents' distinct word pairs add up to more than {most_counts:,}, which is the limit with"
                f" {memory / 2**30:.1f} GB of memory. {remedy}"
            )
    return parts


def _joined(parts: list[list[Integers]], column: int) -> Integers:
    whole = np.concatenate([part[column] for part in parts])
    for part in parts:
        part[column] = whole[:0]  # frees the piece
    give_back()
    return whole


def _count_words(task: tuple[int, int, int], arrays: tuple[Integers, ...]) -> list[Integers]:
    """For a range of first words: their numbers of pairs; each pair's second word and n_t; its documents and counts."""
    start, stop, most = task
    partners = np.zeros(stop - start, np.int32)
    results, found = np.empty((4, most), np.int32), np.empty((3, most), np.uint32)
    scratch = np.zeros((3, len(arrays[2]) + 64), np.uint32)
    pairs, entries = _count(start, partners, results, found, scratch, *arrays)
    return [partners, *(row[:size].copy() for row, size in zip(results, (pairs, pairs, entries, entries), strict=True))]


@numba.njit(nogil=True, cache=True)
def _count(
    start: int,
    partners: Integers,
    results: Integers,
    found: Integers,
    scratch: Integers,
    context_offsets: Integers,
    context_words: Integers,
    word_offsets: Integers,
    word_contexts: Integers,
    context_document: Integers,
) -> tuple[int, int]:
    pairs = entries = 0
    latest, tally, touched = scratch[0], scratch[1], scratch[2]
    words = len(word_offsets) - 1
    for word in range(start, start + len(partners)):
        # A word's contexts come in document order, so a partner's entry is this document's when it is recent enough.
        size = opened = 0
        document = np.int64(-1)
        for at in range(word_offsets[word], word_offsets[word + 1]):
            context = word_contexts[at]
            if context_document[context] != document:
                document, opened = context_document[context], size
            position = context_offsets[context + 1] - 1
            while context_words[position] > word:
                other = context_words[position]
                position -= 1
                if latest[other] > opened:
                    found[2, latest[other] - 1] += 1
                else:
                    found[0, size], found[1, size], found[2, size] = other, document, 1
                    size += 1
                    latest[other] = size
                    tally[other] += 1
                    touched[other >> 6] = 1

        # A counting sort by partner, which skips the blocks of 64 words that have none.
        for block in range(word >> 6, (words >> 6) + 1):
            if touched[block]:
                touched[block] = 0
                for other in range(block << 6, (block + 1) << 6):
                    if tally[other]:
                        results[0, pairs], results[1, pairs] = other, tally[other]
                        latest[other] = entries
                        entries += tally[other]
                        pairs += 1
                        partners[word - start] += 1
        for at in range(size):
            other = found[0, at]
            results[2, latest[other]], results[3, latest[other]] = found[1, at], found[2, at]
            latest[other] += 1
        for at in range(size):
            latest[found[0, at]] = tally[found[0, at]] = 0
    return pairs, entries
