"""Each document's page: its summary, what sets it apart, and what it leaves out."""

from __future__ import annotations

from muncoda.answers.distinctive import distinctive_pairs
from muncoda.answers.gaps import find_gaps, nearest_peers
from muncoda.answers.shared.absence import absence_notes
from muncoda.answers.summary import summary_sentences
from muncoda.errors import NoAnswerError
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part
from muncoda.runtime.progress import track
from muncoda.scores.multiplex import Multiplex

LISTED, SUMMARY = 10, 3
_QUOTED = 6_000  # rows in each kind of list, over all documents, that get a sentence from the very document


def documents_part(multiplex: Multiplex, citations: Citations) -> list[Part | None]:
    """None for a document that has no pair of words."""
    count = len(multiplex.names)
    return [
        _document(multiplex, citations, document, _QUOTED // count) if len(multiplex.counts.of(document)[0]) else None
        for document in track(range(count), "Describing documents", count)
    ]


def _document(multiplex: Multiplex, citations: Citations, document: int, quoted: int) -> Part:
    summary = summary_sentences(multiplex, [document], SUMMARY) if citations.quotes else []
    return {
        "summary": citations.sentences([sentence for sentence, _ in summary]),
        "distinctive": [
            (citations.term(found.term, [document] if rank < quoted else []), found.uses, found.documents)
            for rank, found in enumerate(distinctive_pairs(multiplex, document, LISTED))
        ],
        **_gaps(multiplex, citations, document, quoted),
    }


def _gaps(multiplex: Multiplex, citations: Citations, document: int, quoted: int) -> Part:
    try:
        peers = nearest_peers(multiplex, document)
    except NoAnswerError as error:
        return {"peers": [], "gaps": [], "notes": [str(error)]}
    return {
        "peers": peers.tolist(),
        "gaps": [
            (citations.term(gap.term, [gap.source] if rank < quoted else []), gap.documents, gap.uses, gap.source)
            for rank, gap in enumerate(find_gaps(multiplex, document, peers, LISTED))
        ],
        "notes": absence_notes(multiplex, document, peers),
    }
