"""Scores of documents."""

from muncoda.multiplex import Multiplex


class DocumentScores(Multiplex):
    """Arrays by document number."""
