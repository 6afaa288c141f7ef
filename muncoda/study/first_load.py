"""A first load through the offline importer. It gives the graph that `saving` would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

import pandas as pd

from muncoda.cypher.import_files import ImportFiles
from muncoda.cypher.schema import DOCUMENT, FILE, FROM, SENTENCE, WORD, Kind
from muncoda.cypher.state import State
from muncoda.cypher.theme_edits import edit_statements
from muncoda.cypher.write_lock import Writer
from muncoda.data.corpus import File
from muncoda.data.theme_edits import ThemeEdit
from muncoda.scores.multiplex import Multiplex
from muncoda.study import rows
from muncoda.study.changes import Outcome

# The importer costs one more start of Java, and its time grows with the number of relationship types.
LEAST_TEXT_BYTES = 2_000_000
MOST_LAYERS = 500
_FILES_AT_ONCE = 50


def graph_rows(
    multiplex: Multiplex, outcome: Outcome, columns: Sequence[str], scored: bool
) -> Iterator[tuple[Kind, pd.DataFrame]]:
    """The whole graph but its Corpus. What needs no scores comes first, since those are being computed."""
    files, cells = outcome.corpus.files, rows.cells(multiplex, outcome.cells)
    yield FILE, rows.files(files).assign(**rows.metadata(cells[FILE], {}, columns))
    yield from _sentences(files, rows.sentence_stems(multiplex, files))
    facts = rows.facts(multiplex, scored)
    documents = rows.documents(multiplex).assign(**rows.metadata(cells[DOCUMENT], {}, columns))
    if scored:
        facts[WORD] = facts[WORD].merge(rows.word_scores(multiplex), on="key")
    yield WORD, facts.pop(WORD)
    yield from ((kind, facts.pop(kind)) for kind in list(facts) if kind.ends == (WORD, WORD))
    yield DOCUMENT, documents.merge(rows.document_scores(multiplex), on="key") if scored else documents
    yield from facts.items()
    if scored:
        yield from ((kind, rows_of(multiplex)) for kind, rows_of in rows.SCORES.items())


def _sentences(files: Sequence[File], stems: dict[str, list[list[str]]]) -> Iterator[tuple[Kind, pd.DataFrame]]:
    """A sentence's key is its number."""
    first = 0
    for start in range(0, len(files), _FILES_AT_ONCE):
        group = files[start : start + _FILES_AT_ONCE]
        parts = [rows.sentences(file, stems[file.name]) for file in group]
        columns = {name: list(chain.from_iterable(part[name] for part in parts)) for name in SENTENCE.facts}
        owners = [file.name for file in group for _ in range(len(file.sentences))]
        numbers = range(first, first + len(owners))
        first += len(owners)
        yield SENTENCE, rows.frame(**columns).assign(key=numbers)
        yield FROM, rows.frame(end=owners).assign(start=numbers)


def finish(writer: Writer, files: ImportFiles, state: State, edits: Sequence[ThemeEdit]) -> None:
    """Complete the imported graph."""
    for statement in files.remainder():
        writer.write(statement)
    writer.write(*(edit_statements(edits) if edits else ()), state.statement())
