"""Documents' sentences to their kept words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from muncoda.data.layers import Integers
from muncoda.data.text import Document, Text, Vocabulary, offsets_of, rows_of, run_sums, tally
from muncoda.errors import InputError, LimitError, listing
from muncoda.loader.reading.languages import needs_segmenter, unsegmented_script
from muncoda.loader.words import phrases
from muncoda.loader.words.stemming import Stemming
from muncoda.loader.words.tokens import Stream
from muncoda.runtime import limits
from muncoda.settings import Settings

Term = tuple[str, str]  # a stem, and one spelling of it
DROPPED = -1


def index_words(
    documents: list[Document], counted: Iterable[list[str]], settings: Settings, learnt: Vocabulary | None = None
) -> Text:
    """`counted` gives each file's sentences, with "" in the place of one that does not count.

    With `learnt`, hyphens and capitals are read as they were for that vocabulary.
    """
    _need_spaces(documents)
    stemming = Stemming(settings, learnt)
    stream = stemming.read(counted)
    spellings, stems = stream.spellings, stream.stems
    terms: dict[Term, int] = defaultdict(count().__next__)
    form_terms = [terms[term] if stemming.keeps(term[1]) else DROPPED for term in zip(stems, spellings, strict=True)]
    tokens = np.array(form_terms, np.int32)[stream.tokens]

    rules = phrases.listed_rules(Stemming(settings), {} if learnt else dict(zip(spellings, stems, strict=True)))
    joinable = tokens != DROPPED
    if settings.nouns_only:
        from muncoda.loader.words.nouns import are_nouns

        tokens[~are_nouns(stream, stemming.language)] = DROPPED
    if rules or settings.collocations:
        for start, stop, target in _runs(stream, stems, rules, joinable if settings.collocations else None):
            tokens[start:stop] = DROPPED
            if target.stem:
                tokens[start] = terms[target.stem, " ".join(spellings[form] for form in stream.tokens[start:stop])]

    shown = {target.stem: target.word for target in rules.values() if target.word}
    text = _numbered(documents, list(terms), tokens, stream.offsets, shown)
    unwanted = _past_frequency_limits(text, settings)
    if unwanted is not None:
        tokens[np.flatnonzero(tokens != DROPPED)[unwanted]] = DROPPED
        text = _numbered(documents, list(terms), tokens, stream.offsets, shown)
    if len(text.vocabulary) > limits.VOCABULARY:
        raise LimitError(
            f"The documents hold {len(text.vocabulary):,} distinct words, and the limit is {limits.VOCABULARY:,}."
            " Leave out files that are not prose, or drop rare words with `min_word_count=2`."
        )
    return text


def _need_spaces(documents: list[Document]) -> None:
    """Whole clauses are no words."""
    scripts = {document.name: unsegmented_script(document.files[0].sentences.text) for document in documents}
    names = [name for name, script in scripts.items() if script]
    if 2 * len(names) >= len(documents) and names:
        raise InputError(f"{listing(names)}: {needs_segmenter(str(scripts[names[0]]))}")


def _runs(
    stream: Stream, stems: list[str], rules: dict[phrases.Key, phrases.Target], joinable: np.ndarray | None
) -> Iterable[tuple[int, int, phrases.Target]]:
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = np.array([numbers[stem] for stem in stems], np.int32)[stream.tokens]
    numbered = {tuple(numbers[stem] for stem in key): target for key, target in rules.items()}
    if joinable is not None:
        # What the user listed comes first, so a collocation may not take a part of it.
        for start, stop, _ in phrases.matches(tokens, stream.offsets, numbered):
            joinable[start:stop] = False
        names, goes_on = list(numbers), np.diff(rows_of(stream.offsets)) == 0
        for key in phrases.collocations(tokens, joinable[:-1] & joinable[1:] & goes_on):
            numbered.setdefault(key, phrases.Target(" ".join(names[stem] for stem in key)))
    return phrases.matches(tokens, stream.offsets, numbered)


def _numbered(
    documents: list[Document], terms: list[Term], tokens: Integers, offsets: Integers, shown: dict[str, str]
) -> Text:
    is_kept = tokens != DROPPED
    kept_terms = tokens[is_kept]
    uses = tally(kept_terms, len(terms)).tolist()
    spellings: dict[str, list[str]] = {}
    for stem, _, spelling in sorted((stem, -n, word) for (stem, word), n in zip(terms, uses, strict=True) if n):
        spellings.setdefault(stem, []).append(spelling)
    words = [shown.get(stem, stem if own[0] == "%" else own[0]) for stem, own in spellings.items()]
    numbers = {stem: number for number, stem in enumerate(spellings)}
    term_words = np.array([numbers.get(stem, DROPPED) for stem, _ in terms], np.int32)
    vocabulary = Vocabulary(list(spellings), words, list(spellings.values()))
    return Text(documents, vocabulary, term_words[kept_terms], offsets_of(run_sums(is_kept, offsets)))


def _past_frequency_limits(text: Text, settings: Settings) -> np.ndarray | None:
    """The tokens whose word is too rare or too frequent; None when there is no such limit."""
    bounds = [
        (settings.min_word_count, settings.max_word_count),
        (settings.min_word_documents, settings.max_word_documents),
        (settings.min_local_count, settings.max_local_count),
    ]
    if not any(least or most for least, most in bounds) or not len(text.tokens):
        return None
    counts = text.word_counts
    local = counts[rows_of(text.offsets[text.document_offsets]), text.tokens]
    frequencies = (counts.sum(axis=0)[text.tokens], np.bincount(counts.indices)[text.tokens], local)
    outside = [
        (f < (least or 0)) | (f > (most or np.inf)) for f, (least, most) in zip(frequencies, bounds, strict=True)
    ]
    return np.logical_or.reduce(outside)
