"""What the graph should hold: for each kind of node and relationship, a row per element.

A row has the element's keys (`key`, or `start`, `end` and `type`) and its properties.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher import schema
from muncoda.cypher.metadata import Cells, NodeMetadata, cells_of, encoded
from muncoda.cypher.schema import Kind
from muncoda.cypher.writes import METADATA
from muncoda.data.columns import FILE_FACTS
from muncoda.data.corpus import File, Sentences
from muncoda.data.text import Text, named, rows_of
from muncoda.report.exports.graphs import document_links
from muncoda.runtime import parallel
from muncoda.scores import properties
from muncoda.scores.dates import document_dates
from muncoda.scores.documents import measure_name, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.reuse import pair_kinds, stored_shares
from muncoda.scores.words import closest_words
from muncoda.study.theme_rows import theme_links, theme_nodes


def facts(multiplex: Multiplex, scored: bool) -> dict[Kind, pd.DataFrame]:
    """What `load` writes, besides files and documents. With `scored`, relationships have their scores too."""
    return {
        schema.WORD: words(multiplex),
        schema.IN: memberships(multiplex),
        schema.LAYER: layers(multiplex, scored),
        schema.PROJECTION: projection(multiplex, scored),
        schema.USES: uses(multiplex, scored),
    }


def cells(multiplex: Multiplex, of_files: Mapping[str, Cells]) -> dict[Kind, Mapping[str, Cells]]:
    """The metadata of Files and of Documents, by name."""
    of_documents = dict(zip(multiplex.names, map(cells_of, multiplex.metadata), strict=True))
    return {schema.FILE: of_files, schema.DOCUMENT: of_documents}


def files(all_files: Sequence[File]) -> pd.DataFrame:
    own = {name: [getattr(file, name) for file in all_files] for name in FILE_FACTS}
    own[schema.READING] = [file.reading or None for file in all_files]
    own[schema.FOLDER] = [file.folder or None for file in all_files]
    return frame(key=[file.name for file in all_files], **own)


def metadata(
    cells: Mapping[str, Cells], stored: Mapping[str, NodeMetadata], columns: Sequence[str]
) -> dict[str, pd.Series]:
    """Two more columns for the rows of files or documents. None removes a property that a node had."""
    values = [stored.get(name, NodeMetadata()).values_with(own) for name, own in cells.items()]
    return {
        METADATA: pd.Series([{column: row.get(column) for column in columns} for row in values], dtype=object),
        schema.CELLS: pd.Series(list(map(encoded, cells.values())), dtype=object),
    }


@dataclass(frozen=True)
class _Stems:
    """The stems of each sentence in a run. They are spelt out only while they are used, since they are large."""

    text: Text
    start: int
    stop: int

    def __iter__(self) -> Iterator[list[str]]:
        offsets = self.text.offsets[self.start : self.stop + 1]
        stems = list(map(self.text.vocabulary.stems.__getitem__, self.text.tokens[offsets[0] : offsets[-1]].tolist()))
        return (stems[start:stop] for start, stop in pairwise((offsets - offsets[0]).tolist()))


def sentence_stems(text: Text, all_files: Sequence[File]) -> dict[str, Iterable[list[str]]]:
    """By file, each sentence's stems. A file that `where=` leaves out has none."""
    runs = zip(text.files, pairwise(text.file_offsets), strict=True)
    within = {file.name: _Stems(text, *run) for file, run in runs}
    return {file.name: within.get(file.name) or [[]] * len(file.sentences) for file in all_files}


def sentences(file: File, stems: Iterable[list[str]]) -> dict[str, list[Any]]:
    """The properties of a file's sentences, in columns."""
    own = {field.name: getattr(file.sentences, field.name) for field in fields(Sentences)}
    return own | {"position": list(range(len(file.sentences))), "stems": list(stems)}


def documents(multiplex: Multiplex) -> pd.DataFrame:
    own = properties.document_facts(multiplex)
    layers = list(map(schema.layer_type, multiplex.names))
    return frame(key=own.pop("name"), layer=layers, **own)


def words(multiplex: Multiplex) -> pd.DataFrame:
    own = properties.word_facts(multiplex)
    return frame(key=own.pop("stem"), **own)


def memberships(multiplex: Multiplex) -> pd.DataFrame:
    text = multiplex.text
    document = text.sentence_document[np.minimum(text.file_offsets[:-1], len(text.sentences) - 1)]
    offset = text.file_offsets[:-1] - text.document_offsets[document]
    return frame(start=[file.name for file in text.files], end=named(multiplex.names, document), offset=offset)


def layers(multiplex: Multiplex, scored: bool) -> pd.DataFrame:
    edges, stems = multiplex.layers, multiplex.text.vocabulary.stems
    rows = frame(
        start=named(stems, edges.first),
        end=named(stems, edges.second),
        type=named(list(map(schema.layer_type, multiplex.names)), edges.document),
        document=named(multiplex.names, edges.document),
        count=edges.count,
        tf=edges.tf,
        tfidf=edges.tfidf,
    )
    if scored and multiplex.settings.edge_betweenness:
        from muncoda.analytics.centrality import edge_betweenness

        rows["betweenness"] = np.concatenate(list(parallel.spread(edge_betweenness, edges.each)))
    return rows


