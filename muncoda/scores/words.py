"""Scores of words."""

from muncoda.multiplex import Multiplex


class WordScores(Multiplex):
    """Arrays by word number."""
