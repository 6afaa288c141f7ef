"""What the page's search needs: a server's answers, and for a report the index to work them out from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from muncoda.data.layers import Integers
from muncoda.data.text import blocks, offsets_of, presence, run_sums, spans
from muncoda.errors import NotFoundError
from muncoda.loader.layers.contexts import contexts
from muncoda.loader.reading.languages import UNSPACED
from muncoda.loader.words.pieces import numbered_pieces
from muncoda.loader.words.stemming import Wording
from muncoda.report.page.values import Part, split, steps
from muncoda.scores.matching import matcher, stored_wording
from muncoda.scores.multiplex import Multiplex

_END = "\0"  # cleaned text holds no control character


def found_part(multiplex: Multiplex, typed: str) -> Part:
    """The sentences with a word or phrase, and the ways in which they write its tokens."""
    finder, wording = matcher(multiplex), stored_wording(multiplex)
    term = finder.term(typed)
    starts, stops = finder.places(term)
    runs = {tuple(wording.tokens[start:stop].tolist()) for start, stop in zip(starts, stops, strict=True)}
    written = [[wording.forms[form] for form in run] for run in sorted(runs)]
    return {"sentences": finder.sentences(term).tolist(), "word": term.word, "written": written}


def counted_part(multiplex: Multiplex, word: str) -> list[int]:
    """The sentences in which the layers count the word with this number."""
    if not word.isdecimal() or int(word) >= len(multiplex.text.vocabulary):
        raise NotFoundError(f"No word has the number {word!r}.")
    return multiplex.text.sentences_with(int(word)).tolist()


def contexts_part(multiplex: Multiplex) -> list[int] | None:
    """The first sentence of each paragraph, section or title, if that is where words make a pair."""
    if multiplex.settings.context in ("sentence", "window"):
        return None
    return steps(contexts(multiplex.text, multiplex.settings)[1])


def index_part(multiplex: Multiplex, carried: np.ndarray) -> Part:
    """What turns the carried sentences into the matcher's tokens, and into the words that the layers count.

    Both would double the report, so it holds rules and their exceptions. A piece of text between two spaces is a form,
    or has the forms in `pieces`; `irregular` has the tokens of the sentences for which that fails. A form counts as
    the word that is so spelt, but not in a `silent` sentence; `more` and `less` have the other differences, by word.
    """
    text, wording, stemming = multiplex.text, stored_wording(multiplex), multiplex.lookup.stemming
    sentences = [own if kept else "" for own, kept in zip(text.sentences, carried, strict=True)]
    sizes = np.where(carried, np.diff(wording.offsets), 0)
    tokens, offsets = wording.tokens[np.repeat(carried, np.diff(wording.offsets))], offsets_of(sizes)
    pieces, regular = _piece_rules(multiplex, wording, sentences, tokens, offsets)
    irregular = np.flatnonzero(~regular)

    size = len(text.vocabulary)
    spelt = enumerate(zip(text.vocabulary.words, text.vocabulary.spellings, strict=True))
    numbers = {spelling: word for word, (shown, spellings) in spelt for spelling in (shown, *spellings)}
    words = np.array([numbers.get(spelling, size) for spelling in wording.spellings], np.int32)
    counting = carried & (np.diff(text.offsets) > 0)
    differences = []
    for first, last in blocks(offsets):
        own = words[tokens[offsets[first] : offsets[last]]]
        written = presence(own, offsets[first : last + 1] - offsets[first], size + 1)[:, :size]
        counted = sparse.diags_array(counting[first:last], dtype=np.int32)
        differences.append(counted @ (text.incidence[first:last] - written))
    difference = sparse.vstack(differences, format="csr")
    repeats = np.zeros_like(carried) if multiplex.settings.keep_repeats else multiplex.passages.repeat
    return {
        "forms": wording.forms,
        # A spelling is null where it is the form in lower case, and a stem where it is the spelling.
        "spellings": _unless(wording.spellings, [own.lower() if own.isascii() else None for own in wording.forms]),
        "stems": _unless(wording.stems, wording.spellings),
        "pieces": pieces,
        "irregular": {
            "sentences": steps(irregular),
            "tokens": split(tokens[spans(offsets[irregular], sizes[irregular])], offsets_of(sizes[irregular])),
        },
        "silent": steps(np.flatnonzero(~counting)),
        "more": _by_word(difference > 0),
        "less": _by_word(difference < 0),
        "repeats": steps(np.flatnonzero(repeats)),
        "stopWords": sorted(stemming.stop_words),
        "lemmas": stemming.kind == "lemma",
        "thesaurus": bool(multiplex.settings.thesaurus),
    }


def _unless(values: list[str], usual: Sequence[str | None]) -> list[str | None]:
    return [None if value == expected else value for value, expected in zip(values, usual, strict=True)]


def _by_word(marks: sparse.csr_array) -> dict[int, list[int]]:
    by_word = marks.tocsc()
    by_word.sort_indices()
    starts = by_word.indptr
    return {
        word: steps(by_word.indices[starts[word] : starts[word + 1]])
        for word in np.flatnonzero(np.diff(starts)).tolist()
    }


def _piece_rules(
    multiplex: Multiplex, wording: Wording, sentences: list[str], tokens: Integers, offsets: Integers
) -> tuple[dict[str, list[int]], np.ndarray]:
    """The forms of each piece that is not plain; and by sentence, whether its pieces give its tokens."""
    tokenizer = multiplex.lookup.stemming.tokenizer
    if tokenizer.language in UNSPACED:
        return {}, np.zeros(len(sentences), bool)
    distinct, stream = numbered_pieces(chain([_END], (f"{own} {_END}" for own in sentences)))
    piece_offsets = np.flatnonzero(stream == 0) + 1  # a sentence's last piece is its end, which has no form

    forms = {form: number for number, form in reversed(list(enumerate(wording.forms)))}
    plain = {piece: _plain_forms(piece, forms) for piece in distinct[1:]}
    others = [piece for piece, own in plain.items() if not own]
    read = tokenizer.tokenize([others])
    renumbered = np.array([forms.get(form, -1) for form in read.forms], np.int32)[read.tokens]
    rules = {piece: own for piece, own in zip(others, split(renumbered, read.offsets), strict=True) if own}
    by_piece = [[], *(plain | rules).values()]
    starts, listed = offsets_of(list(map(len, by_piece))), np.fromiter(chain.from_iterable(by_piece), np.int32)

    regular, form_counts = np.zeros(len(sentences), bool), np.diff(starts)
    for first, last in blocks(piece_offsets):
        pieces = stream[piece_offsets[first] : piece_offsets[last]]
        expected = listed[spans(starts[pieces], form_counts[pieces])]
        expected_sizes = run_sums(form_counts[pieces], piece_offsets[first : last + 1] - piece_offsets[first])
        sizes = np.diff(offsets[first : last + 1])
        as_long = expected_sizes == sizes
        own = tokens[offsets[first] : offsets[last]]
        differs = expected[np.repeat(as_long, expected_sizes)] != own[np.repeat(as_long, sizes)]
        regular[first:last] = as_long & (run_sums(differs, offsets_of(sizes * as_long)) == 0)
    return {piece: own for piece, own in rules.items() if min(own) >= 0}, regular


def _plain_forms(piece: str, forms: dict[str, int]) -> list[int]:
    """A form, or a form and one more character, as `plainForms` in scripts/search/index.js reads a piece."""
    if piece in forms:
        return [forms[piece]]
    if piece[:-1] in forms and piece[-1:] in forms and piece[-1].isascii():
        return [forms[piece[:-1]], forms[piece[-1]]]
    return []
