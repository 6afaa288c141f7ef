"""Lee's document vectors as a step of a scikit-learn Pipeline."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from muncoda.analytics import vectors
from muncoda.data.corpus import File, Sentences
from muncoda.data.counts import PairCounts
from muncoda.data.keywords import WordKeywords
from muncoda.data.layers import Integers
from muncoda.data.text import Document, Text, offsets_of
from muncoda.errors import InputError, LimitError, NotFoundError, SettingsError
from muncoda.loader import options
from muncoda.loader.building import index
from muncoda.loader.layers.pairs import count_pairs
from muncoda.loader.reading.formats.extract import Options
from muncoda.loader.reading.parsing import Content, parse
from muncoda.loader.words.lookup import Lookup
from muncoda.scores.vectors import feature_names, kind_named, listed_words
from muncoda.settings import Settings

_SETTINGS = tuple(WordKeywords.__annotations__)
_CORPUS_LIMITS = ("min_word_count", "max_word_count", "min_word_documents", "max_word_documents")


class NetworkVectorizer(TransformerMixin, BaseEstimator):
    """Texts to sparse vectors of one kind: tf, tfidf, degree, betweenness, closeness, eigenvector or tie-weight.

    `words` keeps only these words, or the pairs among them. The settings are those of `build_network` for words and
    contexts. `fit` learns the language, vocabulary, phrases, idf and pairs; `transform` drops the words that it has
    not seen, so a text's vector does not depend on the texts beside it.
    """

    def __init__(
        self, kind: str = "tfidf", words: str | Sequence[str] | None = None, **settings: Unpack[WordKeywords]
    ) -> None:
        self.kind = kind
        self.words = words
        self.set_params(**settings)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """`kind`, `words` and the settings that were given."""
        return {name: value for name, value in vars(self).items() if name in ("kind", "words", *_SETTINGS)}

    def set_params(self, **params: Any) -> NetworkVectorizer:
        """Change `kind`, `words` or any setting."""
        for name, value in params.items():
            if name not in ("kind", "words", *_SETTINGS):
                raise SettingsError(str(NotFoundError.among("setting of vectors", name, ("kind", "words", *_SETTINGS))))
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Iterable[str], y: Any = None) -> NetworkVectorizer:
        """Learn the language, the words and the pairs of these texts."""
        self._learn(X)
        return self

    def fit_transform(self, X: Iterable[str], y: Any = None) -> sparse.csr_array:
        """`fit`, and the vectors of the same texts."""
        return self._vectors(self._learn(X))

    def transform(self, X: Iterable[str]) -> sparse.csr_array:
        """A row for each text, in the columns that `fit` learnt."""
        check_is_fitted(self)
        return self._vectors(self._known_words(_documents(X, self.language_)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Each column's stem, or for tie weights its two."""
        check_is_fitted(self)
        return feature_names(self.columns_, self.vocabulary_.stems)

    def _learn(self, texts: Iterable[str]) -> Text:
        kind = kind_named(self.kind)
        given = Settings.of(
            options.merged({}, options.checked({n: vars(self)[n] for n in _SETTINGS if n in vars(self)}))
        )
        # Own names and speakers are told from all the texts together, which a text's vector must not depend on.
        given = dataclasses.replace(given, set_aside=False)
        documents = _documents(texts, given.language)
        text, _, settings = index(documents, given)
        if settings.collocations:
            # Other texts would show other collocations, so these become listed phrases.
            found = [word for word in text.vocabulary.words if " " in word]
            settings = dataclasses.replace(settings, collocations=False, phrases=(*settings.phrases, *found))
            text = index(documents, settings)[0]
        if not len(text.vocabulary):
            raise InputError("The texts have no kept word. Give other texts, or loosen the settings.")

        words = listed_words(Lookup(text.vocabulary, settings), self.words)
        if kind == vectors.TIE_WEIGHT:
            counts = count_pairs(text, settings)
            pairs = vectors.pairs_among(counts, vectors.frequent_words(text.word_counts) if words is None else words)
            self.columns_ = np.column_stack([counts.first[pairs], counts.second[pairs]])
        else:
            self.columns_ = np.arange(len(text.vocabulary)) if words is None else words
        if not len(self.columns_):
            raise InputError(
                "No two of the words for tie weights stand together in these texts. List others as `words`."
            )
        self.kind_, self.language_, self.vocabulary_ = kind, given.language, text.vocabulary
        self.settings_ = Settings.of({n: v for n, v in settings.values().items() if n not in _CORPUS_LIMITS})
        self.idf_ = vectors.inverse_document_frequency(text.word_counts)
        return text

    def _known_words(self, documents: list[Document]) -> Text:
        """The documents in the words and numbers of the vocabulary that was learnt."""
        text = index(documents, self.settings_, self.vocabulary_)[0]
        numbers = {stem: word for word, stem in enumerate(self.vocabulary_.stems)}
        tokens = np.array([numbers.get(stem, -1) for stem in text.vocabulary.stems], np.int32)[text.tokens]
        return Text(
            documents, self.vocabulary_, tokens[tokens >= 0], offsets_of((tokens >= 0).astype(np.int8))[text.offsets]
        )

    def _vectors(self, text: Text) -> sparse.csr_array:
        counts = text.word_counts
        if self.kind_ in ("tf", "tfidf"):
            matrix = vectors.tfidf_vectors(counts, self.idf_ if self.kind_ == "tfidf" else np.ones(len(self.idf_)))
            return matrix[:, self.columns_]
        pairs = count_pairs(text, self.settings_)
        if self.kind_ == vectors.TIE_WEIGHT:
            return vectors.tie_weight_vectors(_counts_of(pairs, self.columns_), counts)
        return vectors.centrality_vectors(pairs, counts, [self.kind_])[self.kind_][:, self.columns_]


def _documents(texts: Iterable[str], language: str | None) -> list[Document]:
    """A document for each text, the empty ones too."""
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise InputError("Give a list of texts, or one column of a table; for a single text, a list of one.")
    documents = []
    for number, text in enumerate(texts):
        name = f"text {number}"
        if not isinstance(text, str):
            raise InputError(f"The {name} is a {type(text).__name__}. Give each as text, and '' for a missing one.")
        try:
            file = parse(Content(name, name, "", "", text), Options(None, language))
        except LimitError as error:
            raise LimitError(f"The {name} cannot be read: {error}") from None
        except InputError:  # it holds no sentence
            file = File(name, name, "", Sentences())
        documents.append(Document(name, [file]))
    if not documents:
        raise InputError("There are no texts. Give at least one.")
    return documents


def _counts_of(counts: PairCounts, pairs: Integers) -> sparse.csr_array:
    """Documents by these pairs of words, whether or not any document has them."""
    ends = (counts.first, counts.second), pairs.T
    own, wanted = (first.astype(np.int64) << 32 | second for first, second in ends)
    _, held, columns = np.intersect1d(own, wanted, assume_unique=True, return_indices=True)
    found = counts.matrix[:, held]
    return sparse.csr_array((found.data, columns[found.indices], found.indptr), (found.shape[0], len(pairs)))
