"""The stored graph back to a network."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from contextlib import closing
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from muncoda.cypher import reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import DOCUMENT, layer_type
from muncoda.cypher.state import ANALYZED, State
from muncoda.cypher.theme_edits import read_theme_edits
from muncoda.cypher.upgrading import Nodes, stored_metadata
from muncoda.data.corpus import File, Skipped, Value
from muncoda.data.layers import Layers
from muncoda.data.text import Document, Text, Vocabulary, offsets_of
from muncoda.errors import StateError
from muncoda.loader.layers.cautions import Cautions
from muncoda.runtime import parallel
from muncoda.scores.bootstrap import Support, support_for
from muncoda.scores.documents import Positions, clusters_under, positions_under, similarity_under
from muncoda.scores.layers import LayerScores, layer_scores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import theme_edits
from muncoda.settings import Settings
from muncoda.study.codings import remember_codings
from muncoda.study.matrices import stored_matrix

_TYPES_A_QUERY = 40
_EDITED = (
    "The graph was edited so that it no longer fits its sentences. Run `muncoda load` to build it again from them."
)


def digest(layers: Layers) -> str:
    """What the scores were computed from, to tell when a layer has been edited since."""
    arrays = (layers.offsets, layers.first, layers.second, layers.tf)
    return hashlib.sha256(b"".join(np.asarray(array, "<f8").tobytes() for array in arrays)).hexdigest()


def text_digest(text: Text) -> str:
    """The same for the sentences and their words, from which the themes come."""
    found, between = hashlib.sha256(), ""
    for sentences in filter(None, (file.sentences.text for file in text.files)):
        found.update((between + "\n".join(sentences)).encode(errors="replace"))
        between = "\n"
    for array in (text.tokens, text.offsets, text.document_offsets):
        found.update(np.ascontiguousarray(array, "<i4").data)
    return found.hexdigest()


def is_scored(state: State, multiplex: Multiplex) -> bool:
    """Whether the graph's scores are those of its layers and sentences, which any client may have edited."""
    if state.state != ANALYZED or state.digest != digest(multiplex.layers):
        return False
    return state.scored_text in (None, text_digest(multiplex.text))


def corrections(nodes: Nodes, state: State) -> dict[str, dict[str, Value]]:
    """By document, the values that an analyst has set on its node in the metadata's columns."""
    found = {
        name: {c: v for c, v in sorted(node.additions().items()) if c in state.columns and isinstance(v, Value)}
        for name, node in nodes[DOCUMENT].items()
    }
    return {name: values for name, values in found.items() if values}


def restore(connection: Connection, state: State, with_scores: bool = True) -> Multiplex:
    with parallel.meanwhile(lambda: reads.files(connection, state.columns)) as files:
        words, documents = reads.words(connection), reads.documents(connection)
        names = [document["name"] for document in documents]
        vocabulary = Vocabulary(*([word[column] for word in words] for column in range(3)))
        layers = read_layers(connection, names, vocabulary.stems)
    text = _text(names, vocabulary, files.result(), corrections(stored_metadata(connection, state), state))
    cautions = Cautions(
        [document["warnings"] for document in documents],
        [document.get("duplicate_of") for document in documents],
        list(state.warnings),
        [Skipped(*skipped) for skipped in state.skipped],
    )
    multiplex = Multiplex(Settings.of(state.settings), text, layers, cautions, state.documents)
    remember_codings(multiplex, connection)
    theme_edits.remember(read_theme_edits(connection), multiplex)
    if with_scores and is_scored(state, multiplex):
        _remember_scores(multiplex, connection, state, documents)
    return multiplex


