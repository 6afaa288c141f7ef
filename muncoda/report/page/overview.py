"""What was read, with which settings, and what the documents have in common."""

from __future__ import annotations

from typing import Any

import numpy as np

from muncoda.answers.common import common
from muncoda.answers.summary import summary_sentences
from muncoda.cypher.schema import layer_type
from muncoda.data.tables import ALIKE
from muncoda.data.text import Document
from muncoda.errors import NoAnswerError, listing
from muncoda.report.colours import MISSING, PALETTE
from muncoda.report.page.queries import offered_queries
from muncoda.report.page.sentences import Citations
from muncoda.report.page.values import Part, colouring, rounded, shown_columns, without_folders
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import cluster_labels, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.matching import spelled
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.properties import document_facts
from muncoda.scores.words import subject_areas
from muncoda.settings import ABOUT, Settings, flag

SUMMARY = 5


def common_part(multiplex: Multiplex, citations: Citations) -> Part:
    """Each row is the pair, its subject area, the documents that have it, their share, and its count."""
    summary = summary_sentences(multiplex, np.arange(len(multiplex.names)), SUMMARY) if citations.quotes else []
    part: Part = {"summary": citations.sentences([sentence for sentence, _ in summary])}
    try:
        table = common(multiplex, part="pairs")
    except NoAnswerError:
        return part | {"rows": [], "notes": []}
    rows = [
        (
            citations.spelled(row["word1"], row["word2"]),
            row["area"],
            int(row["documents"]),
            rounded(row["share"]),
            int(row["count"]),
        )
        for row in table.to_dict("records")
    ]
    return part | {"rows": rows, "notes": table.attrs["notes"]}


def corpus_part(multiplex: Multiplex, shared: Part, quotes: bool) -> Part:
    """What every view needs, and the opening one."""
    text, cautions, facts = multiplex.text, multiplex.cautions, document_facts(multiplex)
    areas = subject_areas(multiplex)
    support = bootstrap_support(multiplex)
    columns = {name: facts[name] for name in ("files", "pages", "sentences", "words", "pairs")} | {
        "title": [_title(document) if quotes else None for document in text.documents],
        "layer": [layer_type(name) for name in multiplex.names],
        "coverage": rounded(layer_scores(multiplex).coverage),
        "cautions": [list(map(without_folders, own)) for own in cautions.by_document],
        "support": [None] * len(multiplex.names) if support is None else rounded(support.neighbor),
    }
    totals = {
        "Documents": len(multiplex.names),
        "Files": len(text.files) if len(text.files) > len(multiplex.names) else 0,
        "Pages": sum(pages or 0 for pages in facts["pages"]),
        "Sentences": sum(facts["sentences"]),
        "Words": sum(facts["words"]),
        "Different words kept": len(text.vocabulary),
        "Word pairs in the layers": len(multiplex.projection.maximum),
    }
    written = spelled(multiplex, range(len(text.vocabulary)))
    return {
        "names": multiplex.names,
        "words": text.vocabulary.words,
        "capitals": {word: own for word, own in enumerate(written) if own != text.vocabulary.words[word]},
        "documents": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
        "colourings": [colouring(name, column_values(multiplex, name)) for name in shown_columns(multiplex, quotes)],
        "areas": {"name": "subject area", "levels": areas.names, "codes": (areas.labels - 1).tolist()},
        "palette": PALETTE,
        "missing": MISSING,
        "quotes": quotes,
        "context": multiplex.settings.context,
        "totals": [(label, count) for label, count in totals.items() if count],
        "findings": _findings(multiplex, shared),
        "caveat": ALIKE,
        "warnings": [without_folders(warning) for warning in cautions.overall],
        "skipped": [(without_folders(file.path), without_folders(file.cause)) for file in cautions.skipped],
        "settings": _settings(multiplex.settings),
        "queries": offered_queries(),
    }


def _title(document: Document) -> str:
    return without_folders(document.files[0].title or "") if len(document.files) == 1 else ""


def _findings(multiplex: Multiplex, shared: Part) -> Part:
    """The facts behind the opening sentences."""
    matrix, original = similarity_matrix(multiplex), multiplex.passages.original
    # Copies are named among the warnings, and would be the closest two of every corpus that has some.
    scores = np.where(np.triu(original[:, None] != original, 1) & ~np.isnan(matrix), matrix, -np.inf)
    closest = np.unravel_index(scores.argmax(), scores.shape)
    return {
        "shared": [row[0] for row in sorted(shared["rows"], key=lambda row: (-row[2], -row[4]))[:4]],
        "closest": [*map(int, closest), rounded(scores[closest])] if np.isfinite(scores[closest]) else None,
        "clusters": np.bincount(cluster_labels(multiplex))[1:].tolist(),
    }


def _settings(settings: Settings) -> tuple[list[tuple[str, str, str]], ...]:
    """Those that differ from the defaults, and the others: each as its flag, value and meaning."""
    defaults = Settings().values()
    values = {name: value for name, value in settings.values().items() if value not in ([], {})}
    rows = {
        name: (flag(name), without_folders(_worded(value)), ABOUT[name]["meaning"]) for name, value in values.items()
    }
    return tuple(
        [row for name, row in rows.items() if (values[name] == defaults.get(name)) == usual] for usual in (False, True)
    )


def _worded(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return listing([f"{key} = {_worded(own)}" for key, own in value.items()])
    return listing(value) if isinstance(value, list) else str(value)
