"""The corpus's themes, and how near each document comes to each. Themes are numbered from 0, the clearest first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.meaning import BLOCK
from muncoda.data.layers import Floats, Integers
from muncoda.data.text import rows_of
from muncoda.data.theme_edits import Joined, ThemeEdit, edited, join
from muncoda.data.themes import Themes
from muncoda.runtime import parallel
from muncoda.scores.meaning import formula_sentences, sentence_vectors
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_search import search_themes
from muncoda.scores.words import subject_areas

FULL_SENTENCE = 4  # kept words; a shorter sentence says less, and counts as that much further from every theme
_HELD_COSINES = 2**25  # of sentences with themes; a large corpus takes several passes


class Nearest(NamedTuple):
    """Each document's sentence that is nearest to a theme in meaning, whether or not it has one of its terms."""

    sentence: Integers  # documents by themes; -1 for a document with no sentence that counts
    nearness: Floats  # documents by themes, from 0 to 1
    typical: Floats  # by theme: the median nearness of its own sentences


@once
def theme_edits(multiplex: Multiplex) -> tuple[ThemeEdit, ...]:
    """A workspace puts its own here, before any theme is asked for."""
    return ()


def themes(multiplex: Multiplex) -> Themes:
    """With the analyst's renamings and mergers. The measure does not depend on them."""
    return _edited_themes(multiplex) if theme_edits(multiplex) else search_themes(multiplex).themes


def joined_themes(multiplex: Multiplex) -> list[Joined]:
    return join(search_themes(multiplex).themes, theme_edits(multiplex))


@once
def _edited_themes(multiplex: Multiplex) -> Themes:
    found = search_themes(multiplex).themes
    return edited(found, joined_themes(multiplex), multiplex.text.sentence_document) if found.names else found


@once
def theme_areas(multiplex: Multiplex) -> Integers:
    """By theme: its area in `subject_areas`, from 1; 0 when there are none. It is where its sentences' words lie."""
    from muncoda.analytics.communities import membership

    found, labels = themes(multiplex), subject_areas(multiplex).labels
    if not labels.any() or not found.names:
        return np.zeros(len(found.names), np.int64)
    members = membership(labels)[:, 1:]
    uses = (found.sentences.T @ multiplex.text.incidence @ members).toarray()
    in_corpus = np.diff(multiplex.text.postings.indptr) @ members
    expected = np.outer(uses.sum(axis=1), in_corpus) / in_corpus.sum()
    return (uses - expected).argmax(axis=1) + 1


def nearness_by_theme(multiplex: Multiplex) -> Iterator[Floats]:
    """For each theme, by sentence: the cosine with the theme's centre, from 0 to 1."""
    centres, sentences = themes(multiplex).centres, len(multiplex.text.offsets) - 1
    at_once = max(1, _HELD_COSINES // sentences)
    nearness = np.empty((min(at_once, len(centres)), sentences), np.float32)
    for first in range(0, len(centres), at_once):
        rows = nearness[: len(centres) - first]
        with parallel.one_blas_thread():
            for number, block in enumerate(_nearness_blocks(multiplex, centres)):
                rows[:, number * BLOCK : (number + 1) * BLOCK] = block[:, first : first + at_once].T
        yield from map(np.copy, rows)


def nearness_by_document(multiplex: Multiplex, as_found: bool = False) -> Iterator[Floats]:
    """The same for each document, as sentences by themes. Take them under `parallel.one_blas_thread`.

    With `as_found`, the columns are the groups of terms on which the measure rests.
    """
    centres = (search_themes(multiplex).groups if as_found else themes(multiplex)).centres
    blocks, rows = _nearness_blocks(multiplex, centres), np.empty((0, len(centres)), np.float32)
    for size in np.diff(multiplex.text.document_offsets).tolist():
        if size > len(rows):
            rows = np.concatenate([rows, *islice(blocks, -((len(rows) - size) // BLOCK))])
        yield rows[:size]
        rows = rows[size:]


def _nearness_blocks(multiplex: Multiplex, centres: Floats) -> Iterator[Floats]:
    """Take them under `parallel.one_blas_thread`."""
    weight = np.minimum(np.diff(multiplex.text.incidence.indptr) / FULL_SENTENCE, 1, dtype=np.float32)
    weight[formula_sentences(multiplex)] = 0
    for start in range(0, len(weight), BLOCK):
        block = slice(start, start + BLOCK)
        yield np.clip(sentence_vectors(multiplex, block) @ centres.T, 0, 1) * weight[block, None]


@once
def nearest_sentences(multiplex: Multiplex) -> Nearest:
    starts, found = multiplex.text.document_offsets, themes(multiplex)
    sentence, nearest = np.full(found.counts.shape, -1), np.zeros(found.counts.shape, np.float32)
    on, own = found.sentences.tocsr(), []
    with parallel.one_blas_thread():
        for document, nearness in enumerate(nearness_by_document(multiplex)):
            if nearness.any():
                sentence[document] = starts[document] + nearness.argmax(axis=0)
                nearest[document] = nearness.max(axis=0)
            offsets = on.indptr[starts[document] : starts[document + 1] + 1]
            own.append(nearness[rows_of(offsets), on.indices[offsets[0] : offsets[-1]]])
    values = np.concatenate(own)
    typical = [np.median(values[on.indices == theme]) for theme in range(len(found.names))]
    return Nearest(sentence, nearest, np.array(typical, np.float32))
