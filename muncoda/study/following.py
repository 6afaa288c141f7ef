"""The statements that rename nodes, and put annotations on the successors of what carried them.

They are one transaction, ahead of the change's other writes, so that a kill can neither lose nor double an annotation.
The elements that they make have only enough of their facts to be recognised. The writes that follow add the rest.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from muncoda.cypher import moving
from muncoda.cypher.connection import Connection, Statement
from muncoda.cypher.differences import Difference
from muncoda.cypher.schema import DOCUMENT, FILE, LAYER, OWN, WORD, Kind
from muncoda.errors import listing
from muncoda.runtime.progress import log
from muncoda.study.successors import LinkKey, Successors, link_keys

_Properties = dict[str, Any]


def moves(connection: Connection, successors: Successors, differences: Mapping[Kind, Difference]) -> list[Statement]:
    if not (successors.files or successors.words):
        return []
    stems = sorted({*successors.words, *(new for own in successors.words.values() for new in own)})
    words, their_links = moving.word_additions(connection, stems)
    clashes: list[str] = []
    old_ids, our_links = _our_links(connection, successors, differences, clashes)
    moved_links = [link for link in their_links if link.start[1] in successors.words or link.end[1] in successors.words]
    moved_words = [word for stem, word in words.items() if stem in successors.words]
    if not (successors.files or old_ids or moved_words):
        return []

    ends = {
        link[side]
        for kind, links in our_links.items()
        for side, end in enumerate(kind.ends or ())
        if end is WORD
        for link in links
    }
    new_words = _words(successors, words, ends, clashes)
    if clashes:
        log.warning("Words were joined whose annotations differ. The other values are kept as %s.", listing(clashes))
    return [
        moving.delete_links([*old_ids, *(link.id for link in moved_links)]),
        *moving.rename(FILE, successors.files),
        *moving.rename(DOCUMENT, successors.documents),
        moving.strip_words(moved_words),
        moving.merge_words(new_words),
        *(moving.create_our_links(kind, list(links.values())) for kind, links in our_links.items()),
        moving.create_links(list(_their_links(successors, moved_links, their_links))),
    ]


def _words(
    successors: Successors, annotated: Mapping[str, moving.WordAdditions], ends: set[str], clashes: list[str]
) -> list[tuple[str, list[str], _Properties]]:
    """Each annotated word's successors with its labels and properties, and the bare ends of annotated edges."""
    sources: dict[str, list[str]] = {stem: [] for stem in sorted(ends)}
    for old in sorted(annotated):
        for new in successors.words.get(old, [old]):
            sources.setdefault(new, []).append(old)
    facts = successors.wanted[WORD].set_index("key").loc[list(sources), list(WORD.facts)].to_dict("index")
    return [
        (
            new,
            sorted({label for old in olds for label in annotated[old].labels}),
            _joined(
                new, [(old, annotated[old].properties) for old in sorted(olds, key=lambda old: old != new)], clashes
            )
            | {str(name): value for name, value in facts[new].items()},
        )
        for new, olds in sources.items()
    ]


def _our_links(
    connection: Connection, successors: Successors, differences: Mapping[Kind, Difference], clashes: list[str]
) -> tuple[list[int], dict[Kind, dict[LinkKey, tuple[str, str, str, _Properties]]]]:
    """The ids of our annotated relationships that go, and by kind the rows of those that take their place."""
    old_ids: list[int] = []
    rows: dict[Kind, dict[LinkKey, tuple[str, str, str, _Properties]]] = defaultdict(dict)
    for kind, difference in differences.items():
        if kind.ends is None:
            continue
        keys, ids = link_keys(kind, difference.annotated), difference.annotated["id"].tolist()
        sources = defaultdict(list)
        changed = set()
        for old, link_id, new_keys in zip(keys, ids, successors.of_links(kind, keys), strict=True):
            for new in new_keys:
                sources[new].append((old, link_id))
            if new_keys != [old]:
                changed |= {old, *new_keys}
        going = [link_id for old, link_id in zip(keys, ids, strict=True) if old in changed]
        stored = moving.link_properties(connection, going)
        old_ids += going
        for new in sorted(changed & sources.keys()):
            olds = sorted(sources[new], key=lambda source: (source[0] != new, source))
            ours = {OWN, *kind.properties}
            added = [("_".join(old[:2]), {k: v for k, v in stored[i].items() if k not in ours}) for old, i in olds]
            properties = stored[olds[0][1]] | _joined(" + ".join(new[:2]), added, clashes)
            rows[kind][new] = (new[0], new[1], new[2] if kind is LAYER else kind.name, properties)
    return old_ids, rows


def _their_links(
    successors: Successors, moved: Sequence[moving.Link], nearby: Sequence[moving.Link]
) -> Iterator[moving.Link]:
    """An analyst's relationships between the successors of their ends. Where words join, two equal ones become one."""

    def ends(node: int, stem: str | None) -> list[tuple[int, str | None]]:
        if stem is None or stem not in successors.words:
            return [(node, stem)]
        return [(-1, new) for new in successors.words[stem]]

    def identity(link: moving.Link) -> str:
        nodes = [stem or node for node, stem in (link.start, link.end)]
        return repr([link.type, nodes, sorted(link.properties.items())])

    moved_ids = {link.id for link in moved}
    origins = {identity(link): identity(link) for link in nearby if link.id not in moved_ids}
    for link in moved:
        for start, end in product(ends(*link.start), ends(*link.end)):
            new = link._replace(start=start, end=end)
            if origins.setdefault(identity(new), identity(link)) == identity(link):
                yield new


def _joined(name: str, sources: Sequence[tuple[str, _Properties]], clashes: list[str]) -> _Properties:
    """Where two sources disagree, the second value is kept under a name like note_labour, and listed in `clashes`."""
    joined: _Properties = {}
    for source, properties in sources:
        for key, value in properties.items():
            free = key
            while joined.setdefault(free, value) is not value and joined[free] != value:
                free += f"_{source}"
            if free != key:
                clashes.append(f"{free} on {name}")
    return joined
