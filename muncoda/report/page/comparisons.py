"""Two documents side by side: all pairs of a small corpus, and each document's nearest in a large one."""

from __future__ import annotations

from collections import defaultdict
from itertools import combinations

import numpy as np

from muncoda.answers.compare import shared_passages
from muncoda.answers.shared.absence import absence_notes
from muncoda.answers.shared.areas import area_name
from muncoda.answers.shared.reasons import reasons
from muncoda.answers.shared.shared_words import area_sentences, peculiar_terms, shared_areas
from muncoda.report.page.measures import nearest_documents
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part, rounded
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex

NEIGHBORS = 5
THEMES, PECULIAR = 5, 6
# Themes cost five times as much as all the rest of a comparison, so fewer pairs get them.
ALL_PAIRS, ALL_THEMES = 100, 40  # documents
THEME_NEIGHBORS = 2
_QUOTED_THEMES = 3


def comparisons_part(multiplex: Multiplex, citations: Citations) -> Part:
    """`pairs` has the key "a b" for the documents a < b."""
    usable = np.flatnonzero(np.diff(multiplex.counts.matrix.indptr)).tolist()
    near = {document: nearest_documents(multiplex, document, NEIGHBORS).tolist() for document in usable}

    def chosen(most: int, count: int) -> set[tuple[int, int]]:
        if len(usable) <= most:
            return set(combinations(usable, 2))
        return {(min(a, b), max(a, b)) for a, others in near.items() for b in others[:count] if b in near}

    themed, partners = chosen(ALL_THEMES, THEME_NEIGHBORS), defaultdict(list)
    for first, second in sorted(chosen(ALL_PAIRS, NEIGHBORS)):
        partners[first].append(second)
    pairs = {}
    for first, others in track(partners.items(), "Comparing documents", len(partners)):
        for second, why in zip(others, reasons(multiplex, first, others), strict=True):
            pairs[f"{first} {second}"] = own = _comparison(multiplex, citations, first, second, why)
            if (first, second) in themed:
                own |= _themes(multiplex, citations, first, second, _QUOTED_THEMES if len(usable) <= ALL_PAIRS else 0)
    return {"pairs": pairs, "neighbors": NEIGHBORS, "themeNeighbors": THEME_NEIGHBORS}


def _comparison(multiplex: Multiplex, citations: Citations, first: int, second: int, why: list[int]) -> Part:
    sides = (first, second), (second, first)
    return {
        "reasons": [citations.term(term, sides[0] if term == why[0] else ()) for term in why],
        "peculiar": [
            [(citations.term(term), uses) for term, uses in peculiar_terms(multiplex, document, other, PECULIAR)]
            for document, other in sides
        ],
        "notes": [absence_notes(multiplex, other, [document]) for document, other in sides],
        "passages": shared_passages(multiplex, first, second).shape[1],
    }


def _themes(multiplex: Multiplex, citations: Citations, first: int, second: int, quoted: int) -> Part:
    themes, rest = shared_areas(multiplex, first, second, THEMES)
    shares = np.array([*(theme.share for theme in themes), rest])
    return {
        "likeness": rounded(shares.sum()),
        "shares": rounded(shares / (shares.sum() or 1)),
        "themes": [
            {
                "area": theme.area,
                "name": area_name(multiplex, theme.area),
                "terms": [citations.term(term) for term in theme.terms],
                "quotes": citations.sentences(area_sentences(multiplex, first, second, theme) if rank < quoted else []),
            }
            for rank, theme in enumerate(themes)
        ],
    }
