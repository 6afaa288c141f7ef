"""Whether a grouping of the documents shows in their words, and in which."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
import pandas as pd

from muncoda.analytics.permanova import Explained, gradient_test, grouping_test
from muncoda.answers.shared.contrasts import LEVEL, TREND_DOCUMENTS, group_pairs, presence_in, trending_pairs
from muncoda.answers.shared.frames import Row, frame
from muncoda.answers.shared.group_themes import group_themes, trending_themes
from muncoda.answers.shared.quotes import CITATION
from muncoda.answers.shared.theme_evidence import NO_THEMES
from muncoda.data.arguments import check_choice, check_counts
from muncoda.data.corpus import Value
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions, means_our_clusters
from muncoda.data.parts import GroupsPart
from muncoda.errors import NoAnswerError, listing
from muncoda.scores.documents import measure_name, similarity_matrix
from muncoda.scores.metadata import column_values, documents_among
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once
from muncoda.scores.theme_rates import PER
from muncoda.scores.themes import themes

CIRCULAR_NOTE = (
    "The clusters were made from these same similarities and words, so their tests are circular: they describe the"
    " clusters, and prove nothing."
)
_COLUMNS = {
    "themes": f"group group_documents theme documents rate rest_rate p q pairs document {CITATION}",
    "trends": f"theme change early_rate late_rate p q pairs document {CITATION}",
    "test": "test r2 chance_r2 p",
    "pairs": "group group_documents word1 word2 documents share rest_share odds_ratio p q",
    "rising": "word1 word2 documents early_share late_share p q",
    "falling": "word1 word2 documents early_share late_share p q",
}
_LEAST_DOCUMENTS = 4


def groups(
    multiplex: Multiplex,
    column: str,
    within: str | None = None,
    permutations: int = 999,
    limit: int | None = 8,
    measure: str | None = None,
    among: Conditions = None,
    *,
    part: GroupsPart = "themes",
) -> pd.DataFrame:
    """`Network.groups`."""
    check_choice("part", part, get_args(GroupsPart))
    check_counts(limit=limit, permutations=permutations)
    values, outer = column_values(multiplex, column), column_values(multiplex, within) if within is not None else None
    similarity = similarity_matrix(multiplex, measure)
    documents, notes = _usable(
        multiplex, documents_among(multiplex, among), similarity, {column: values, within: outer}
    )
    names, labels = _numbered([values[d] for d in documents])
    strata = _numbered([outer[d] for d in documents])[1] if outer else np.zeros(len(documents), int)
    sizes, is_cluster = np.bincount(labels), means_our_clusters(column, multiplex.columns)
    if len(names) == 1:
        raise NoAnswerError(f"All these documents have {column} {names[0]}, so there are no groups to compare.")
    if len(documents) < _LEAST_DOCUMENTS:
        raise NoAnswerError(f"{len(documents)} documents with a {column} are too few for a test: it takes four.")
    times = None if is_cluster else _times(names, labels)
    if sizes.max() == 1 and times is None:
        raise NoAnswerError(
            f"Every document has its own {column}, and a group of one cannot be tested. Choose a column whose values"
            " repeat, or see one document's pairs with `muncoda distinctive`."
        )
    if is_cluster or (within is not None and means_our_clusters(within, multiplex.columns)):
        notes.append(CIRCULAR_NOTE)

    rows: list[Row] = []
    if part == "test":
        rows = _tests(
            multiplex,
            measure_name(multiplex, measure),
            documents,
            labels,
            times,
            strata,
            permutations,
            column,
            within,
            notes,
        )
    elif part in ("themes", "trends") and not themes(multiplex).names:
        notes.append(NO_THEMES.format("pairs"))
    elif part in ("themes", "pairs") and sizes.max() == 1:
        notes.append(f"Every document has its own {column}, so there are no groups to describe, only trends.")
    elif part == "themes":
        rows = _by_group(group_themes(multiplex, documents, labels, limit), "theme", names, sizes, notes)
    elif part == "pairs":
        found = group_pairs(multiplex, presence_in(multiplex, documents), labels, limit)
        rows = _by_group(found, "pair", names, sizes, notes)
    elif times is None:
        notes.append(f"There are no trends over {column}: they need three or more numbers or dates.")
    elif len(times) < 2 * TREND_DOCUMENTS:
        notes.append(f"{len(times)} documents are too few for trends: it takes {2 * TREND_DOCUMENTS}.")
    else:
        if part == "trends":
            rows, kind = trending_themes(multiplex, documents, times, limit), "theme's trend"
        else:
            presence = presence_in(multiplex, documents)
            rows, kind = trending_pairs(multiplex, presence, times, times > 0, limit, part == "rising"), f"{part} pair"
        notes.append(f"The later half begins with {names[labels[times > 0].min()]}.")
        if not any(row["q"] <= LEVEL for row in rows):
            notes.append(f"No {kind} passes the correction (q ≤ {LEVEL}): those shown may be chance.")
    if rows and part in ("themes", "trends"):
        notes.append(f"Themes' rates are per {PER} sentences, as the mean over the documents.")
    return frame(rows, _COLUMNS[part], notes)


def _usable(
    multiplex: Multiplex, wanted: np.ndarray, similarity: Floats, columns: dict[str | None, list[Value | None] | None]
) -> tuple[Integers, list[str]]:
    """The documents that can take part, and notes on the rest."""
    causes = {f"no {name}": [value is None for value in own] for name, own in columns.items() if own is not None}
    causes["no score"] = np.isnan(similarity.diagonal()) | (np.diff(multiplex.counts.matrix.indptr) == 0)
    notes = []
    for cause, hit in causes.items():
        if len(left_out := np.flatnonzero(wanted & hit)):
            notes.append(f"Left out, with {cause}: {listing([multiplex.labels[d] for d in left_out])}.")
            wanted[left_out] = False
    if not wanted.any():
        raise NoAnswerError(f"No document can be tested. {' '.join(notes)}")
    return np.flatnonzero(wanted), notes


def _numbered(values: Sequence[Value | None]) -> tuple[list[Value | None], Integers]:
    """The distinct values in order, and each value's place among them."""
    names = sorted(set(values), key=lambda v: (0, v, "") if isinstance(v, int | float) else (1, 0, str(v)))
    places = {name: place for place, name in enumerate(names)}
    return names, np.array([places[value] for value in values])


