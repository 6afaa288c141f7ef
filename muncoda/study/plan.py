"""Everything that a load would change, worked out before anything is written."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

import pandas as pd

from muncoda.cypher import elements, reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.differences import Difference, compare
from muncoda.cypher.metadata import Cells, NodeMetadata
from muncoda.cypher.schema import (
    COVERS_TOPIC,
    DOCUMENT,
    FILE,
    IN,
    LAYER,
    NODES,
    PROJECTION,
    RELATIONSHIPS,
    THEME,
    USES,
    WORD,
    Kind,
)
from muncoda.data.corpus import File
from muncoda.runtime import parallel
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import named
from muncoda.study import rows
from muncoda.study.changes import Outcome
from muncoda.study.stored import Stored, under_new_names
from muncoda.study.successors import Successors, moved_words, same_sentences

Elements = Mapping[Kind, pd.DataFrame]  # as `elements.stored` gives them


@dataclass
class Plan:
    columns: list[str]  # of the metadata: those that are to be, and those that are to go
    successors: Successors
    stems: dict[str, Iterable[list[str]]]  # by file and sentence
    texts: pd.DataFrame  # the files whose sentences are to be written, as `writes.store_texts` takes them
    restemmed: pd.DataFrame  # stored sentences whose words change: id, position, stems
    annotated_sentences: set[int]  # the ids of those in the files of `texts`
    overwritten_properties: list[str]  # an analyst's, on Files and Documents
    is_scored: bool  # whether `save_scores` follows, which writes only the scores that differ
    differences: dict[Kind, Difference]

    @property
    def size(self) -> int:
        """The nodes and relationships to write or delete. A sentence is one of each."""
        return 2 * int(self.texts["size"].sum()) + len(self.restemmed) + sum(d.size for d in self.differences.values())

    @property
    def changes_facts(self) -> bool:
        return len(self.texts) + len(self.restemmed) > 0 or any(d.facts_differ for d in self.differences.values())

    def compared(self, connection: Connection, known: Elements | None = None) -> Plan:
        """The plan with its differences from the graph as that is now, of which some kinds may be `known`."""
        columns, known = {FILE: self.columns, DOCUMENT: self.columns}, known or {}
        differences = {}
        for kind, wanted in self.successors.wanted.items():
            properties = kind.facts if self.is_scored and kind in (WORD, DOCUMENT) else kind.properties
            differences[kind] = compare(connection, kind, wanted, properties, columns.get(kind, ()), known.get(kind))
        # A file's hash must never be stored ahead of its text, or the file would pass for read.
        differences[FILE].update = differences[FILE].update.drop(self.texts.index, errors="ignore")
        return replace(self, differences=differences)


def read_ahead(connection: Connection, has_corpus: bool) -> Elements:
    """The stored elements that a plan needs whatever the change, so that they can be read while it is worked out."""
    if not has_corpus:  # and then no node with the labels that we need for ourselves
        return {kind: elements.none_stored(kind) for kind in (*NODES, *RELATIONSHIPS) if kind is not THEME}

    def read(kind: Kind) -> pd.DataFrame:
        return elements.stored(connection, kind)

    kinds = (LAYER, WORD, PROJECTION, USES, IN, *rows.SCORES, COVERS_TOPIC)
    with closing(parallel.threads(read, kinds)) as found:
        return dict(zip(kinds, found, strict=True))


def make_plan(
    connection: Connection,
    multiplex: Multiplex,
    stored: Stored,
    outcome: Outcome,
    scored: bool,
    ahead: Elements,
) -> Plan:
    """With `scored`, relationships get their scores at once, which saves `analyze` a second pass over them."""
    files = outcome.corpus.files
    columns = sorted({*stored.columns, *(column for file in files for column in file.metadata)})
    renamed = {FILE: outcome.renamed, DOCUMENT: _renamed_documents(multiplex, stored, outcome.renamed)}
    cells = rows.cells(multiplex, outcome.cells)
    nodes = {kind: under_new_names(stored.metadata[kind], renamed[kind]) for kind in cells}
    wanted = {
        FILE: rows.files(files).assign(**rows.metadata(cells[FILE], nodes[FILE], columns)),
        DOCUMENT: rows.documents(multiplex).assign(**rows.metadata(cells[DOCUMENT], nodes[DOCUMENT], columns)),
        **rows.facts(multiplex, scored),
    }
    wanted |= {kind: pd.DataFrame(columns=elements.keys_of(kind)) for kind in (*rows.SCORES, COVERS_TOPIC)}

    stems = rows.sentence_stems(multiplex.text, files)
    earlier = under_new_names(stored.files, outcome.renamed)
    same = {file.name for file in files if file.name in earlier and earlier[file.name].file.sentences == file.sentences}
    rewritten = [file for file in files if file.name not in same]
    old_names = [earlier[file.name].file.name for file in rewritten if file.name in earlier]
    annotated = elements.annotated_sentences(connection, old_names)
    texts = wanted[FILE][~wanted[FILE]["key"].isin(same)].assign(size=[len(file.sentences) for file in rewritten])
    ids = reads.sentence_ids(connection, old_names if annotated else [])
    kept = [_kept_sentences(earlier.get(file.name), ids, file, annotated) for file in rewritten]
    texts["kept"] = pd.Series(kept, texts.index, dtype=object)
    return Plan(
        columns,
        Successors(wanted, renamed[FILE], renamed[DOCUMENT], _moved_words(ahead[WORD], multiplex, stored)),
        stems,
        texts,
        _restemmed(connection, [(earlier[name], stems[name]) for name in sorted(same)]),
        annotated,
        sorted({name for kind in cells for name in _overwritten(cells[kind], nodes[kind])}),
        scored,
        differences={},
    ).compared(connection, ahead)


def _kept_sentences(
    old: reads.StoredFile | None, ids: Mapping[str, list[int]], new: File, annotated: set[int]
) -> dict[int, int]:
    """By position in the new text, the ids of the annotated sentences that it still has."""
    if old is None or annotated.isdisjoint(nodes := ids.get(old.file.name, [])):
        return {}
    positions = [position for position, node in enumerate(nodes) if node in annotated]
    return {place: nodes[position] for position, place in same_sentences(old.file, new, positions).items()}


def _restemmed(connection: Connection, files: Sequence[tuple[reads.StoredFile, Iterable[list[str]]]]) -> pd.DataFrame:
    """The sentences that get other stems or another position, in stored files whose text stays."""
    changed = [
        (old.file.name, position, new)
        for old, stems in files
        for position, (new, own, place) in enumerate(zip(stems, old.stems, old.positions, strict=True))
        if new != own or position != place
    ]
    ids = reads.sentence_ids(connection, sorted({name for name, _, _ in changed}))
    found = [(ids[name][position], position, new) for name, position, new in changed]
    return pd.DataFrame(found, columns=["id", "position", "stems"])


def _renamed_documents(multiplex: Multiplex, stored: Stored, files: Mapping[str, str]) -> dict[str, str]:
    """Those that are named after their file, before the change and after it."""
    if multiplex.settings.layer_by:
        return {}
    names = set(multiplex.names)
    return {old: new for old, new in files.items() if stored.files[old].document == old and new in names}


def _moved_words(words: pd.DataFrame, multiplex: Multiplex, stored: Stored) -> dict[str, list[str]]:
    if stored.state is None:
        return {}
    before, after = stored.state.settings, multiplex.settings.values()
    has_new_rules = any(before.get(name) != after.get(name) for name in named("words"))
    ours = words[words["ours"]].sort_values("key")
    spellings = {stem: own or [] for stem, own in zip(ours["key"], ours["spellings"], strict=True)}
    return moved_words(spellings, multiplex.lookup, has_new_rules)


def _overwritten(cells: Mapping[str, Cells], nodes: Mapping[str, NodeMetadata]) -> list[str]:
    return [column for name in cells.keys() & nodes.keys() for column in nodes[name].overwritten_by(cells[name])]
