"""A first load through the offline importer. It gives the graph that `saving` would, in half the time.

The importer takes the bulk as soon as that is ready. The themes and the documents' scores are computed while it works,
and they follow through Bolt, with the indexes and whatever its files cannot hold.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain

import pandas as pd

from muncoda.cypher import writes
from muncoda.cypher.differences import compare
from muncoda.cypher.import_files import ImportFiles
from muncoda.cypher.schema import CLOSE_TO, DOCUMENT, FILE, FROM, SENTENCE, WORD, Kind
from muncoda.cypher.state import State
from muncoda.cypher.write_lock import Writer
from muncoda.data.corpus import File
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex
from muncoda.study import rows
from muncoda.study.changes import Outcome
from muncoda.study.saving import analyzed

# The importer costs a start of Java, and passes over all relationships that grow with the number of their types.
LEAST_TEXT_BYTES = 2_000_000
MOST_LAYERS = 500
_FILES_AT_ONCE = 50


def write_files(files: ImportFiles, multiplex: Multiplex, outcome: Outcome, state: State, scored: bool) -> None:
    """What needs no scores comes first, since they are being computed."""
    all_files, cells = outcome.corpus.files, rows.cells(multiplex, outcome.cells)
    for kind, own in {FILE: rows.files(all_files), DOCUMENT: rows.documents(multiplex)}.items():
        files.add(kind, own.assign(**rows.metadata(cells[kind], {}, state.columns)))
    _add_sentences(files, all_files, rows.sentence_stems(multiplex, all_files))
    bulk = rows.facts(multiplex, scored)
    if scored:
        bulk[WORD] = bulk[WORD].join(rows.word_scores(multiplex).drop(columns="key"))
        bulk[CLOSE_TO] = rows.SCORES[CLOSE_TO](multiplex)
    for kind, own in bulk.items():
        files.add(kind, own)


def _add_sentences(files: ImportFiles, all_files: list[File], stems: dict[str, list[list[str]]]) -> None:
    first = 0
    for start in range(0, len(all_files), _FILES_AT_ONCE):
        group = all_files[start : start + _FILES_AT_ONCE]
        parts = [rows.sentences(file, stems[file.name]) for file in group]
        columns = {name: list(chain.from_iterable(part[name] for part in parts)) for name in SENTENCE.facts}
        numbers = range(first, first := first + len(columns["text"]))
        files.add(
            SENTENCE, pd.DataFrame({n: pd.Series(own, dtype=object) for n, own in columns.items()}).assign(key=numbers)
        )
        files.add(FROM, pd.DataFrame({"start": numbers, "end": [f.name for f in group for _ in f.sentences.text]}))


def late_scores(multiplex: Multiplex) -> dict[Kind, pd.DataFrame]:
    """The rows of the scores that the importer does not get."""
    others = {kind: rows_of(multiplex) for kind, rows_of in rows.SCORES.items() if kind is not CLOSE_TO}
    return {DOCUMENT: rows.document_scores(multiplex)} | others


def finish(
    writer: Writer,
    files: ImportFiles,
    multiplex: Multiplex,
    state: State,
    scores: Callable[[], dict[Kind, pd.DataFrame]] | None,
) -> None:
    """Complete the imported graph."""

    def write_remainder() -> None:
        for statement in files.remainder():
            writer.write(statement)

    with parallel.meanwhile(write_remainder) as remainder:
        for kind, own in scores().items() if scores else ():
            if kind is DOCUMENT:
                writes.update(writer, kind, compare(writer.connection, kind, own, kind.scores).update)
            else:
                writes.create(writer, kind, own)
    remainder.result()
    writer.save(analyzed(state, multiplex) if scores else state)