def _times(names: list[Value | None], labels: Integers) -> Floats | None:
    """Each document's mid-rank, for three or more numbers or dates. In ranks, one odd year decides nothing."""
    if len(names) < 3 or not all(isinstance(name, int | float | datetime.date) for name in names):
        return None
    sizes = np.bincount(labels)
    return (sizes.cumsum() - sizes / 2)[labels] / len(labels) - 0.5


def _tests(
    multiplex: Multiplex,
    measure: str,
    documents: Integers,
    labels: Integers,
    times: Floats | None,
    strata: Integers,
    permutations: int,
    column: str,
    within: str | None,
    notes: list[str],
) -> list[Row]:
    cells = np.unique(np.column_stack([strata, labels]), axis=0)
    if len(cells) == strata.max() + 1:
        notes.append(f"The {column} never varies within one {within}, so it cannot be tested within it.")
        return []
    if 1 - similarity_matrix(multiplex, measure)[np.ix_(documents, documents)].min() < 1e-6:
        notes.append("The documents are all alike, so there are no differences to explain.")
        return []
    inside = f" within {within}" if within is not None else ""
    arguments = (measure, tuple(documents.tolist()), tuple(strata.tolist()), permutations)
    results = {}
    if len(np.unique(labels)) < len(labels):
        results[f"{column}{inside}"] = _explained(multiplex, "grouping", tuple(labels.tolist()), *arguments)
    if times is not None:
        results[f"trend over {column}{inside}"] = _explained(multiplex, "gradient", tuple(times.tolist()), *arguments)
    for test, result in results.items():
        verdict = "more than" if result.p <= LEVEL else "not clearly more than"
        notes.append(
            f"The {test} explains {result.r2:.1%} of the differences between documents, {verdict} the"
            f" {result.chance_r2:.1%} that chance gives (p = {result.p:.3g}, {permutations:,} shuffles)."
        )
    if len(labels) < 8:
        notes.append(f"{len(labels)} documents can be shuffled in few ways, so even a clear effect may have a large p.")
    if within is not None:
        notes.append(f"Only that test is made within {within}; pairs are compared across all the documents.")
    return [{"test": test, **result._asdict()} for test, result in results.items()]


@once
def _explained(
    multiplex: Multiplex,
    kind: Literal["grouping", "gradient"],
    values: tuple[float, ...],
    measure: str,
    documents: tuple[int, ...],
    strata: tuple[int, ...],
    permutations: int,
) -> Explained:
    """It is kept under the values themselves, so a test that the report has made is not made again."""
    distances = 1 - similarity_matrix(multiplex, measure)[np.ix_(documents, documents)]
    test = grouping_test if kind == "grouping" else gradient_test
    return test(distances, np.array(values), np.array(strata), permutations, multiplex.settings.seed)


def _by_group(
    found: dict[int, list[Row]], kind: str, names: list[Value | None], sizes: Integers, notes: list[str]
) -> list[Row]:
    if alone := [str(names[group]) for group in np.flatnonzero(sizes == 1)]:
        notes.append(f"A group of one cannot be told from its document, so it has no rows here: {listing(alone)}.")
    if weak := [f"“{names[group]}”" for group, rows in found.items() if not any(row["q"] <= LEVEL for row in rows)]:
        notes.append(f"No {kind} passes the correction (q ≤ {LEVEL}) in {listing(weak)}: those shown may be chance.")
    return [
        {"group": str(names[group]), "group_documents": sizes[group], **row}
        for group, rows in found.items()
        for row in rows
    ]
