"""What was read, with which settings, and what the documents have in common."""

from __future__ import annotations

from typing import Any

import numpy as np

from muncoda.answers.common import common
from muncoda.answers.shared.absence import sizes
from muncoda.answers.summary import summary_sentences
from muncoda.cypher.schema import layer_type
from muncoda.data.tables import ALIKE
from muncoda.data.text import Document
from muncoda.errors import NoAnswerError, listing
from muncoda.report.colours import MISSING, PALETTE
from muncoda.report.page.groups import testable_columns
from muncoda.report.page.measures import shown_measures
from muncoda.report.page.queries import offered_queries
from muncoda.report.page.sentences import BLOCK, sentence_number
from muncoda.report.page.themes import themes_summary
from muncoda.report.page.values import Part, colouring, rounded, shown_columns, without_folders
from muncoda.report.page.wording import notice, plain, plain_notes
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import cluster_labels, similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.matching import spelled, spelling_uses
from muncoda.scores.metadata import column_values
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.properties import document_facts
from muncoda.scores.theme_rates import cluster_names, marking_themes
from muncoda.scores.themes import themes
from muncoda.scores.words import subject_areas
from muncoda.settings import ABOUT, Settings

SUMMARY, CLUSTER_THEMES = 5, 3


def common_part(multiplex: Multiplex, quotes: bool) -> Part:
    """The themes and the pairs of `Network.common`, and the corpus's summary."""
    summary = summary_sentences(multiplex, np.arange(len(multiplex.names)), SUMMARY) if quotes else []
    part: Part = {"summary": [int(sentence) for sentence, _ in summary], "themes": [], "pairs": [], "notes": []}
    try:
        by_theme, by_pair = common(multiplex), common(multiplex, part="pairs")
    except NoAnswerError as error:
        return part | {"notes": [plain(str(error))]}
    names, words = themes(multiplex).names, spelling_uses(multiplex).words()
    part["themes"] = [
        (names.index(row["theme"]), sentence_number(multiplex, row["document"], row["quote"]) if quotes else None)
        for row in by_theme.to_dict("records")
    ]
    part["pairs"] = [
        ([words[own] for own in (row["word1"], row["word2"]) if isinstance(own, str)], row["documents"], row["count"])
        for row in by_pair.to_dict("records")
    ]
    return part | {"notes": plain_notes(by_theme), "pairNotes": plain_notes(by_pair)}


def corpus_part(multiplex: Multiplex, quotes: bool) -> Part:
    """What every view needs, and the opening one."""
    text, cautions, facts = multiplex.text, multiplex.cautions, document_facts(multiplex)
    areas, support = subject_areas(multiplex), bootstrap_support(multiplex)
    columns = {name: facts[name] for name in ("files", "pages", "sentences", "words", "pairs")} | {
        "title": [_title(document) if quotes else None for document in text.documents],
        "layer": [layer_type(name) for name in multiplex.names],
        "coverage": [_coverage(own) for own in layer_scores(multiplex).coverage.tolist()],
        "cautions": [[notice(message, multiplex).text for message in own] for own in cautions.by_document],
        "support": [None] * len(multiplex.names) if support is None else rounded(support.neighbor, 6),
        "keptWords": sizes(multiplex).tolist(),
        "unreadPages": [document.unread_pages for document in text.documents],
        "original": multiplex.passages.original.tolist(),
    }
    totals = {
        "Documents": len(multiplex.names),
        "Files": len(text.files) if len(text.files) > len(multiplex.names) else 0,
        "Pages": sum(pages or 0 for pages in facts["pages"]),
        "Sentences": sum(facts["sentences"]),
        "Words": sum(facts["words"]),
        "Themes": len(themes(multiplex).names),
    }
    written = spelled(multiplex, range(len(text.vocabulary)))
    colourings = [colouring(name, column_values(multiplex, name)) for name in shown_columns(multiplex, quotes)]
    named = cluster_names(multiplex)
    colourings[0]["titles"] = [
        f"{level}: {name}" if (name := named[int(level) - 1]) else level for level in colourings[0]["levels"]
    ]
    notices = [notice(warning, multiplex) for warning in cautions.overall]
    return {
        "names": multiplex.names,
        "labels": list(map(without_folders, multiplex.labels)),
        "labelColumn": multiplex.labelling.column,
        "words": text.vocabulary.words,
        "capitals": {word: own for word, own in enumerate(written) if own != text.vocabulary.words[word]},
        "documents": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
        "documentStarts": text.document_offsets.tolist(),
        "fileStarts": text.file_offsets.tolist(),
        "paths": [file.path for file in text.files] if quotes else [],
        "block": BLOCK,
        "themes": themes_summary(multiplex),
        "clusters": _clusters(multiplex),
        "closest": _closest(multiplex),
        "measures": list(shown_measures(multiplex).items()),
        "colourings": colourings,
        "testable": testable_columns(multiplex, quotes),
        "areas": {"name": "subject area", "levels": areas.names, "codes": (areas.labels - 1).tolist()},
        "palette": PALETTE,
        "missing": MISSING,
        "quotes": quotes,
        "context": multiplex.settings.context,
        "language": multiplex.lookup.stemming.language,
        "totals": [(label, count) for label, count in totals.items() if count],
        "caveat": ALIKE,
        "warnings": [{"text": own.text, "remedies": [one._asdict() for one in own.remedies]} for own in notices],
        "skipped": [(without_folders(file.path), plain(file.cause)) for file in cautions.skipped],
        "settings": _settings(multiplex.settings),
        "queries": offered_queries(),
    }


def _coverage(value: float) -> float | None:
    """To two significant digits: among many documents, each covers less than a thousandth."""
    return None if np.isnan(value) else float(f"{value:.2g}")


def _title(document: Document) -> str:
    return without_folders(document.files[0].title or "") if len(document.files) == 1 else ""


def _clusters(multiplex: Multiplex) -> list[Part]:
    """Each with the themes that name it, and its members, the most typical first."""
    labels, matrix, found = cluster_labels(multiplex), similarity_matrix(multiplex), []
    for label in range(1, labels.max() + 1):
        members = np.flatnonzero(labels == label)
        typical = members[np.argsort(-matrix[np.ix_(members, members)].sum(axis=1), kind="stable")]
        marking = marking_themes(multiplex, labels == label)[:CLUSTER_THEMES]
        found.append({"themes": marking.tolist(), "members": typical.tolist()})
    return found


def _closest(multiplex: Multiplex) -> list[Any] | None:
    """Two documents and their score. Copies are passed over: they would be the closest wherever there are some."""
    matrix, original = similarity_matrix(multiplex), multiplex.passages.original
    scores = np.where(np.triu(original[:, None] != original, 1) & ~np.isnan(matrix), matrix, -np.inf)
    closest = np.unravel_index(scores.argmax(), scores.shape)
    return [*map(int, closest), rounded(scores[closest])] if np.isfinite(scores[closest]) else None


def _settings(settings: Settings) -> tuple[list[tuple[str, str, str]], ...]:
    """Those that differ from the defaults, and the others: each as its name, value and meaning."""
    defaults = Settings().values()
    values = {name: value for name, value in settings.values().items() if value not in ([], {}, None)}
    rows = {
        name: (name.replace("_", " "), without_folders(_worded(value)), plain(ABOUT[name]["meaning"]))
        for name, value in values.items()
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
