"""A stored similarity back to its matrix."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from muncoda.cypher import reads, schema
from muncoda.cypher.connection import Connection


def stored_matrix(connection: Connection, documents: Sequence[Mapping[str, Any]], measure: str) -> np.ndarray:
    """For network, ls, ls_sum or the measure in force. The diagonal is 1, or NaN for a document that has no score."""
    name = measure if measure in schema.SIMILAR_TO.scores else "similarity"
    numbers = {document["name"]: number for number, document in enumerate(documents)}
    matrix = np.full((len(numbers), len(numbers)), np.nan)
    if len(numbers) > schema.FULL_MATRIX:
        for document, row in reads.matrix_rows(connection, name):
            matrix[numbers[document], numbers[document] + 1 :] = row
    else:
        for first, second, score in reads.similarities(connection, name):
            matrix[numbers[first], numbers[second]] = score
    matrix = np.fmax(matrix, matrix.T)
    scored = [bool(d["pairs"]) for d in documents] if measure == "ls" else ~np.isnan(matrix).all(axis=1)
    np.fill_diagonal(matrix, np.where(scored, 1, np.nan))
    return matrix