def read_layers(connection: Connection, names: Sequence[str], stems: Sequence[str]) -> Layers:
    """The layers as they stand, with any edits: an edge may have been turned round, doubled or weighted anew."""
    stored_stems, ids = reads.word_ids(connection)
    by_id, by_stem = pd.Index(ids), {stem: word for word, stem in enumerate(stems)}
    numbers = np.array([*(by_stem.get(stem, -1) for stem in stored_stems), -1], np.int32)  # -1 for what is no word
    documents = {layer_type(name): document for document, name in enumerate(names)}
    parts = [[np.empty(0, np.int32)] * 3 + [np.empty(0)] * 2 for _ in names]
    types = list(documents)
    groups = [types[start : start + _TYPES_A_QUERY] for start in range(0, len(types), _TYPES_A_QUERY)]
    with closing(parallel.threads(lambda group: reads.layers(connection, group), groups)) as found:
        for layer, firsts, seconds, *weights in chain.from_iterable(found):
            ends = [numbers[by_id.get_indexer(pd.Index(np.array(end, np.int64)))] for end in (firsts, seconds)]
            parts[documents[layer]] = _edges(layer, np.minimum(*ends), np.maximum(*ends), *map(np.array, weights))
    if not any(len(part[0]) for part in parts):
        raise StateError(_EDITED)
    return Layers(offsets_of([len(part[0]) for part in parts]), *map(np.concatenate, zip(*parts, strict=True)))


def _edges(layer: str, first: np.ndarray, second: np.ndarray, *weights: np.ndarray) -> list[np.ndarray]:
    """The ends, count, tf and tf-idf of the edges that join two words with some weight: sorted, and each pair once."""
    joins_words = (first >= 0) & (first < second)
    count, tf, tfidf = weights
    are_numbers = all(own.dtype.kind in "if" for own in weights)
    if not (are_numbers and np.all((tf[joins_words] >= 0) & (tf[joins_words] <= 1))):
        raise StateError(
            f"An edge of {layer} has a tf outside 0 to 1, or a weight that is no number."
            " Mend it, or run `muncoda load` to build the layers again from the sentences."
        )
    valid = np.flatnonzero(joins_words & (tf > 0))
    edges = valid[np.unique(first[valid].astype(np.int64) << 32 | second[valid], return_index=True)[1]]
    return [first[edges], second[edges], count[edges].astype(np.int32), tf[edges], tfidf[edges]]


def _text(
    names: list[str], vocabulary: Vocabulary, stored: list[reads.StoredFile], corrected: dict[str, dict[str, Value]]
) -> Text:
    members: dict[str | None, list[reads.StoredFile]] = {}
    for own in stored:
        members.setdefault(own.document, []).append(own)
    numbers = {stem: word for word, stem in enumerate(vocabulary.stems)}
    try:
        stems = [stems for name in names for own in members[name] for stems in own.stems]
        tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(stems)), np.int32)
    except KeyError:
        raise StateError(_EDITED) from None
    files: dict[str, list[File]] = {name: [own.file for own in members[name]] for name in names}
    documents = [Document(name, files[name], corrected.get(name)) for name in names]
    return Text(documents, vocabulary, tokens, offsets_of(list(map(len, stems))))


def _remember_scores(
    multiplex: Multiplex, connection: Connection, state: State, documents: list[dict[str, Any]]
) -> None:
    """Hand the stored scores of documents to the multiplex, which then need not compute them."""

    def column(name: str) -> np.ndarray:
        return np.array([document.get(name, np.nan) for document in documents], float)

    measure, clusters = state.settings["measure"], state.settings.get("clusters")
    ls, ls_sum = (stored_matrix(connection, documents, name) for name in ("ls", "ls_sum"))
    layer_scores.remember(LayerScores(ls, ls_sum, column("coverage")), multiplex)
    for name in {"network", measure} - {"ls"}:
        similarity_under.remember(stored_matrix(connection, documents, name), multiplex, name)
    clusters_under.remember(np.nan_to_num(column("cluster")).astype(int), multiplex, measure, clusters)
    positions = Positions(np.column_stack([column("x"), column("y")]), state.stress or 0.0)
    positions_under.remember(positions, multiplex, measure)
    if state.tree_support is not None:
        support = Support(np.array(state.tree_support), column("cluster_support"), column("neighbor_support"))
        support_for.remember(support, multiplex, clusters)
