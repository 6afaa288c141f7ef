"""Everything that a load would change, worked out before anything is written, and what that would cost the analyst."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from muncoda.cypher import elements
from muncoda.cypher.connection import Connection
from muncoda.cypher.differences import Difference, compare
from muncoda.cypher.reads import StoredFile
from muncoda.cypher.schema import (
    CLOSE_TO,
    DOCUMENT,
    FILE,
    IN,
    LAYER,
    PROJECTION,
    SIMILAR_TO,
    USES,
    WORD,
    Kind,
    layer_type,
)
from muncoda.data.corpus import File
from muncoda.errors import ConflictError, listing
from muncoda.scores.multiplex import Multiplex
from muncoda.study import rows


@dataclass
class Plan:
    texts: pd.DataFrame  # the files whose sentences are to be written, with their `size`
    overwritten: list[str]  # those of them that had other text
    stems: pd.DataFrame  # for stored sentences whose words change: id, position, stems
    differences: dict[Kind, Difference]

    @property
    def size(self) -> int:
        """The nodes and relationships to write or delete. A sentence is one of each."""
        return 2 * int(self.texts["size"].sum()) + len(self.stems) + sum(d.size for d in self.differences.values())

    @property
    def changes_facts(self) -> bool:
        return len(self.texts) + len(self.stems) > 0 or any(d.facts_differ for d in self.differences.values())


def make_plan(
    connection: Connection,
    multiplex: Multiplex,
    files: Sequence[File],
    stems: Mapping[str, list[list[str]]],
    stored: Mapping[str, StoredFile],
    columns: Sequence[str],
    scored: bool,
) -> Plan:
    """With `scored`, relationships get their scores at once, which saves `analyze` a second pass over them."""
    file_rows = rows.files(files, columns)
    no_links = pd.DataFrame(columns=["start", "end"])
    wanted = {
        FILE: file_rows,
        DOCUMENT: rows.documents(multiplex, columns),
        WORD: rows.words(multiplex),
        IN: rows.memberships(multiplex),
        LAYER: rows.layers(multiplex, scored),
        PROJECTION: rows.projection(multiplex, scored),
        USES: rows.uses(multiplex, scored),
        CLOSE_TO: no_links,
        SIMILAR_TO: no_links,
    }
    differences = {
        kind: compare(connection, kind, own, kind.properties, columns if kind.key == "name" else ())
        for kind, own in wanted.items()
    }

    same = pd.Series([file.name in stored and stored[file.name].file.sentences == file.sentences for file in files])
    # A file's hash must never be stored ahead of its text, or the file would pass for read.
    own = differences[FILE]
    own.update = own.update[same[own.update.index].to_numpy()]
    texts = file_rows.assign(size=[len(file.sentences) for file in files])[~same]
    restemmed = [
        (old.ids[position], position, new)
        for old in (stored[name] for name in file_rows["key"][same])
        for position, new in enumerate(stems[old.file.name])
        if new != old.stems[position] or position != old.positions[position]
    ]
    overwritten = [name for name in texts["key"] if name in stored]
    return Plan(texts, overwritten, pd.DataFrame(restemmed, columns=["id", "position", "stems"]), differences)


def check_losses(
    connection: Connection, plan: Plan, named: Collection[str], columns: Sequence[str], new_columns: Sequence[str]
) -> None:
    """Stop if the plan drops stored text or an analyst's additions. What `remove` named may go, with its own."""
    losses = [f"\n- {what}: {listing(names, 12)}" for what, names in _losses(connection, plan, named, columns) if names]
    if taken := elements.properties_in_use(connection, new_columns):
        losses.append(f"\n- properties added in the graph, which metadata columns would overwrite: {listing(taken)}")
    if losses:
        raise ConflictError(
            f"Nothing was changed, because this would drop:{''.join(losses)}\n"
            "Give `replace=True` to drop them. To keep stored files, use `muncoda add` or another `folder=`."
        )


def _losses(
    connection: Connection, plan: Plan, named: Collection[str], columns: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    gone = {kind: difference.delete for kind, difference in plan.differences.items()}
    yield "the stored text of", sorted(set(gone[FILE]["key"]).difference(named))
    yield "the stored text, for different text under the same name, of", plan.overwritten
    annotated = elements.annotated_sentences(connection, plan.overwritten)
    yield "sentences that carry your additions", [f"{count:,} in {name}" for name, count in sorted(annotated.items())]

    # A document whose files were all named was named too.
    emptied = gone[IN].assign(named=gone[IN]["start"].isin(named)).groupby("end")["named"].all()
    allowed = set(gone[DOCUMENT]["key"]) & {*named, *emptied.index[emptied.astype(bool)]}
    for kind in (DOCUMENT, WORD):
        nodes = gone[kind][~gone[kind]["key"].isin(allowed if kind is DOCUMENT else ())]
        ids = elements.annotated_nodes(connection, kind, nodes["id"].tolist(), columns)
        yield f"{kind.name} nodes that carry your additions", sorted(nodes["key"][nodes["id"].isin(ids)])

    exempt = {FILE: set(named), DOCUMENT: allowed, WORD: set()}
    for kind, links in gone.items():
        if kind.ends is None:
            continue
        links = links[links["added"]]
        if not kind.facts:  # a score's relationship stays, without the score, as long as its ends do
            links = links[links["start"].isin(gone[kind.ends[0]]["key"]) | links["end"].isin(gone[kind.ends[1]]["key"])]
        links = links[~links["start"].isin(exempt[kind.ends[0]]) & ~links["end"].isin(exempt[kind.ends[1]])]
        if kind is LAYER:
            links = links[~links["type"].isin(list(map(layer_type, allowed)))]
        names = [
            f"({link['start']})-[:{link.get('type', kind.name)}]->({link['end']})" for link in links.to_dict("records")
        ]
        yield "relationships that carry your additions", sorted(names)
