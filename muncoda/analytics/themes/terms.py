"""Terms: the words and phrases that several documents use, and how each is written."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.analytics.themes.runs import documents_with, marks, numbered
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import Text, blocks, offsets_of, rows_of, run_sums, tally
from muncoda.runtime.memory import give_back

MOST_WORDS = 4
MOST_TOKENS = 5  # with the small words inside
_MOST_SMALL_WORDS = 2  # in a row
_LEAST_GLUE = 0.01
_FRAGMENT = 0.85  # a phrase that one and the same word continues this often is only a part of a term
_PROSE_TOKENS = 8


class Token(IntEnum):
    """What a token is, when it is no kept word."""

    SMALL = -1
    BEFORE_NOUN = -2  # a small word too, such as an article or a preposition
    PUNCTUATION = -3
    NUMBER = -4
    OTHER = -5


class Writing(NamedTuple):
    """The sentences as they are written. Sentence s has the tokens offsets[s]:offsets[s + 1]."""

    forms: list[str]
    capital: np.ndarray  # by form: whether it has a capital that may mark a name
    form: Integers  # by token
    word: Integers  # by token: its number in the vocabulary, or a `Token`
    offsets: Integers


class Terms(NamedTuple):
    """`usage` has a row for each term, with these columns:

    size, documents, sentences   its kept words, and where it is used outside formulas
    start, stop                  the tokens of one use in its commonest spelling
    glue                         its uses over the geometric mean of its words' uses
    continued                    the largest share of its uses that one word precedes, or one follows
    alone                        the share of its uses with no kept word on either side
    as_noun                      the share of those that follow an article or a preposition
    governing                    the share of its uses that "of" follows, or the commonest such word of the language
    closing                      the share of its uses in prose that punctuation follows
    capitals                     the share of its uses within a sentence of prose that have capitals
    titled                       the share of its uses in prose that follow a capitalised word, as a surname does
    counted, formula, prose      the shares of its uses after a number, in a formula, and in prose
    """

    usage: pd.DataFrame
    words: Integers  # terms by MOST_WORDS, filled with -1
    holds: sparse.csr_array  # sentences by terms: 1 where a sentence that is no formula has the term

    def taking(self, terms: Integers) -> Terms:
        return Terms(self.usage.iloc[terms].reset_index(drop=True), self.words[terms], self.holds[:, terms])


class _Words(NamedTuple):
    """The kept words among the tokens, in order, and what stands around each."""

    token: Integers
    word: Integers
    sentence: Integers
    before: Integers  # 0 for a word, or a `Token`; punctuation at the start of a sentence
    after: Integers
    joins: np.ndarray  # whether the next kept word follows, with at most a few small words between
    governs: np.ndarray
    capital: np.ndarray
    opens: np.ndarray  # whether it is its sentence's first token
    prose: np.ndarray  # these two are by sentence
    formula: np.ndarray


def find_terms(text: Text, writing: Writing, formula: np.ndarray) -> Terms:
    """`formula` says by sentence whether it is one."""
    words = _words(writing, formula)
    give_back()
    word_uses = tally(words.word, len(text.vocabulary))
    parts: list[Terms] = []
    # Terms that open with different words have nothing to do with each other, so a few words are taken at a time.
    for first, last in blocks(offsets_of(word_uses)):
        starts = np.flatnonzero((words.word >= first) & (words.word < last))
        parts += _terms_from(text, writing, words, word_uses, starts)
    del words
    usage: pd.DataFrame = pd.concat([part.usage for part in parts], ignore_index=True)
    holds = sparse.hstack([part.holds for part in parts], format="csc")
    own_words = np.concatenate([part.words for part in parts])
    del parts
    whole = np.flatnonzero((usage["size"] == 1) | ((usage.glue >= _LEAST_GLUE) & (usage.continued < _FRAGMENT)))
    # The words come first, by their numbers; then the phrases by size, as they first stand in the text.
    place = np.where(usage["size"] == 1, own_words[:, 0], usage.pop("first_use"))
    terms = Terms(usage, own_words, holds).taking(whole[np.lexsort((place[whole], usage["size"].to_numpy()[whole]))])
    del holds
    return terms._replace(holds=terms.holds.tocsr().astype(np.float32))


def _terms_from(text: Text, writing: Writing, words: _Words, word_uses: Integers, starts: Integers) -> Iterator[Terms]:
    """The terms of each size that start at these kept words."""
    least_documents, least_uses = (3, 4) if len(text.documents) > 10 else (2, 3)
    run = words.word[starts]
    for size in range(1, MOST_WORDS + 1):
        if size > 1:
            starts, run = _lengthened(words, starts, run, size)
        sentence = words.sentence[starts]
        own = ~words.formula[sentence]
        document = text.sentence_document[sentence[own]]
        uses = np.bincount(run[own], minlength=run.max(initial=-1) + 1)
        common = (documents_with(run[own], document, len(uses)) >= least_documents) & (uses >= least_uses)
        starts, run = starts[common[run]], (np.cumsum(common) - 1)[run[common[run]]]
        yield _terms_of_size(text, writing, words, word_uses, starts, run, size)


def prose_sentences(writing: Writing) -> np.ndarray:
    """By sentence: whether it is running text, as a heading, a cell or a list of names is not."""
    is_kept = writing.word >= 0
    kept, capitals = (per_sentence(writing, own) for own in (is_kept, is_kept & writing.capital[writing.form]))
    prose = (np.diff(writing.offsets) >= _PROSE_TOKENS) & (2 * capitals <= kept)
    if 5 * kept[prose].sum() < kept.sum():  # titles or short answers: no kind of sentence tells more
        prose[:] = True
    return prose


def per_sentence(writing: Writing, flags: np.ndarray) -> Integers:
    """How many of each sentence's tokens have the flag."""
    return run_sums(flags, writing.offsets)


