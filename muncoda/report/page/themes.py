"""The themes: what every view needs of them, and each one's sentences and word pairs."""

from __future__ import annotations

import numpy as np

from muncoda.answers.shared import emphasis
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import pair_terms_under, quotability
from muncoda.report.page.values import Part, rounded, steps
from muncoda.report.page.wording import plain
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_likeness import theme_profiles, why_not_by_themes
from muncoda.scores.theme_rates import counted_sentences
from muncoda.scores.themes import theme_areas, themes

PAIRS = 20


def themes_summary(multiplex: Multiplex) -> Part:
    """`counts` is documents by themes, and `sizes` has each document's sentences that count."""
    found = themes(multiplex)
    return {
        "names": found.names,
        "terms": found.terms,
        "areas": (theme_areas(multiplex) - 1).tolist(),
        "clarity": rounded(found.clarity, 8),
        "counts": found.counts.astype(int).tolist(),
        "sizes": counted_sentences(multiplex).tolist(),
        "factor": emphasis.FACTOR,
        "notes": [plain(cause)] if (cause := why_not_by_themes(multiplex)) else [],
    }


def profiles_part(multiplex: Multiplex) -> list[list[float]] | None:
    """Documents by themes: how much nearer to the theme a document is than the mean, or 0."""
    return None if why_not_by_themes(multiplex) else rounded(np.maximum(theme_profiles(multiplex)[0], 0), 6)


def theme_part(multiplex: Multiplex, theme: int, quotes: bool) -> Part:
    """Its sentences, the best to quote first; and its word pairs, each with its sentences there by document."""
    text, found = multiplex.text, themes(multiplex)
    sentences = found.sentences_on(theme)
    pairs = []
    for term in pair_terms_under(multiplex, theme, [np.arange(len(multiplex.names))], PAIRS):
        words = terms_of(multiplex).words(term)
        holding = np.intersect1d(sentences, text.sentences_with(*words), assume_unique=True)
        documents, counts = np.unique(text.sentence_document[holding], return_counts=True)
        pairs.append({"words": words, "documents": steps(documents), "counts": counts.tolist()})
    ranked = (
        sentences[np.argsort(-quotability(multiplex, theme, sentences), kind="stable")] if quotes else sentences[:0]
    )
    return {"sentences": ranked.tolist(), "pairs": pairs, "words": [list(map(int, own)) for own in found.words[theme]]}
