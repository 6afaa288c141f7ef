"""The passages that documents share, though words were changed, added or dropped.

A seed is a run of four words that two documents have. It is extended both ways, across small gaps, into a match. The
words that agree give the match its weight: less for figures and stock phrases, and none for a run that only repeats
itself. A match is a passage when it is long and heavy enough. A short one counts only between documents that share
more, where it is a whole sentence, as a form's headings are, or stands beside a passage in both.
"""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

import numpy as np

from muncoda.analytics import extension
from muncoda.analytics.seeds import Holders, Seeds, find_seeds
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import offsets_of, tally
from muncoda.runtime import parallel

WORD = 20  # the size of a word, and its full weight
SEED_WORDS = 4
PASSAGE_WORDS = 20
SHORT_WORDS = 8  # fewer are the same by chance

_PASSAGE_WEIGHT = 16 * WORD
_SHORT_WEIGHT = 4 * WORD
_SURE_WEIGHT = 30 * WORD  # of one match, or of a pair's whole sentences, however many stock phrases they hold
_DENSE, _RARE = 0.5, 0.75  # the least weight by length of a passage under that, and of a sentence that is no formula
_STOCK_DOCUMENTS, _STOCK_SHARE = 5, 0.01  # a seed in this many documents, and this share of all, is a stock phrase
_STOCK_WEIGHT, _FIGURE_WEIGHT = 0.55, 0.4
_ECHO_WORDS = 12  # a seed that returns this soon is a table's filling
_WHOLE = 0.8  # the share of its sentences that a match must take to be whole
# By a match's length, the share of its words that must agree; and the same where nearly all its words are frequent.
_LENGTHS, _AGREEMENT, _PLAIN_AGREEMENT = (12, 20, 30, 100), (0.85, 0.75, 0.68, 0.6), (0.85, 0.8, 0.78, 0.7)
_FREQUENT_USES, _FREQUENT_SHARE, _PLAIN = 10, 0.003, 0.85
_BESIDE_WORDS, _EDGE_WORDS = 40, 2
_LEAST_REACH, _ALL_PAIRS = 10, 100
_TEMPLATES = 3  # partners by widespread text alone are kept for about so many templates of a document
_TASKS = 32  # few, since each must wait for the interpreter while other threads run Python
_TASK_USES = 10_000_000  # of seeds, in the earlier documents of a task's pairs
_FIRST_ROOM = 2**20  # for the matches of one task; only what is filled takes memory
_KERNEL_WORDS = 200_000  # tracing fewer does not repay loading Numba
_SIDED = ("document", "start", "stop", "seed")


class Words(NamedTuple):
    """The words of all documents, in reading order."""

    hashes: Integers
    sizes: Integers  # WORD, or less for a character of a script without spaces
    figures: np.ndarray  # whether it opens with a digit
    sentence_offsets: Integers
    offsets: Integers  # by document


class Matches(NamedTuple):
    """The words start1:stop1 of document1 match the words start2:stop2 of document2. Words are numbered as in Words."""

    document1: Integers
    document2: Integers
    start1: Integers
    stop1: Integers
    start2: Integers
    stop2: Integers
    agreeing: Integers  # words
    weight: Integers
    seed1: Integers  # where the match was grown from
    seed2: Integers

    def take(self, rows: np.ndarray) -> Matches:
        return Matches(*(column[rows] for column in self))

    def facing(self, first: int | Integers) -> Matches:
        """The same matches, each turned so that this document of its two is document1."""
        turned = self._replace(
            **{name + one: getattr(self, name + other) for name in _SIDED for one, other in ("12", "21")}
        )
        return Matches(*np.where(self.document1 == first, self, turned))

    def pairs(self) -> Integers:
        """Each match's pair of documents, numbered in ascending order."""
        return np.unique(self.document1.astype(np.int64) << 32 | self.document2, return_inverse=True)[1]


