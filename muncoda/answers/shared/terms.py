"""Words and pairs under one numbering, and short lists of them that read well."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, islice, permutations

import numpy as np
from scipy import sparse

from muncoda.answers.shared.readability import legibility, topicality
from muncoda.data.counts import PairCounts
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, blocks, is_among, rows_of, tally
from muncoda.loader.words.shown import SpellingUses, Writers
from muncoda.scores.matching import spelling_uses
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.words import own_names

_COHESION = 0.02  # of a phrase: the times that its words stand together, over the geometric mean of their uses
_BOUND_USES = 10
_LOOSE = 0.2  # the appeal of a pair that is no phrase
_FIRST_LOOK, _LAST_LOOK = 200, 20_000  # candidates for a short list


@dataclass(frozen=True, eq=False)
class Terms:
    """Of N words, word w is the term w and pair t is the term N + t.

    A phrase is a pair whose words often stand side by side, stop words apart. The plain terms are the words and the
    phrases: few enough to scan for every document.
    """

    spellings: SpellingUses
    pairs: PairCounts
    backwards: np.ndarray  # by pair: whether its second word is usually written first
    named: np.ndarray  # by word: whether it is a document's own name
    appeal: Floats  # by term, in (0, 1]: high for a phrase, low for names and for the words of tables and forms
    bound: dict[int, list[int]]  # for a word, those that seldom stand without it, such as a first name
    plain: Integers  # ascending
    counts: sparse.csr_array  # documents by plain terms
    rarity: Floats  # by plain term: log(1 + M / the documents that have it)

    @property
    def first_pair(self) -> int:
        return len(self.named)

    def words(self, term: int) -> tuple[int, ...]:
        """A term's one or two words, in reading order."""
        pair = term - self.first_pair
        if pair < 0:
            return (term,)
        both = int(self.pairs.first[pair]), int(self.pairs.second[pair])
        return both[::-1] if self.backwards[pair] else both

    def columns(self, term: int, documents: Writers = None) -> dict[str, str]:
        """word1, and word2 for a pair, as these documents spell them."""
        spelled = self.spellings.commonest(self.words(term), documents)
        return {f"word{place}": spelling for place, spelling in enumerate(spelled, 1)}

    def label(self, term: int, documents: Writers = None) -> str:
        """Such as "mangroves" or "sea + level"."""
        return self.listing([term], documents)

    def listing(self, terms: Sequence[int], documents: Writers = None) -> str:
        words = list(map(self.words, terms))
        spelled = iter(self.spellings.commonest([word for own in words for word in own], documents))
        return ", ".join(" + ".join(islice(spelled, len(own))) for own in words)

    def varied(
        self, terms: Integers, merit: Floats, limit: int | None, accept: Callable[[int], bool] | None = None
    ) -> list[int]:
        """Places in `terms`, the best first.

        Under a limit no word comes twice, so that one phrase cannot fill the list; other phrases take any room left.
        """
        if limit is None:
            return [at for at in np.argsort(-merit, kind="stable").tolist() if not accept or accept(int(terms[at]))]
        chosen: list[int] = []
        passed: list[int] = []
        taken: set[int] = set()
        for at in _best_first(merit, max(_LAST_LOOK, 100 * limit)):
            words = self.words(term := int(terms[at]))
            if not taken.isdisjoint(words):
                passed.append(at)
            elif not accept or accept(term):
                taken.update(words, self.bound.get(term, ()))
                chosen.append(at)
                if len(chosen) == limit:
                    return chosen
        phrases = compress(passed, self.is_phrase(terms[passed]))
        return chosen + list(islice((at for at in phrases if not accept or accept(terms[at])), limit - len(chosen)))

    def is_phrase(self, terms: Integers) -> np.ndarray:
        return (terms >= self.first_pair) & is_among(terms, self.plain)


def largest(values: Floats, count: int) -> Integers:
    """The places of the `count` largest values, the largest first, and the earlier of equals."""
    if len(values) <= count:
        return np.argsort(-values, kind="stable")
    places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[:count]]


def _best_first(values: Floats, most: int) -> Iterator[int]:
    yield from largest(values, _FIRST_LOOK).tolist()
    yield from largest(values, most)[_FIRST_LOOK:].tolist()


def row_of(matrix: sparse.csr_array, row: int) -> tuple[Integers, np.ndarray]:
    """A row's columns and values, without the cost of slicing a sparse matrix."""
    entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[entries], matrix.data[entries]


@once
def terms_of(multiplex: Multiplex) -> Terms:
    text, pairs = multiplex.text, multiplex.counts
    size = len(text.vocabulary)
    named = own_names(multiplex)
    legible = (legibility(multiplex) * np.where(named, 0.05, 1)).astype(np.float32)
    topical = topicality(multiplex).astype(np.float32)

    adjacent, together, backward = _side_by_side(text, pairs)
    backwards = np.zeros(len(pairs.first), bool)
    backwards[adjacent] = 2 * backward > together
    uses = tally(text.tokens, size).astype(float)
    cohesion = together / np.sqrt(uses[pairs.first[adjacent]] * uses[pairs.second[adjacent]])
    is_phrase = (together >= 2) & (cohesion >= _COHESION)
    phrases = adjacent[is_phrase]
    pair_appeal = np.full(len(pairs.first), _LOOSE, np.float32)
    pair_appeal[phrases] = np.interp(np.log(cohesion[is_phrase]), np.log([_COHESION, 0.2, 1]), [0.4, 0.9, 1])
    part = legible * topical**0.25
    pair_appeal *= part[pairs.first] * part[pairs.second]

    bound: dict[int, list[int]] = {}
    for one, other in permutations((pairs.first[adjacent], pairs.second[adjacent])):
        follows = (together >= _BOUND_USES) & (together > 0.6 * uses[other])
        for word, follower in zip(one[follows].tolist(), other[follows].tolist(), strict=True):
            bound.setdefault(word, []).append(follower)

    counts = sparse.hstack([text.word_counts, pairs.matrix[:, phrases]], format="csr")
    rarity = np.log1p(len(multiplex.names) / np.bincount(counts.indices, minlength=counts.shape[1]))
    plain = np.concatenate([np.arange(size), size + phrases])
    # A word alone says less than a firm phrase.
    appeal = np.concatenate([0.7 * legible * topical, pair_appeal])
    return Terms(spelling_uses(multiplex), pairs, backwards, named, appeal, bound, plain, counts, rarity)


def _side_by_side(text: Text, pairs: PairCounts) -> tuple[Integers, np.ndarray, np.ndarray]:
    """The pairs whose words ever follow one another; how often they do; how often with the second word first."""
    together, backward = np.zeros((2, len(pairs.first)), np.int32)
    size = len(text.vocabulary)
    keys = pairs.first.astype(np.int64) * size + pairs.second
    for first, last in blocks(text.offsets):
        tokens = text.tokens[text.offsets[first] : text.offsets[last]].astype(np.int64)
        inside = np.diff(rows_of(text.offsets[first : last + 1])) == 0
        left, right = tokens[:-1][inside], tokens[1:][inside]
        coded = np.sort(2 * (np.minimum(left, right) * size + np.maximum(left, right)) + (left > right))
        found = np.minimum(np.searchsorted(keys, coded >> 1), len(keys) - 1)
        known = keys[found] == coded >> 1
        np.add.at(together, found[known], np.int32(1))
        np.add.at(backward, found[known], (coded[known] & 1).astype(np.int32))
    adjacent = np.flatnonzero(together)
    return adjacent, together[adjacent], backward[adjacent]