def projection(multiplex: Multiplex, scored: bool) -> pd.DataFrame:
    mean, maximum, holders = multiplex.projection
    stems = multiplex.text.vocabulary.stems
    ends = {"start": named(stems, mean.first), "end": named(stems, mean.second)}
    rows = frame(**ends, mean=mean.weight, max=maximum.weight, documents=holders)
    if scored and multiplex.settings.edge_betweenness:
        from muncoda.analytics.centrality import edge_betweenness

        rows["betweenness"] = edge_betweenness(maximum)
    return rows


def uses(multiplex: Multiplex, scored: bool) -> pd.DataFrame:
    """`sentences` numbers a document's sentences through its files: IN.offset + Sentence.position."""
    text, counts = multiplex.text, multiplex.text.word_counts
    by_word = text.postings.indices
    by_document = by_word[np.argsort(text.sentence_document[by_word].astype(np.uint16), kind="stable")]
    by_document -= text.document_offsets[text.sentence_document[by_document]]
    shared = np.arange(by_document.max(initial=0) + 1).astype(object)  # one int for each number, not one for each use
    numbers, sizes = shared[by_document], text.sentence_counts.data
    rows = frame(
        start=named(multiplex.names, rows_of(counts.indptr)),
        end=named(text.vocabulary.stems, counts.indices),
        count=counts.data,
        sentences=[numbers[start:stop].tolist() for start, stop in pairwise([0, *np.cumsum(sizes).tolist()])],
    )
    return rows.assign(**properties.use_scores(multiplex)) if scored else rows


def word_scores(multiplex: Multiplex) -> pd.DataFrame:
    return frame(key=multiplex.text.vocabulary.stems, **properties.word_scores(multiplex))


def document_scores(multiplex: Multiplex) -> pd.DataFrame:
    scores = properties.document_scores(multiplex)
    if len(multiplex.names) > schema.FULL_MATRIX:
        for name, matrix in _matrices(multiplex).items():
            if name != "similarity" or measure_name(multiplex) not in ("network", "ls"):
                scores[f"{name}_row"] = [row[document + 1 :].tolist() for document, row in enumerate(matrix)]
    return frame(key=multiplex.names, **scores)


def close_words(multiplex: Multiplex) -> pd.DataFrame:
    """One way round only: from a word to each of its closest."""
    layer = multiplex.projection.maximum
    positions, similarity = closest_words(multiplex, schema.CLOSEST_WORDS)
    word, rank = np.nonzero(positions >= 0)
    stems = named(multiplex.text.vocabulary.stems, layer.words)
    return frame(start=stems[word], end=stems[positions[word, rank]], similarity=similarity[word, rank])


def similar_documents(multiplex: Multiplex) -> pd.DataFrame:
    matrices = _matrices(multiplex)
    first, second = document_links(matrices["similarity"])
    scores = {name: matrix[first, second] for name, matrix in matrices.items()}
    shared = multiplex.passages.overlap().toarray()[first, second]
    return frame(
        start=named(multiplex.names, first), end=named(multiplex.names, second), **scores, shared_sentences=shared
    )


def shared_text(multiplex: Multiplex) -> pd.DataFrame:
    shares, dates, names = stored_shares(multiplex), document_dates(multiplex), multiplex.names
    scores = shares._asdict()
    first, second = scores.pop("document1"), scores.pop("document2")
    earlier = [dates.earliest(pair) for pair in np.column_stack([first, second]).tolist()]
    scores["earlier"] = [None if own is None else names[own] for own in earlier]
    scores["kind"] = pair_kinds(multiplex, shares).tolist()
    return frame(start=named(names, first), end=named(names, second), **scores)


# The kinds that are all `analyze`'s, nodes before the relationships that end in them. `load` deletes them.
SCORES: dict[Kind, Callable[[Multiplex], pd.DataFrame]] = {
    schema.THEME: theme_nodes,
    schema.COVERS_THEME: theme_links,
    schema.CLOSE_TO: close_words,
    schema.SIMILAR_TO: similar_documents,
    schema.SHARES_TEXT: shared_text,
}


def _matrices(multiplex: Multiplex) -> dict[str, np.ndarray]:
    ls, ls_sum, _ = layer_scores(multiplex)
    return {
        "similarity": similarity_matrix(multiplex),
        "network": similarity_matrix(multiplex, "network"),
        "ls": ls,
        "ls_sum": ls_sum,
    }


def frame(**columns: Any) -> pd.DataFrame:
    """Lists stay Python's own values, which is how they are sent."""
    series = {name: pd.Series(values, dtype=getattr(values, "dtype", object)) for name, values in columns.items()}
    return pd.DataFrame(series, copy=False)
