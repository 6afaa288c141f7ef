"""A corpus and settings to layers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from muncoda.data.corpus import Corpus
from muncoda.data.counts import PairCounts
from muncoda.data.layers import Layers
from muncoda.data.text import Document, Text, Vocabulary
from muncoda.errors import InputError, LimitError, listing
from muncoda.loader.layers.cautions import Cautions, find_cautions, main_language
from muncoda.loader.layers.grouping import group_files
from muncoda.loader.layers.pairs import count_pairs
from muncoda.loader.layers.passages import Passages, find_passages, find_repeats
from muncoda.loader.layers.selection import select_layers, with_filter
from muncoda.loader.reading.languages import LANGUAGES, OTHER
from muncoda.loader.words.asides import Asides, set_aside
from muncoda.loader.words.indexing import index_words
from muncoda.loader.words.name_forms import Name
from muncoda.loader.words.stemming import default_stemmer
from muncoda.runtime import limits, memory, parallel
from muncoda.runtime.progress import track
from muncoda.settings import Settings


class Built(NamedTuple):
    settings: Settings  # resolved
    text: Text
    layers: Layers
    cautions: Cautions
    counts: PairCounts
    passages: Passages
    own_names: list[Name | None] | None  # by file, if they were looked for


def build(corpus: Corpus, settings: Settings) -> Built:
    if len(corpus.files) > limits.DOCUMENTS:
        raise LimitError(f"There are {len(corpus.files):,} files, and the limit is {limits.DOCUMENTS:,}. Use fewer.")
    documents, warnings = group_files(corpus.files, settings)
    _need_two([document.name for document in documents], corpus, settings)
    repeats = find_repeats(documents)
    # The alignment runs in kernels, and finding words in Python, so they can share the cores.
    with parallel.beside(lambda: find_passages(documents, repeats)) as aligned:
        resolved = settings.with_preset()
        left_out = (aligned() if resolved.drop_shared else repeats).left_out(resolved)
        text, asides, settings = index(documents, settings, left_out=left_out)
        counts = count_pairs(text, settings)
        _need_two([document.name for d, document in enumerate(documents) if len(counts.of(d)[0])], corpus, settings)
        settings = with_filter(settings, counts.usable)
        layers, excepted = select_layers(counts, text.vocabulary.stems, settings)
        memory.give_back()
        passages = aligned()
    memory.give_back()
    cautions = find_cautions(text, counts, layers, passages, excepted, settings)
    if line := asides.line():
        cautions.overall.insert(0, line)
    cautions.overall += warnings
    cautions.skipped = corpus.skipped
    return Built(settings, text, layers, cautions, counts, passages, asides.file_names)


def index(
    documents: list[Document], settings: Settings, learnt: Vocabulary | None = None, left_out: np.ndarray | None = None
) -> tuple[Text, Asides, Settings]:
    """The documents' kept words, what was left out of them, and the settings with the language resolved."""
    detected = main_language(documents)
    language = settings.language or (detected if detected in LANGUAGES else OTHER)
    settings = settings.with_preset().filled(language=language, stemmer=default_stemmer(language, settings.preset))
    files = [file for document in documents for file in document.files]
    asides = set_aside(files, settings)
    if left_out is None:
        left_out = find_repeats(documents).left_out(settings)
    counted = track(_counted(asides, left_out.tolist()), "Finding words", len(files))
    return index_words(documents, counted, settings, learnt), asides, settings


def _counted(asides: Asides, left_out: list[bool]) -> Iterator[list[str]]:
    """Each file's sentences, less what the settings leave out."""
    flags = iter(left_out)
    for sentences in asides.sentences:
        yield ["" if next(flags) else sentence for sentence in sentences]


def _need_two(usable: list[str], corpus: Corpus, settings: Settings) -> None:
    if len(usable) >= 2:
        return
    remedy = "Add more documents"
    if settings.where or settings.layer_by:
        remedy = "Widen `where=`" if settings.where else "Choose another column for `layer_by=`"
    elif len(corpus.files) >= 2:
        remedy = f"The others have no two kept words in one {settings.context}: add documents, or loosen the settings"
    elif corpus.skipped:
        remedy = f"Mend what could not be read ({listing([file.path for file in corpus.skipped])}), or add documents"
    found = f"only {usable[0]} is" if usable else "none is"
    raise InputError(f"A comparison needs two usable documents, and {found} usable. {remedy}.")
