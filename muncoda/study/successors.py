"""What each stored file, document, word and sentence becomes in a change, so that its annotations can follow it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product
from pathlib import PurePosixPath

import pandas as pd

from muncoda.cypher.schema import DOCUMENT, FILE, LAYER, WORD, Kind, layer_type
from muncoda.data.corpus import File
from muncoda.loader.words.lookup import Lookup

LinkKey = tuple[str, ...]  # the two ends' keys, and for a layer its type
_LIKENESS = 0.8  # of the words of two readings of one sentence


@dataclass
class Successors:
    wanted: Mapping[Kind, pd.DataFrame]  # the rows that the graph is to hold
    files: Mapping[str, str]  # renamed, from the old name to the new
    documents: Mapping[str, str]
    words: Mapping[str, list[str]]  # the stems that are no longer one and the same word

    def __post_init__(self) -> None:
        self._keys = {kind: set(rows["key"]) for kind, rows in self.wanted.items() if kind.ends is None}
        self._moved = {FILE: _with_displaced(self.files), DOCUMENT: _with_displaced(self.documents), WORD: self.words}
        self._layers = {
            layer_type(old): list(map(layer_type, new)) for old, new in _with_displaced(self.documents).items()
        }

    def of_node(self, kind: Kind, key: str) -> list[str]:
        if not kind.facts:
            return [key]
        return [new for new in self._moved.get(kind, {}).get(key, [key]) if new in self._keys[kind]]

    def of_links(self, kind: Kind, links: Sequence[LinkKey]) -> list[list[LinkKey]]:
        """A score's relationship needs only its ends. Any other must be among the wanted rows."""
        found = [self._between_successors(kind, link) for link in links]
        if not kind.facts or not links:
            return found
        rows = self.wanted[kind]
        rows = rows[
            rows["start"].isin({own[0] for link, new in zip(links, found, strict=True) for own in (link, *new)})
        ]
        wanted = set(link_keys(kind, rows))
        found = [[link for link in new if link in wanted] for new in found]
        # Where a pair's own words have no edge any more, one that remains under its old stems keeps the annotation.
        return [
            new or ([link] if link in wanted and self._keeps_its_document(kind, link) else [])
            for link, new in zip(links, found, strict=True)
        ]

    def _between_successors(self, kind: Kind, link: LinkKey) -> list[LinkKey]:
        assert kind.ends
        pairs = product(self.of_node(kind.ends[0], link[0]), self.of_node(kind.ends[1], link[1]))
        ends = sorted({(min(pair), max(pair)) for pair in pairs}) if kind.undirected else list(pairs)
        if kind.ends[0] is kind.ends[1]:
            ends = [(start, end) for start, end in ends if start != end]
        if kind is LAYER:
            return [(*pair, layer) for pair in ends for layer in self._layers.get(link[2], [link[2]])]
        return list(ends)

    def _keeps_its_document(self, kind: Kind, link: LinkKey) -> bool:
        assert kind.ends
        if kind is LAYER:
            return link[2] not in self._layers
        return all(end is WORD or key not in self._moved.get(end, {}) for end, key in zip(kind.ends, link, strict=True))


def link_keys(kind: Kind, rows: pd.DataFrame) -> list[LinkKey]:
    columns = ["start", "end", "type"] if kind is LAYER else ["start", "end"]
    return list(zip(*(rows[column] for column in columns), strict=True))


def _with_displaced(renamed: Mapping[str, str]) -> dict[str, list[str]]:
    """A node whose name another one takes has no successor."""
    displaced: dict[str, list[str]] = {new: [] for new in renamed.values()}
    return displaced | {old: [new] for old, new in renamed.items()}


def renamed_files(stored: Iterable[File], files: Iterable[File]) -> dict[str, str]:
    """From old name to new, the files whose bytes now go by another name."""
    old, new = ({(file.name, file.sha256) for file in own} for own in (stored, files))
    arrived = defaultdict(list)
    for name, sha256 in sorted(new - old):
        arrived[sha256].append(name)
    renamed = {}
    for name, sha256 in sorted(old - new):
        if candidates := arrived[sha256]:
            moved = (other for other in candidates if PurePosixPath(other).name == PurePosixPath(name).name)
            renamed[name] = next(moved, candidates[0])
            candidates.remove(renamed[name])
    return renamed


def moved_words(stored: Mapping[str, list[str]], lookup: Lookup, has_new_rules: bool) -> dict[str, list[str]]:
    """For each stored stem, given with its spellings, the new stems that they have, unless that is its own alone.

    Under the same rules, only a stem that has gone can have moved.
    """
    vocabulary = lookup.vocabulary
    spellings = dict(zip(vocabulary.stems, vocabulary.spellings, strict=True))
    old_spellings = {spelling for own in stored.values() for spelling in own}
    stems, in_any_case = defaultdict(list), defaultdict(list)
    for stem, own in spellings.items():
        for spelling in own:
            stems[spelling].append(stem)
            if spelling not in old_spellings:
                in_any_case[spelling.lower()].append(stem)  # "AIDS", which was spelt "aids" under Porter's rules

    def stems_of(spelling: str) -> list[str]:
        found = stems.get(spelling, [])
        if has_new_rules:
            found = found + in_any_case.get(spelling.lower(), [])
            if not found and (word := lookup.find(spelling)) is not None:
                found = [vocabulary.stems[word]]
        return found

    moved = {}
    for stem, own in stored.items():
        if stem in spellings and (not has_new_rules or set(own) == set(spellings[stem])):
            continue
        new = list(dict.fromkeys(found for spelling in own for found in stems_of(spelling)))
        if new and new != [stem]:
            moved[stem] = new
    return moved


def same_sentences(old: File, new: File, positions: Collection[int]) -> dict[int, int]:
    """Where these sentences of a file stand in its new text. If its bytes are the same, a near match will do."""
    places = defaultdict(list)
    for position, text in enumerate(new.sentences.text):
        places[text].append(position)
    found = {}
    for position, text in enumerate(old.sentences.text):
        if places[text]:
            found[position] = places[text].pop(0)
    kept = {position: found[position] for position in positions if position in found}
    if old.sha256 != new.sha256:
        return kept
    free = {place: text.split() for text, own in places.items() for place in own}
    for position in sorted(set(positions) - kept.keys()):
        matcher = SequenceMatcher(b=old.sentences.text[position].split(), autojunk=False)
        likeness = {place: _likeness(matcher, words) for place, words in free.items()}
        if likeness and max(likeness.values()) >= _LIKENESS:
            kept[position] = max(likeness, key=likeness.__getitem__)
            del free[kept[position]]
    return kept


def _likeness(matcher: SequenceMatcher[str], words: list[str]) -> float:
    matcher.set_seq1(words)
    return matcher.ratio() if matcher.quick_ratio() >= _LIKENESS else 0.0
