"""The mathematics applied to one network, each result computed once."""

from muncoda.scores.documents import DocumentScores
from muncoda.scores.words import WordScores


class Scores(DocumentScores, WordScores):
    """All the scores of a network, as arrays."""
