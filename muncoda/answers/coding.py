"""Documents by a codebook's topics, with the sentences behind each cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.quotes import CITATION, cited, fitness
from muncoda.data.codebook import Codebook, topic_key
from muncoda.data.names import Conditions
from muncoda.errors import NotFoundError, listing
from muncoda.loader.reading.topics import read_codebook
from muncoda.loader.reading.verdicts import read_verdicts
from muncoda.scores.coding import ACCEPTED, NONE, STATED, Coding, Finding, coding
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.verdicts import id_of

_SHORT = 20  # kept words: a document with fewer has hardly said anything


class Coded(NamedTuple):
    """A coding, and the part of it that was asked for."""

    coding: Coding
    documents: list[int]
    topics: list[int]
    notes: list[str]


def coded(
    multiplex: Multiplex,
    topics: Any,
    among: Conditions = None,
    document: str | None = None,
    topic: str | None = None,
    verdicts: Any = None,
) -> Coded:
    codebook, given = read_codebook(topics), [] if verdicts is None else read_verdicts(verdicts)
    documents = np.flatnonzero(documents_among(multiplex, among)).tolist()
    if document is not None:
        documents = [number for number in [multiplex.document(document)] if number in documents]
    names = [own.name for own in codebook]
    columns = list(range(len(names))) if topic is None else [names.index(topic_named(topic, names))]
    found = coding(multiplex, codebook, given)
    notes = [
        *found.notes,
        *_document_notes(multiplex, documents),
        *_stray_notes(codebook, [own.topic for own in given]),
    ]
    return Coded(found, documents, columns, notes)


def topic_named(typed: str, names: Sequence[str]) -> str:
    """A topic by its name in any case, or by the first words of it: "sdg 6"."""
    wanted = topic_key(typed)
    fitting = [name for name in names if topic_key(name) == wanted]
    fitting = fitting or [name for name in names if topic_key(name).startswith((f"{wanted} ", f"{wanted}:"))]
    if len(fitting) != 1:
        raise NotFoundError.among("topic", typed, names)
    return fitting[0]


def cells_table(multiplex: Multiplex, asked: Coded) -> pd.DataFrame:
    found, statuses = asked.coding, asked.coding.status
    rows: list[Row] = []
    for document, column, findings in _cells(multiplex, asked):
        counted = [finding for finding in findings if finding.status != NONE]
        forms = Counter(form for finding in counted for form in finding.forms)
        row = {
            "document": multiplex.names[document],
            "topic": found.codebook[column].name,
            "status": statuses[document, column],
            "score": found.scores[document, column],
            "sentences": len(counted),
            "forms": _listed(form for form, _ in forms.most_common()),
        }
        rows.append(row | (_cited(multiplex, counted[0]) if counted else {}))
    return frame(rows, f"document topic status score sentences forms verdict sentence_id {CITATION}", asked.notes)


def sentences_table(multiplex: Multiplex, asked: Coded) -> pd.DataFrame:
    rows = [
        {
            "document": multiplex.names[document],
            "topic": asked.coding.codebook[column].name,
            "status": finding.status,
            "score": round(finding.fit, 3),
            "forms": _listed(finding.forms),
            **_cited(multiplex, finding),
        }
        for document, column, findings in _cells(multiplex, asked)
        for finding in findings
    ]
    return frame(rows, f"document topic status score forms verdict sentence_id {CITATION}", asked.notes)


def topics_table(multiplex: Multiplex, asked: Coded) -> pd.DataFrame:
    found, rows = asked.coding, []
    statuses = found.status[asked.documents]
    for column in asked.topics:
        topic, counts = found.codebook[column], Counter(statuses[:, column].tolist())
        rows.append(
            {
                "topic": topic.name,
                **{status: counts[status] for status in ("stated", "likely", "none")},
                "terms": _listed(topic.sought),
                "unused": _listed(found.fits[column].stated.lacking),
                "exclusions": _listed(topic.exclusions),
                "description": topic.description or None,
            }
        )
    return frame(rows, "topic stated likely none terms unused exclusions description", asked.notes)


TABLES = {"cells": cells_table, "sentences": sentences_table, "topics": topics_table}


def _cells(multiplex: Multiplex, asked: Coded) -> Iterator[tuple[int, int, list[Finding]]]:
    """Each document and topic with its findings, the best to quote first."""
    readable, document_of = (fitness(multiplex) ** 0.15).tolist(), multiplex.text.sentence_document.tolist()

    def merit(finding: Finding) -> tuple[bool, bool, bool, float]:
        quotable = finding.fit * readable[finding.sentence]
        return finding.verdict == ACCEPTED, finding.status == STATED, finding.status != NONE, quotable

    cells: dict[tuple[int, int], list[Finding]] = {(d, column): [] for d in asked.documents for column in asked.topics}
    for column in asked.topics:
        for finding in sorted(asked.coding.findings[column], key=merit, reverse=True):
            cells.get((document_of[finding.sentence], column), []).append(finding)
    return ((document, column, findings) for (document, column), findings in cells.items())


def _cited(multiplex: Multiplex, finding: Finding) -> Row:
    sentence = finding.sentence
    return {"verdict": finding.verdict, "sentence_id": id_of(multiplex, sentence), **cited(multiplex, sentence)}


def _listed(forms: Iterable[str]) -> str | None:
    """Forms that differ only in case are one."""
    distinct: dict[str, str] = {}
    for form in forms:
        distinct.setdefault(form.casefold(), form)
    return ", ".join(distinct.values()) or None


def _document_notes(multiplex: Multiplex, documents: list[int]) -> list[str]:
    text, language = multiplex.text, multiplex.settings.language
    words = np.diff(text.offsets[text.document_offsets])
    doubts = {
        "are very short": [d for d in documents if words[d] < _SHORT],
        "have pages that could not be read": [d for d in documents if text.documents[d].unread_pages],
        "are in another language": [
            d for d in documents if any(file.language not in (None, language) for file in text.documents[d].files)
        ],
    }
    return [
        f"A status of none says little of these documents, which {why}: {listing([multiplex.labels[d] for d in own])}."
        for why, own in doubts.items()
        if own
    ]


def _stray_notes(codebook: Codebook, judged: list[str]) -> list[str]:
    known = {topic_key(topic.name) for topic in codebook}
    stray = [name for name in dict.fromkeys(judged) if topic_key(name) not in known]
    return [f"The codebook has no topic {listing(stray)}, so the verdicts on it are not used."] if stray else []
