"""The analyst's own names for themes, and the themes that were merged."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from muncoda.data.text import offsets_of
from muncoda.data.themes import Themes


class ThemeEdit(NamedTuple):
    """The themes that are named after one of these terms are one theme with this name.

    An edit holds terms, since the themes are found anew when the documents change, and may then have other names.
    """

    name: str
    terms: tuple[str, ...]


class Joined(NamedTuple):
    """A theme as it is shown."""

    name: str
    members: list[int]  # among the themes as they were found


def join(found: Themes, edits: Sequence[ThemeEdit]) -> list[Joined]:
    """In the order of each one's clearest member. A found theme with the very name of an edit joins that edit."""
    by_term = {term.casefold(): edit.name for edit in edits for term in edit.terms}
    by_name = {edit.name.casefold(): edit.name for edit in edits}
    members: dict[str, list[int]] = {}
    for theme, (name, terms) in enumerate(zip(found.names, found.terms, strict=True)):
        shown = by_term.get(terms[0].casefold()) or by_name.get(name.casefold(), name)
        members.setdefault(shown, []).append(theme)
    return [Joined(name, own) for name, own in members.items()]


def membership(joined: Sequence[Joined]) -> sparse.csc_array:
    """The found themes by the shown ones: 1 where one is part of the other."""
    members = np.array([theme for own in joined for theme in own.members], np.int32)
    offsets = offsets_of([len(own.members) for own in joined]).astype(np.int32)
    return sparse.csc_array((np.ones(len(members), np.int32), members, offsets), shape=(len(members), len(joined)))


def edited(found: Themes, joined: Sequence[Joined], sentence_document: np.ndarray) -> Themes:
    """A sentence that is on two members counts once."""
    sentences = sparse.csc_array((found.sentences @ membership(joined)) > 0, dtype=found.sentences.dtype)
    sentences.sort_indices()
    counts = np.zeros((len(found.counts), len(joined)), found.counts.dtype)
    entries = sentences.tocoo()
    np.add.at(counts, (sentence_document[entries.row], entries.col), 1)
    return Themes(
        names=[own.name for own in joined],
        terms=[[term for theme in own.members for term in found.terms[theme]] for own in joined],
        words=[[words for theme in own.members for words in found.words[theme]] for own in joined],
        sentences=sentences,
        counts=counts,
        centres=np.array([_centre(found, own.members) for own in joined], found.centres.dtype),
        clarity=found.clarity[[own.members[0] for own in joined]],
    )


def _centre(found: Themes, members: list[int]) -> np.ndarray:
    if len(members) == 1:
        return found.centres[members[0]]
    centre = found.counts[:, members].sum(axis=0) @ found.centres[members]
    return centre / np.linalg.norm(centre)
