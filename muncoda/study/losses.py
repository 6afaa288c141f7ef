"""What a change would cost the analyst: stored text, and annotations that have nowhere to go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from muncoda.cypher import elements, reads
from muncoda.cypher.connection import Connection
from muncoda.cypher.schema import DOCUMENT, FILE, LAYER, WORD
from muncoda.errors import ConflictError, listing
from muncoda.study.changes import Outcome
from muncoda.study.plan import Plan
from muncoda.study.stored import Stored
from muncoda.study.successors import link_keys


def check_losses(connection: Connection, stored: Stored, outcome: Outcome, plan: Plan) -> None:
    """Stop if the plan drops anything but the text that `remove` named."""
    found = [*_text(stored, outcome), *_nodes(connection, stored, plan), *_links(plan)]
    lines = [f"\n- {what}: {listing(names, 12)}" for what, names in found if names]
    if not lines:
        return
    drops_text = any(names for _, names in _text(stored, outcome))
    keeping = " To keep stored files, use `muncoda add` or another `folder=`." if drops_text else ""
    raise ConflictError(
        f"Nothing was changed, because this would drop:{''.join(lines)}\nGive `replace=True` to drop them.{keeping}"
    )


def _text(stored: Stored, outcome: Outcome) -> Iterator[tuple[str, list[str]]]:
    names = {file.name for file in outcome.corpus.files}
    unasked = [name for name in outcome.dropped if name not in outcome.leaving]
    yield "the stored text of", [name for name in unasked if name not in names]
    yield "the stored text, for different text under the same name, of", [name for name in unasked if name in names]


def _nodes(connection: Connection, stored: Stored, plan: Plan) -> Iterator[tuple[str, list[str]]]:
    successors = plan.successors
    kept = {node for own in plan.texts["kept"] for node in own.values()}
    files = [name for name in stored.files if not successors.of_node(FILE, name)]
    lost = (plan.annotated_sentences | elements.annotated_sentences(connection, files)) - kept
    ids = reads.sentence_ids(connection, list(stored.files) if lost else [])
    counts = Counter(name for name, own in ids.items() for node in own if node in lost)
    yield "sentences that carry your additions", [f"{count:,} in {name}" for name, count in counts.items()]

    for kind in (FILE, DOCUMENT, WORD):
        metadata = stored.metadata.get(kind, {})
        keys = plan.differences[WORD].delete["key"] if kind is WORD else metadata
        gone = [key for key in keys if not successors.of_node(kind, key)]
        annotated = elements.annotated_keys(connection, kind, gone, stored.columns)
        annotated |= {key for key in gone if key in metadata and metadata[key].additions()}
        yield f"{kind.name} nodes that carry your additions", sorted(annotated)
    yield "properties added in the graph, which metadata columns would overwrite", plan.overwritten_properties


def _links(plan: Plan) -> Iterator[tuple[str, list[str]]]:
    lost = []
    for kind, difference in plan.differences.items():
        if kind.ends is not None:
            links = link_keys(kind, difference.annotated)
            for link, new in zip(links, plan.successors.of_links(kind, links), strict=True):
                if not new:
                    lost.append(f"({link[0]})-[:{link[2] if kind is LAYER else kind.name}]->({link[1]})")
    yield "relationships that carry your additions", sorted(lost)
