"""The sentences, in blocks that the page unpacks when it needs one."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from muncoda.answers.shared.quotes import fitness
from muncoda.report.page.values import Part
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.themes import themes

BLOCK = 2_000  # sentences
MOST_CHARACTERS = 40_000_000  # above this, a report carries a selection


def block_count(multiplex: Multiplex) -> int:
    return -(-len(multiplex.text.sentences) // BLOCK)


def sentences_part(multiplex: Multiplex, block: int) -> Part:
    own = slice(block * BLOCK, (block + 1) * BLOCK)
    return {"text": multiplex.text.sentences[own], "pages": _pages(multiplex)[own]}


@once
def _pages(multiplex: Multiplex) -> list[int | str | None]:
    return [
        page_name(page, label)
        for file in multiplex.text.files
        for page, label in zip(file.sentences.page, file.sentences.page_label, strict=True)
    ]


def page_name(page: int | None, label: str | None) -> int | str | None:
    return page if label is None else f"{page} (printed {label})"


def sentence_number(multiplex: Multiplex, document: str, quote: str) -> int:
    """The sentence that an answer's row quotes from the document of this name."""
    number = multiplex.names.index(document)
    return multiplex.text.sentences.index(quote, *multiplex.text.document_offsets[number : number + 2])


def carried_sentences(multiplex: Multiplex) -> np.ndarray:
    """By sentence: whether a report carries it. Each document keeps the same share: first what is on a theme."""
    text = multiplex.text
    lengths = np.fromiter(map(len, text.sentences), np.int64, len(text.sentences))
    share, carried = MOST_CHARACTERS / lengths.sum(), np.ones(len(lengths), bool)
    if share < 1:
        merit = fitness(multiplex) + (themes(multiplex).sentences.sum(axis=1) > 0)
        for start, stop in pairwise(text.document_offsets.tolist()):
            ranked = start + np.argsort(-merit[start:stop], kind="stable")
            carried[ranked] = np.cumsum(lengths[ranked]) <= share * lengths[ranked].sum()
    return carried


def leave_out(part: Part, block: int, carried: np.ndarray) -> None:
    """Empty the sentences of a block's part that are not carried."""
    part["text"] = [own if kept else "" for own, kept in zip(part["text"], carried[block * BLOCK :], strict=False)]


def selection_note(carried: np.ndarray) -> str:
    return (
        f"A report holds up to {MOST_CHARACTERS:,} characters of text, and these documents have more. It carries"
        f" {carried.sum():,} of their {len(carried):,} sentences, those on a theme first. A search finds only those."
    )
