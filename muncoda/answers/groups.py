"""Whether a grouping of the documents shows in their words, and in which."""

from __future__ import annotations

import datetime
from collections.abc import Sequence

import numpy as np
import pandas as pd

from muncoda.analytics.permanova import gradient_test, grouping_test
from muncoda.answers.shared.contrasts import LEVEL, TREND_DOCUMENTS, Presence, group_pairs, presence_in, trending_pairs
from muncoda.answers.shared.frames import Row, check_counts, frame
from muncoda.data.corpus import Value
from muncoda.data.layers import Floats, Integers
from muncoda.data.names import Conditions
from muncoda.errors import NoAnswerError, listing
from muncoda.scores import Scores

CIRCULAR_NOTE = (
    "The clusters were made from these same similarities and words, so their tests are circular: they describe the"
    " clusters, and prove nothing."
)
_COLUMNS = (
    "part test r2 chance_r2 group group_documents word1 word2 documents share rest_share odds_ratio"
    " early_share late_share p q"
)
_LEAST_DOCUMENTS = 4


def groups(
    self: Scores,
    column: str,
    within: str | None = None,
    permutations: int = 999,
    limit: int | None = 8,
    measure: str | None = None,
    among: Conditions = None,
) -> pd.DataFrame:
    """Whether a metadata column (or "cluster") explains the similarities, each group's pairs, and trends over time.

    part: test, pairs, and for a year, date or other number rising and falling. `limit` holds for each list.
    test: what was shuffled, inside each value of `within` if that is given.
    r2, chance_r2: the share of the squared distances that the column explains, and its mean after shuffling.
    group, group_documents: a value of the column, and the number of documents with it.
    word1, word2: a pair.
    documents, share, rest_share: the members that have the pair, their share, and the share of all the others.
    odds_ratio: the effect size, beyond what the members' length explains.
    early_share, late_share: the share of the earlier and of the later half of the documents that have the pair.
    p, q: the p-value, and the false discovery rate after correcting for all the pairs and groups tested.
    """
    check_counts(limit=limit, permutations=permutations)
    values, outer = self.column(column), self.column(within) if within is not None else None
    similarity = self.similarity_matrix(measure)
    documents, notes = _usable(self, self.among(among), similarity, {column: values, within: outer})
    names, labels = _numbered([values[d] for d in documents])
    strata = _numbered([outer[d] for d in documents])[1] if outer else np.zeros(len(documents), int)
    sizes, is_cluster = np.bincount(labels), _is_cluster(column)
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
    if is_cluster or (within is not None and _is_cluster(within)):
        notes.append(CIRCULAR_NOTE)

    distances = 1 - similarity[np.ix_(documents, documents)]
    rows = _tests(self, distances, labels, times, strata, permutations, column, within, notes)
    presence = presence_in(self, documents)
    if sizes.max() > 1:
        rows += _pairs(self, presence, names, labels, limit, notes)
    else:
        notes.append(f"Every document has its own {column}, so there are no groups to describe, only trends.")
    if times is not None:
        rows += _trends(self, presence, times, names, labels, limit, notes)
    return frame(rows, _COLUMNS, notes)


def _usable(
    self: Scores, wanted: np.ndarray, similarity: Floats, columns: dict[str | None, list[Value | None] | None]
) -> tuple[Integers, list[str]]:
    """The documents that can take part, and notes on the rest."""
    causes = {f"no {name}": [value is None for value in own] for name, own in columns.items() if own is not None}
    causes["no score"] = np.isnan(similarity.diagonal()) | (np.diff(self.counts.matrix.indptr) == 0)
    notes = []
    for cause, hit in causes.items():
        if len(left_out := np.flatnonzero(wanted & hit)):
            notes.append(f"Left out, with {cause}: {listing([self.names[d] for d in left_out])}.")
            wanted[left_out] = False
    if not wanted.any():
        raise NoAnswerError(f"No document can be tested. {' '.join(notes)}")
    return np.flatnonzero(wanted), notes


def _numbered(values: Sequence[Value | None]) -> tuple[list[Value | None], Integers]:
    """The distinct values in order, and each value's place among them."""
    names = sorted(set(values), key=lambda v: (0, v, "") if isinstance(v, int | float) else (1, 0, str(v)))
    places = {name: place for place, name in enumerate(names)}
    return names, np.array([places[value] for value in values])


def _is_cluster(column: str) -> bool:
    return column.strip().casefold() == "cluster"


def _times(names: list[Value | None], labels: Integers) -> Floats | None:
    """Each document's mid-rank, for three or more numbers or dates. In ranks, one odd year decides nothing."""
    if len(names) < 3 or not all(isinstance(name, int | float | datetime.date) for name in names):
        return None
    sizes = np.bincount(labels)
    return (sizes.cumsum() - sizes / 2)[labels] / len(labels) - 0.5


def _tests(
    self: Scores,
    distances: Floats,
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
    if distances.max() < 1e-6:
        notes.append("The documents are all alike, so there are no differences to explain.")
        return []
    inside = f" within {within}" if within is not None else ""
    arguments = (strata, permutations, self.settings.seed)
    results = {}
    if len(np.unique(labels)) < len(labels):
        results[f"{column}{inside}"] = grouping_test(distances, labels, *arguments)
    if times is not None:
        results[f"trend over {column}{inside}"] = gradient_test(distances, times, *arguments)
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
    return [{"part": "test", "test": test, **result._asdict()} for test, result in results.items()]


def _pairs(
    self: Scores, presence: Presence, names: list[Value | None], labels: Integers, limit: int | None, notes: list[str]
) -> list[Row]:
    sizes, found = np.bincount(labels), group_pairs(self, presence, labels, limit)
    if alone := [str(names[group]) for group in np.flatnonzero(sizes == 1)]:
        notes.append(f"A group of one cannot be told from its document, so it has no pairs here: {listing(alone)}.")
    if weak := [str(names[group]) for group, rows in found.items() if not any(row["q"] <= LEVEL for row in rows)]:
        notes.append(f"No pair passes the correction (q ≤ {LEVEL}) in {listing(weak)}: those shown may be chance.")
    return [
        {"part": "pairs", "group": str(names[group]), "group_documents": sizes[group], **row}
        for group, rows in found.items()
        for row in rows
    ]


def _trends(
    self: Scores,
    presence: Presence,
    times: Floats,
    names: list[Value | None],
    labels: Integers,
    limit: int | None,
    notes: list[str],
) -> list[Row]:
    if len(times) < 2 * TREND_DOCUMENTS:
        notes.append(f"{len(times)} documents are too few for the trends of pairs: it takes {2 * TREND_DOCUMENTS}.")
        return []
    late = times > 0
    rows = trending_pairs(self, presence, times, late, limit)
    notes.append(f"The later half begins with {names[labels[late].min()]}.")
    for part in ("rising", "falling"):
        if not any(row["part"] == part and row["q"] <= LEVEL for row in rows):
            notes.append(f"No {part} pair passes the correction (q ≤ {LEVEL}): those shown may be chance.")
    return rows
