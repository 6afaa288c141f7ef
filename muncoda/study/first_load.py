"""A first load through the offline importer. It gives the graph that `saving` would.

The importer does not wait for the themes and the documents' scores. They follow through Bolt, with the indexes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import pandas as pd

from muncoda.cypher import writes
from muncoda.cypher.import_files import ImportFiles
from muncoda.cypher.schema import CLOSE_TO, DOCUMENT, FILE, FROM, LAYER, SENTENCE, WORD, Kind
from muncoda.cypher.state import State
from muncoda.cypher.theme_edits import edit_statements
from muncoda.cypher.write_lock import Writer
from muncoda.data.corpus import File
from muncoda.data.text import blocks, offsets_of
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import theme_edits
from muncoda.study import rows
from muncoda.study.changes import Outcome
from muncoda.study.saving import analyzed

# The importer costs one more start of Java, and its time grows with the number of relationship types.
LEAST_TEXT_BYTES = 1_000_000
MOST_LAYERS = 500
_SENTENCES_AT_ONCE = 70_000


def bulk_rows(
    multiplex: Multiplex, outcome: Outcome, columns: Sequence[str], scored: bool
) -> Iterator[tuple[Kind, pd.DataFrame]]:
    """What the importer takes. What needs no scores comes first, since those are being computed."""
    files, cells = outcome.corpus.files, rows.cells(multiplex, outcome.cells)
    for kind, own in {FILE: rows.files(files), DOCUMENT: rows.documents(multiplex)}.items():
        yield kind, own.assign(**rows.metadata(cells[kind], {}, columns))
    yield from _sentences(files, rows.sentence_stems(multiplex.text, files))
    bulk = rows.facts(multiplex, scored)
    if scored:
        bulk[WORD] = bulk[WORD].merge(rows.word_scores(multiplex), on="key")
        bulk[CLOSE_TO] = rows.SCORES[CLOSE_TO](multiplex)
    layers = bulk.pop(LAYER)
    yield from bulk.items()
    yield LAYER, layers  # last, for the reason in `make_names`


def _sentences(files: Sequence[File], stems: Mapping[str, Iterable[list[str]]]) -> Iterator[tuple[Kind, pd.DataFrame]]:
    """A sentence's key is its number."""
    offsets = offsets_of([len(file.sentences) for file in files])
    for first, last in blocks(offsets, _SENTENCES_AT_ONCE):
        group = files[first:last]
        parts = [rows.sentences(file, stems[file.name]) for file in group]
        columns = {name: list(chain.from_iterable(part[name] for part in parts)) for name in SENTENCE.facts}
        owners = [file.name for file in group for _ in range(len(file.sentences))]
        numbers = range(offsets[first], offsets[last])
        yield SENTENCE, rows.frame(**columns).assign(key=numbers)
        yield FROM, rows.frame(end=owners).assign(start=numbers)


def finish(writer: Writer, files: ImportFiles, multiplex: Multiplex, state: State, scored: bool) -> None:
    """Complete the imported graph."""

    def write_remainder() -> None:
        for statement in files.remainder():
            writer.write(statement)

    if scored:
        files.add_later(DOCUMENT, rows.document_scores(multiplex))
    with parallel.meanwhile(write_remainder) as remainder:
        for kind, rows_of in rows.SCORES.items():
            if scored and kind is not CLOSE_TO:
                writes.create(writer, kind, rows_of(multiplex))
    remainder.result()
    if edits := theme_edits(multiplex):
        writer.write(*edit_statements(edits))
    writer.save(analyzed(state, multiplex) if scored else state)
