"""How surely a document lacks each theme, and how much that says, given its peers."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.data.layers import Floats, Integers
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.terms_of_art import is_expected_term
from muncoda.scores.theme_standing import theme_standing
from muncoda.scores.theme_traces import theme_traces
from muncoda.scores.themes import themes

_USUAL = 0.405  # the mean of a subject's shares among the peers and in the corpus
_LEAST_SHARE = 0.1  # of the peers, however many others have it
_GENERAL, _GENERAL_WORD = 0.5, 0.7  # of the documents, that have a theme, or a word of its name
_MOST_PEERS = 0.7  # so many show that a theme applies
_CLOSEST = 3  # peers, of which one must have a theme that is not general
_LEAST_SURPRISE, _LEAST_WORTH = 0.07, 0.1  # added, so that no one factor makes a weight 0
_MOST_HINTS = 2  # sentences that may be on the theme; more are a treatment of it
_PER_HINT = 0.6  # what is left of the certainty after each
_NEAR_PASSAGE, _PER_PASSAGE = 0.6, 0.14  # the same for each unit by which a passage is nearer than this


class Absence(NamedTuple):
    """By theme."""

    expected: np.ndarray  # whether it can be expected of this document at all
    weight: Floats  # how much its absence would say: about 1 for a main subject that nearly all treat
    certainty: Floats  # from 0, if the document treats it, to 1, if there is no sign of it


def theme_absence(multiplex: Multiplex, document: int, peers: Integers) -> Absence:
    """The nearest peers come first. The whole corpus weighs as much as they do, since they were chosen in part for
    leaving out what the document does."""
    traces, treats = theme_traces(multiplex), themes(multiplex).counts[peers] > 0
    words = traces.words
    own, theirs = np.split(words.uses[np.append(document, peers)].toarray(), [1])
    lacked = own[0] == 0

    by_word = _surprise((theirs > 0).mean(axis=0), words.share) * words.burstiness * lacked
    by_theme = _surprise((treats | traces.named[peers]).mean(axis=0), traces.share) * words.theme_burstiness
    by_name = np.maximum(by_theme, (words.naming * by_word).max(axis=1, initial=0))
    surprise = np.sqrt((by_name + _LEAST_SURPRISE) * (by_theme + words.vocabulary @ by_word + _LEAST_SURPRISE))
    weight = surprise * (theme_standing(multiplex).worth + _LEAST_WORTH) ** 1.5

    hints, passage = traces.hints[document], np.maximum(traces.passage[document] - _NEAR_PASSAGE, 0)
    certainty = np.where(traces.named[document] | (hints > _MOST_HINTS), 0, _PER_HINT**hints * _PER_PASSAGE**passage)
    return Absence(_is_expected(multiplex, treats, lacked), weight, certainty)


def is_usual(among_peers: Floats, in_corpus: Floats) -> np.ndarray:
    """By subject, from the shares of the documents that treat it."""
    return ((among_peers + in_corpus) / 2 >= _USUAL) & (among_peers >= _LEAST_SHARE)


def _is_expected(multiplex: Multiplex, treats: np.ndarray, lacked: np.ndarray) -> np.ndarray:
    """A theme of a minority may depend on a writer's circumstances, as reefs do on a coast.

    `treats` is the peers by themes.
    """
    traces = theme_traces(multiplex)
    words, among_peers = traces.words, treats.mean(axis=0)
    # To a document that never says "waste", "solid waste" is as general as that word is.
    broader = (words.naming == 1) & lacked & (words.share >= _GENERAL_WORD)
    in_corpus = np.maximum(traces.treating, (broader * words.share).max(axis=1, initial=0))
    local = treats[:_CLOSEST].any(axis=0) & ~words.presupposed[:, lacked].any(axis=1)
    applies = (in_corpus > _GENERAL) | (among_peers >= _MOST_PEERS) | local
    return (is_usual(among_peers, in_corpus) & applies) | is_expected_term(multiplex, among_peers)


def _surprise(among_peers: Floats, in_corpus: Floats) -> Floats:
    """Minus the log of the chance to lack something that these shares of the documents have. It is at most 4."""
    return -np.log1p(-0.49 * (among_peers + in_corpus))