class Alignment(NamedTuple):
    matches: Matches
    weights: Integers  # by word
    stock: np.ndarray  # by word: whether it is in a phrase that many documents use


class _Before(NamedTuple):
    """By word, and for the end: sums over the words before it."""

    size: Integers
    frequent: Integers


def align_all(words: Words, documents: Integers) -> Alignment:
    """The passages among these documents.

    Past 100 documents, a seed proposes only its first holders as partners, so that a template costs time by its copies
    and not by their pairs. A pair that is proposed is aligned in full.
    """
    seeds, holders = find_seeds(words.hashes, words.offsets, documents, SEED_WORDS)
    common = np.diff(holders.offsets) >= max(_STOCK_DOCUMENTS, _STOCK_SHARE * len(documents))
    stock = _within(words, seeds.positions[common[seeds.numbers]])
    weights = _weights(words, seeds, stock)
    if has_all_pairs(len(documents)):
        pairs = documents[np.column_stack(np.tril_indices(len(documents), -1))]
    else:
        pairs = _proposed_pairs(words, documents, weights, seeds, holders)
    del holders
    return Alignment(_align(words, weights, seeds, pairs), weights, stock)


def _proposed_pairs(words: Words, documents: Integers, weights: Integers, seeds: Seeds, holders: Holders) -> Integers:
    """A row for each document and each of its earlier partners, in order."""
    from muncoda.analytics.kernels.alignment import propose_partners

    reach = max(_LEAST_REACH, _ALL_PAIRS**2 // len(documents))
    widespread = _within(words, seeds.positions[(np.diff(holders.offsets) > reach)[seeds.numbers]])
    arrays = words.hashes, weights, np.where(widespread, 0, weights), words.offsets, tuple(seeds), tuple(holders)

    def propose(batch: Integers) -> Integers:
        totals, rare_totals = np.zeros((2, len(batch), batch[-1]), np.int64)
        propose_partners(
            batch, *arrays, reach, 2 * _SHORT_WEIGHT, _PASSAGE_WEIGHT, totals, rare_totals, _scratch(words)
        )
        rows, others = np.nonzero(totals >= _PASSAGE_WEIGHT)
        places = np.empty_like(rows)  # among the document's partners, from the heaviest
        places[np.lexsort((-totals[rows, others], rows))] = np.arange(len(rows)) - np.searchsorted(rows, rows)
        kept = (places < _TEMPLATES * reach) | (rare_totals[rows, others] >= _SHORT_WEIGHT)
        return np.column_stack([batch[rows[kept]], others[kept]])

    return np.concatenate(list(parallel.threads(propose, np.array_split(documents.astype(np.int64), _TASKS))))


def has_all_pairs(documents: int) -> bool:
    """Whether `align_all` tries every pair of this many documents."""
    return documents <= _ALL_PAIRS


def align_one(words: Words, weights: Integers, document: int, others: Integers) -> Matches:
    """The passages between a document and each of the others, exactly as `align_all` gives them for a pair."""
    seeds, _ = find_seeds(words.hashes, words.offsets, np.union1d(others, [document]), SEED_WORDS)
    pairs = np.column_stack([np.maximum(others, document), np.minimum(others, document)])
    return _align(words, weights, seeds, pairs[others != document])


def twins(words: Words, matches: Matches) -> list[tuple[Integers, Integers]]:
    """For each match, the words that agree: those of the first side, and their partners."""
    partners, found = np.empty(len(words.hashes), np.int32), []  # only what is filled takes memory
    arrays: list[Any] = [words.hashes, words.sizes, partners]
    if "numba" in sys.modules or (matches.stop1 - matches.start1).sum() > _KERNEL_WORDS:
        from muncoda.analytics.kernels.alignment import extend
    else:
        extend, arrays = extension.extend, [array.data for array in arrays]
    hashes, sizes, filled = arrays
    # Ties between gaps are settled one way round, so a match is traced as it was grown: from the later document.
    grown = matches.facing(np.maximum(matches.document1, matches.document2))
    turned = (matches.document1 < matches.document2).tolist()
    for (_, _, start1, stop1, start2, stop2, _, _, a, b), turn in zip(
        np.transpose(grown).tolist(), turned, strict=True
    ):
        partners[start1:stop1] = -1
        extend(hashes, sizes, a, b, stop1 - a, stop2 - b, 1, filled)
        extend(hashes, sizes, a - 1, b - 1, a - start1, b - start2, -1, filled)
        agreeing = start1 + np.flatnonzero(partners[start1:stop1] >= 0)
        found.append((partners[agreeing], agreeing) if turn else (agreeing, partners[agreeing]))
    return found


def _within(words: Words, positions: Integers) -> np.ndarray:
    """By word: whether it is in one of the seeds that start at these positions."""
    inside = np.zeros(len(words.hashes), bool)
    for word in range(SEED_WORDS):
        inside[positions + word] = True
    return inside


def _weights(words: Words, seeds: Seeds, stock: np.ndarray) -> Integers:
    again = seeds.positions[seeds.following]
    echoes = _within(words, again[(seeds.following >= 0) & (again - seeds.positions <= _ECHO_WORDS)])
    weights = words.sizes.copy()
    for lighter, factor in ((stock, _STOCK_WEIGHT), (words.figures, _FIGURE_WEIGHT), (echoes, 0)):
        weights[lighter] = np.rint(np.float32(factor) * words.sizes[lighter])
    return weights


def _align(words: Words, weights: Integers, seeds: Seeds, pairs: Integers) -> Matches:
    """The passages in these pairs of a document and an earlier one. Only a task's chance matches are held at a time."""
    before = _Before(_sums(words.sizes), _sums(_frequent(words)))
    pairs = np.ascontiguousarray(pairs, np.int64)
    work = offsets_of(np.diff(seeds.offsets)[pairs[:, 1]])
    share = min(_TASK_USES, work[-1] // (2 * parallel.jobs()) + 1)
    batches = np.split(pairs, np.unique(np.searchsorted(work, np.arange(share, work[-1], share))))

    def align(batch: Integers) -> Matches:
        return _passages(words, before, _matches(words, weights, seeds, batch, _FIRST_ROOM))

    return Matches(*map(np.concatenate, zip(*parallel.threads(align, batches), strict=True)))


def _matches(words: Words, weights: Integers, seeds: Seeds, pairs: Integers, room: int) -> Matches:
    """The matches in these pairs, less those that better ones cover. `room` is a guess at their number."""
    from muncoda.analytics.kernels.alignment import add_words, match_documents

    rows = np.empty((room, len(Matches._fields)), np.int32)
    arrays = words.hashes, weights, words.offsets, tuple(seeds)
    buffers = np.full(seeds.numbers.max(initial=0) + 1, -1, np.int32), _scratch(words), rows
    count = match_documents(pairs, *arrays, _SHORT_WEIGHT, SHORT_WORDS, 2 * PASSAGE_WORDS, *buffers)
    if count > room:
        return _matches(words, weights, seeds, pairs, count)
    found = Matches(*rows[:count].T)
    found = found.take(np.lexsort((-found.weight, found.document2, found.document1)))
    spans = np.column_stack([found.start1, found.stop1, found.start2, found.stop2])
    return found.take(add_words(found.pairs(), spans, len(words.hashes)))


def _frequent(words: Words) -> np.ndarray:
    """By word: whether it is one of the few that make up much of the text."""
    slots = words.hashes % 2**20
    return (tally(slots, 2**20) >= max(_FREQUENT_USES, _FREQUENT_SHARE * len(slots)))[slots]


def _sums(values: np.ndarray) -> Integers:
    """`offsets_of` in half the memory. The sums may wrap round, and the difference of two near ones is still right."""
    sums = np.zeros(len(values) + 1, np.int32)
    sums[1:] = values
    return np.cumsum(sums, out=sums)


def _scratch(words: Words) -> Integers:
    return np.empty((3, max(np.diff(words.offsets).max(), len(words.offsets)) + 1), np.int32)


def _passages(words: Words, before: _Before, matches: Matches) -> Matches:
    """The matches that count, by pair and in the order of the second document."""
    sizes = before.size
    length = np.minimum(sizes[matches.stop1] - sizes[matches.start1], sizes[matches.stop2] - sizes[matches.start2])
    rows = np.flatnonzero(_is_close(before.frequent, matches, length / WORD) & (length >= SHORT_WORDS * WORD))
    rows = rows[np.lexsort((matches.start2[rows], matches.document2[rows], matches.document1[rows]))]
    matches, length = matches.take(rows), length[rows]
    pairs = matches.pairs()

    needed = np.clip(_DENSE * length, _PASSAGE_WEIGHT, _SURE_WEIGHT)
    counts = (length >= PASSAGE_WORDS * WORD) & (matches.weight >= needed)
    whole = _is_whole(words, matches.start1, matches.stop1) & _is_whole(words, matches.start2, matches.stop2)
    has_passage = np.bincount(pairs, counts) > 0
    has_form = np.bincount(pairs, np.where(whole, matches.weight, 0)) >= _SURE_WEIGHT
    counts |= whole & (has_form[pairs] | (has_passage[pairs] & (matches.weight >= _RARE * length)))
    for _ in range(3):
        counts |= _is_beside(matches, pairs, counts)
    return _to_sentence_ends(words, matches.take(counts))


def _to_sentence_ends(words: Words, matches: Matches) -> Matches:
    """The matches with a changed first or last word or two, such as a name, where both sentences end there."""
    offsets = words.sentence_offsets
    starts, stops = np.array([matches.start1, matches.start2]), np.array([matches.stop1, matches.stop2])
    opening, closing = (
        offsets[np.searchsorted(offsets, starts, side="right") - 1],
        offsets[np.searchsorted(offsets, stops)],
    )
    starts = np.where((starts - opening <= _EDGE_WORDS).all(axis=0), opening, starts).astype(np.int32)
    stops = np.where((closing - stops <= _EDGE_WORDS).all(axis=0), closing, stops).astype(np.int32)
    return matches._replace(start1=starts[0], stop1=stops[0], start2=starts[1], stop2=stops[1])


def _is_close(frequent: Integers, matches: Matches, length: Floats) -> np.ndarray:
    """Whether enough words agree. Texts that are made of the same few words agree loosely by chance."""
    first, second = matches.stop1 - matches.start1, matches.stop2 - matches.start2
    plain = frequent[matches.stop1] - frequent[matches.start1] >= _PLAIN * first
    least = np.where(plain, np.interp(length, _LENGTHS, _PLAIN_AGREEMENT), np.interp(length, _LENGTHS, _AGREEMENT))
    return matches.agreeing >= least * (first + second) / 2


def _is_whole(words: Words, starts: Integers, stops: Integers) -> np.ndarray:
    offsets = words.sentence_offsets
    around = offsets[np.searchsorted(offsets, stops)] - offsets[np.searchsorted(offsets, starts, side="right") - 1]
    return stops - starts >= _WHOLE * around


def _is_beside(matches: Matches, pairs: Integers, counts: np.ndarray) -> np.ndarray:
    """Whether each match closely follows or precedes one that counts, in both documents."""
    rows = np.arange(len(pairs))
    before = np.maximum.accumulate(np.where(counts, rows, 0))
    after = np.minimum.accumulate(np.where(counts, rows, len(rows) - 1)[::-1])[::-1]

    def adjoin(first: Integers, second: Integers) -> np.ndarray:
        gaps = matches.start1[second] - matches.stop1[first], matches.start2[second] - matches.stop2[first]
        return (pairs[first] == pairs[second]) & (np.abs(gaps).max(axis=0) <= _BESIDE_WORDS)

    return (counts[before] & adjoin(before, rows)) | (counts[after] & adjoin(rows, after))
