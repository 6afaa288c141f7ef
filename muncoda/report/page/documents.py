"""Each document's page: its summary, its own pairs, and what it leaves out."""

from __future__ import annotations

import numpy as np

from muncoda.answers.distinctive import distinctive_pairs
from muncoda.answers.gaps import nearest_peers
from muncoda.answers.shared.absence import absence_notes
from muncoda.answers.shared.missing import missing_themes
from muncoda.answers.shared.reasons import reasons
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.summary import summary_sentences
from muncoda.errors import NoAnswerError
from muncoda.report.page.measures import nearest_documents
from muncoda.report.page.values import Part
from muncoda.report.page.wording import plain
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import themes

LISTED, SUMMARY, NEIGHBORS = 10, 3, 5
FEW = 20  # documents; of so few, every two get the words that they share


def document_part(multiplex: Multiplex, document: int, quotes: bool) -> Part | None:
    """None for a document that has no pair of words."""
    if not len(multiplex.counts.of(document)[0]):
        return None
    terms = terms_of(multiplex)
    summary = summary_sentences(multiplex, [document], SUMMARY) if quotes else []
    return {
        "summary": [int(sentence) for sentence, _ in summary],
        "distinctive": [
            (terms.words(found.term), found.uses, found.documents)
            for found in distinctive_pairs(multiplex, document, LISTED)
        ],
        "sharedWords": _shared_words(multiplex, document),
        "gaps": _gaps(multiplex, document),
    }


def _shared_words(multiplex: Multiplex, document: int) -> dict[int, list[tuple[int, ...]]]:
    """The words and phrases that make it like each other document; among many, like its nearest that share no theme."""
    if len(multiplex.names) <= FEW:
        others = [other for other in range(len(multiplex.names)) if other != document]
    else:
        counts = themes(multiplex).counts
        near = nearest_documents(multiplex, document, NEIGHBORS).tolist()
        others = [other for other in near if not np.minimum(counts[document], counts[other]).any()]
    found = reasons(multiplex, document, others) if others else []
    return {other: list(map(terms_of(multiplex).words, own)) for other, own in zip(others, found, strict=True)}


def _gaps(multiplex: Multiplex, document: int) -> Part:
    """The rows of `Network.gaps`, with the sentences' numbers."""
    try:
        peers = nearest_peers(multiplex, document)
    except NoAnswerError as error:
        return {"peers": [], "rows": [], "notes": [plain(str(error))]}
    missing, notes = missing_themes(multiplex, document, peers, LISTED)
    rows = [
        {
            "theme": int(gap.number),
            "documents": int(gap.documents),
            "corpusShare": gap.corpus_share,
            "example": int(gap.example),
            "nearest": None if gap.nearest is None else int(gap.nearest),
            "doubt": gap.doubt and plain(gap.doubt),
        }
        for gap in missing
    ]
    notes = [*notes, *absence_notes(multiplex, document, peers)]
    return {"peers": peers.tolist(), "rows": rows, "notes": list(map(plain, notes))}
