"""The pretrained model's view of a network's words and sentences."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from muncoda.analytics.themes.meaning import unit
from muncoda.analytics.topic_fit import Sentences, sum_lengths
from muncoda.data.layers import Floats, Integers
from muncoda.runtime.embeddings import Embeddings
from muncoda.runtime.sentence_model import DIMENSIONS, NoModelError, sentence_model
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.once import once

_MOST_WORDS = 20_000  # the commonest; a rarer word is found only when it is typed
_SAMPLE = 400  # sentences, for the corpus's mean
# What any word's vector has in common with any other's. These stand in for a corpus that is too small to show it.
_PLAIN_WORDS = (
    "people year make give new large part number take public include use work place change need important level "
    "group provide time high different result begin house friend city story idea"
)
_SMALL_CORPUS = 300  # words or sentences: the size at which a corpus's own mean counts half


class WordSpace(NamedTuple):
    """The vocabulary under the model."""

    usual: Floats  # the mean vector of a word, which is taken out of all
    vectors: Floats  # by word, at length 1; 0 for the rarest
    rarity: Floats  # by word
    sum_lengths: Floats  # by sentence: the length of the sum of its words' vectors, each times its rarity


@once
def embeddings(multiplex: Multiplex) -> Embeddings:
    """`.of(texts)` gives any texts' vectors. A workspace puts one here that keeps them on its disk."""
    return Embeddings()


def why_no_model(multiplex: Multiplex) -> str | None:
    """A plain statement, when the sentence model cannot serve these documents. It is fetched here if need be."""
    if (language := multiplex.settings.language or "english") != "english":
        return f"The sentence model knows English only, and these documents' language is {language.title()}."
    try:
        sentence_model()
    except NoModelError as error:
        return str(error)
    return None


def embedded_sentences(multiplex: Multiplex, sentences: Integers) -> Floats:
    """Their vectors, at length 1. A core makes several hundred a second, so ask for candidates and not the corpus."""
    texts = multiplex.text.sentences
    return embeddings(multiplex).of([texts[sentence] for sentence in sentences.tolist()])


@once
def sentences_of(multiplex: Multiplex) -> Sentences:
    text = multiplex.text
    return Sentences(text.incidence.astype(np.float32), text.postings, text.document_offsets)


def rarity(multiplex: Multiplex, holding: Integers) -> Floats:
    """The idf, over sentences, of words that this many sentences hold. In a small corpus all words weigh alike."""
    return np.log((len(multiplex.text.offsets) + _SMALL_CORPUS / 3) / (holding + 1)).astype(np.float32)


@once
def word_space(multiplex: Multiplex) -> WordSpace:
    holding, spelled = np.diff(multiplex.text.postings.indptr), multiplex.text.vocabulary.words
    words = np.argsort(-holding, kind="stable")[:_MOST_WORDS]
    plain = _PLAIN_WORDS.split()
    found = embeddings(multiplex).of([*plain, *(spelled[word] for word in words.tolist())])
    usual = np.average(found, axis=0, weights=[*[_SMALL_CORPUS / len(plain)] * len(plain), *holding[words]])
    vectors = np.zeros((len(holding), DIMENSIONS), np.float32)
    vectors[words] = unit(found[len(plain) :] - usual)
    weights = rarity(multiplex, holding)
    summed = sum_lengths(sentences_of(multiplex), vectors * weights[:, None])
    return WordSpace(usual.astype(np.float32), vectors, weights, summed)


@once
def usual_sentence(multiplex: Multiplex) -> Floats:
    """Most of the corpus's mean vector. In climate plans every sentence is somewhat near "climate services"."""
    counted = np.flatnonzero(np.diff(multiplex.text.offsets))
    sample = embedded_sentences(multiplex, counted[:: len(counted) // _SAMPLE + 1])
    return sample.mean(axis=0) * np.float32(0.8 * len(counted) / (len(counted) + _SMALL_CORPUS))