def _words(writing: Writing, formula: np.ndarray) -> _Words:
    token = np.flatnonzero(writing.word >= 0).astype(np.int32)
    sentence = rows_of(offsets_of(per_sentence(writing, writing.word >= 0)))
    is_first = np.zeros(len(writing.word) + 1, bool)
    is_first[writing.offsets] = True
    opens, ends = is_first[token], is_first[token + 1]
    next_token = np.minimum(token + 1, len(writing.word) - 1)
    kinds = writing.word.clip(max=0).astype(np.int8)
    before = np.where(opens, np.int8(Token.PUNCTUATION), kinds[token - 1])
    after = np.where(ends, np.int8(Token.PUNCTUATION), kinds[next_token])
    joins = np.zeros(len(token), bool)
    joins[:-1] = (np.diff(sentence) == 0) & (np.diff(token) <= _MOST_SMALL_WORDS + 1)
    joins[:-1] &= np.logical_and.reduceat(writing.word > Token.PUNCTUATION, token)[:-1]
    capital = writing.capital[writing.form[token]]
    prose = prose_sentences(writing)
    following = writing.form[next_token]
    small = (after == Token.SMALL) | (after == Token.BEFORE_NOUN)
    governs = small & (following == np.bincount(following[after == Token.BEFORE_NOUN], minlength=1).argmax())
    word = writing.word[token]
    return _Words(token, word, sentence, before, after, joins, governs, capital, opens, prose, formula)


def _lengthened(words: _Words, starts: Integers, run: Integers, size: int) -> tuple[Integers, Integers]:
    """The runs that one more word continues. "Waste energy" and "waste to energy" are two."""
    going_on = np.flatnonzero(words.joins[starts + size - 2])
    going_on = going_on[words.token[starts[going_on] + size - 1] - words.token[starts[going_on]] < MOST_TOKENS]
    starts, last = starts[going_on], starts[going_on] + size - 1
    return starts, numbered(run[going_on], words.word[last], words.before[last] < 0)


def _terms_of_size(
    text: Text, writing: Writing, words: _Words, word_uses: Integers, first: Integers, term: Integers, size: int
) -> Terms:
    """Use u is of the term term[u], and starts at the kept word first[u]."""
    count, last = term.max(initial=-1) + 1, first + size - 1
    uses = np.bincount(term, minlength=count)

    def share(flags: np.ndarray, among: np.ndarray | None = None) -> Floats:
        if among is None:
            return np.bincount(term, flags, count) / uses
        return np.bincount(term, flags & among, count) / np.maximum(np.bincount(term, among, count), 1)

    def commonest(joined: np.ndarray, neighbor: Integers) -> Floats:
        pair = numbered(term[joined], words.word[neighbor[joined]])
        most = np.zeros(count, np.int64)
        np.maximum.at(most, term[joined], np.bincount(pair)[pair])
        return most / uses

    sentence, before = words.sentence[first], words.before[first]
    prose, formula = words.prose[sentence], words.formula[sentence]
    alone, closing = (before < 0) & (words.after[last] < 0), words.after[last] == Token.PUNCTUATION
    # A spelling that ends a clause in prose is the noun. Capitals are kept only where nearly all uses have them.
    weight = (1 + 2 * prose + 3 * closing) * np.where(words.capital[first], 1, 5)
    example = first[_in_commonest_spelling(writing, words.token[first], words.token[last], term, weight)]
    own_words = np.full((count, MOST_WORDS), -1, np.int32)
    own_words[:, :size] = words.word[example[:, None] + np.arange(size)]
    sentence = sentence[~formula]
    holds = marks(term[~formula], sentence, (count, len(writing.offsets) - 1)).T.astype(bool)  # until all are joined
    first_use = np.full(count, len(words.word))
    np.minimum.at(first_use, term, first)
    usage = {
        "size": np.full(count, size),
        "documents": documents_with(term[~formula], text.sentence_document[sentence], count),
        "sentences": np.diff(holds.indptr).astype(np.int64),
        "first_use": first_use,
        "start": words.token[example],
        "stop": words.token[example + size - 1] + 1,
        "glue": uses / np.exp(np.log(word_uses[own_words[:, :size]]).mean(axis=1)),
        "continued": np.maximum(commonest(words.joins[first - 1], first - 1), commonest(words.joins[last], last + 1)),
        "alone": share(alone),
        "as_noun": share(before == Token.BEFORE_NOUN, alone),
        "governing": share(words.governs[last]),
        "closing": share(closing, prose),
        "capitals": share(words.capital[first] & words.capital[last], prose & ~words.opens[first]),
        "titled": share((before >= 0) & words.capital[first - 1], prose),
        "counted": share(before == Token.NUMBER),
        "formula": share(formula),
        "prose": share(prose),
    }
    return Terms(pd.DataFrame(usage), own_words, holds)


def _in_commonest_spelling(
    writing: Writing, first: Integers, last: Integers, term: Integers, weight: Integers
) -> Integers:
    """For each term, its first use in the spelling of greatest weight. A use spans the tokens first to last."""
    longest = (last - first).max(initial=0) + 1
    spelling = numbered(term, *(writing.form[np.minimum(first + step, last)] for step in range(longest)))
    use = np.flatnonzero(np.diff(np.maximum.accumulate(spelling), prepend=-1))
    best_first = use[np.lexsort((-np.bincount(spelling, weight), term[use]))]
    return best_first[np.flatnonzero(np.diff(term[best_first], prepend=-1))]
