"""Which documents are most like one, and why."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.reasons import REASONS, reasons
from muncoda.answers.shared.shared_text import shared_text_warnings
from muncoda.answers.shared.shared_themes import shared_themes
from muncoda.answers.shared.terms import terms_of
from muncoda.answers.shared.theme_evidence import pairs_under
from muncoda.data.arguments import check_counts
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions
from muncoda.data.tables import ALIKE
from muncoda.errors import NoAnswerError, SettingsError, listing
from muncoda.scores.bootstrap import bootstrap_support
from muncoda.scores.documents import measure_name, similarity_matrix
from muncoda.scores.metadata import documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.theme_likeness import why_not_by_themes
from muncoda.scores.themes import themes
from muncoda.scores.topics import entries, given_terms, sentences_on, words_of

_COLUMNS = "neighbor similarity reasons pairs support sentences warning"
_REASON_THEMES = 4


def neighbors(
    multiplex: Multiplex,
    name: str,
    limit: int | None = 10,
    measure: str | None = None,
    topic: str | Sequence[str] = (),
    among: Conditions = None,
) -> pd.DataFrame:
    """`Network.neighbors`."""
    check_counts(limit=limit)
    document, wanted = multiplex.document(name), documents_among(multiplex, among)
    if topic:
        if measure is not None:
            raise SettingsError("`topic=` has a measure of its own. Leave out `measure=`.")
        return _partners(multiplex, document, [topic] if isinstance(topic, str) else topic, wanted, limit)
    scores = similarity_matrix(multiplex, measure)[document]
    others = nearest(multiplex, document, scores, wanted)[:limit]
    warnings = shared_text_warnings(multiplex, document, others)
    rows = [
        {"neighbor": multiplex.names[other], "similarity": scores[other], "warning": warnings.get(other)}
        | reasons_for(multiplex, document, other)
        for other in others.tolist()
    ]
    notes = [ALIKE, *warnings.values()]
    if measure_name(multiplex, measure) == "themes" and (cause := why_not_by_themes(multiplex)):
        notes.append(cause)
    # The support is that of the nearest of all documents, under the measure in the settings.
    usual = measure_name(multiplex, measure) == measure_name(multiplex)
    support = bootstrap_support(multiplex) if usual else None
    if support is not None and others[0] == nearest(multiplex, document, scores)[0]:
        rows[0]["support"] = support.neighbor[document]
    if copies := [
        multiplex.labels[d] for d in others if multiplex.passages.original[d] == multiplex.passages.original[document]
    ]:
        notes.append(f"The same text as {multiplex.labels[document]}: {listing(copies)}.")
    return frame(rows, _COLUMNS, notes)


def reasons_for(multiplex: Multiplex, document: int, other: int) -> Row:
    """The themes that make two documents alike, and a pair under each. Without a shared theme, their words serve."""
    shared = shared_themes(multiplex, document, other)[0][:_REASON_THEMES].tolist()
    if not shared:
        [why] = reasons(multiplex, document, [other])
        return {"reasons": terms_of(multiplex).listing(why, [document, other]) or None}
    pairs = (pairs_under(multiplex, theme, [[document], [other]], 1) for theme in shared)
    names = themes(multiplex).names
    return {
        "reasons": "; ".join(names[theme] for theme in shared),
        "pairs": ", ".join(dict.fromkeys(filter(None, pairs))) or None,
    }


def nearest(multiplex: Multiplex, document: int, scores: Floats, wanted: np.ndarray | None = None) -> Integers:
    """The other documents that have a score, the nearest first and equals by name. There is at least one."""
    if np.isnan(scores).all():
        raise NoAnswerError(
            f"{multiplex.labels[document]} has no score: it has no pair of words, or its layer is empty."
        )
    usable = ~np.isnan(scores) if wanted is None else ~np.isnan(scores) & wanted
    usable[document] = False
    if not usable.any():
        raise NoAnswerError(f"No other document can be compared with {multiplex.labels[document]}. Widen `among=`.")
    others = np.flatnonzero(usable)
    return others[np.argsort(-scores[others], kind="stable")]


def _partners(
    multiplex: Multiplex, document: int, topic: Sequence[str], wanted: np.ndarray, limit: int | None
) -> pd.DataFrame:
    text, terms, name = multiplex.text, terms_of(multiplex), multiplex.labels[document]
    queries = given_terms(multiplex, [entry for typed in topic for entry in entries(typed)])
    subject = " or ".join(repr(query.typed) for query in queries)
    on_topic = sentences_on(queries)
    owners = text.sentence_document[on_topic]
    sizes = np.bincount(owners, minlength=len(multiplex.names))
    if not sizes[document]:
        raise NoAnswerError(f"{name} has no sentence on {subject}. Give other words to `topic=`.")
    silent = wanted & (sizes == 0)
    if np.count_nonzero(wanted & ~silent) == wanted[document]:
        raise NoAnswerError(f"No other document has a sentence on {subject}. Give other words to `topic=`.")

    selects = sparse.csr_array((np.ones(len(on_topic)), (owners, on_topic)), shape=(len(sizes), len(text.sentences)))
    weights = (selects @ text.incidence).log1p().multiply(terms.rarity[: terms.first_pair] * ~terms.named).tocsr()
    lengths = np.maximum(np.sqrt(weights.power(2).sum(axis=1)), 1e-12)
    own = weights[[document]].toarray()[0]
    scores = np.where(sizes > 0, np.minimum(weights @ own / lengths / lengths[document], 1), np.nan)
    own[words_of(queries)] = 0
    rows: list[Row] = []
    for other in nearest(multiplex, document, scores, wanted)[:limit]:
        merit = weights[[other]].toarray()[0] * own * terms.appeal[: terms.first_pair]
        words = np.flatnonzero(merit)
        why = terms.listing(words[terms.varied(words, merit[words], REASONS)].tolist(), [document, other]) or None
        rows.append(
            {"neighbor": multiplex.names[other], "similarity": scores[other], "reasons": why, "sentences": sizes[other]}
        )
    notes = [ALIKE, f"Ranked by the sentences on {subject}, of which {name} has {sizes[document]:,}."]
    if silent.any():
        notes.append(
            f"Left out, with no such sentence: {listing([multiplex.labels[d] for d in np.flatnonzero(silent)])}."
        )
    return frame(rows, _COLUMNS, notes)
