"""The types of public arguments, for editors and type checkers. settings.py gives each setting's meaning and range."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeAlias, TypedDict

import pandas as pd

from muncoda.data.codebook import Topic
from muncoda.data.names import Conditions

PathLike: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = PathLike | Iterable[PathLike] | Mapping[str, str] | pd.DataFrame
Table: TypeAlias = PathLike | pd.DataFrame
Password: TypeAlias = str | Callable[[str], str | None] | None
Words: TypeAlias = PathLike | Iterable[str]  # a file of words, or the words
Topics: TypeAlias = (
    Table | Sequence[str | Topic] | Mapping[str, str | Sequence[str] | Mapping[str, str | Sequence[str]] | None]
)
Verdicts: TypeAlias = Table | Iterable[tuple[str, str, bool]]  # topic, sentence_id, accepted


class AnalysisKeywords(TypedDict, total=False):
    """The settings that change scores, and leave the layers as they are."""

    measure: str | None
    label: str | None
    clusters: int | None
    bootstrap: int | None
    edge_betweenness: bool | None
    seed: int | None


class WordKeywords(TypedDict, total=False):
    """The settings that say what the words and their contexts are."""

    keep_repeats: bool | None
    language: str | None
    stemmer: str | None
    unstemmed: Words | None
    stop_words: Words | None
    keep_words: Words | None
    builtin_stop_words: bool | None
    thesaurus: PathLike | Mapping[str, str] | None
    phrases: Words | None
    collocations: bool | None
    nouns_only: bool | None
    min_length: int | None
    max_length: int | None
    min_word_count: int | None
    max_word_count: int | None
    min_word_documents: int | None
    max_word_documents: int | None
    min_local_count: int | None
    max_local_count: int | None
    context: str | None
    window: int | None


class SettingKeywords(AnalysisKeywords, WordKeywords, total=False):
    """Every setting. None takes one back to its default, and `settings` names a TOML file of them."""

    settings: PathLike | None
    preset: str | None
    text_column: str | None
    name_column: str | None
    name_pattern: str | None
    key: str | None
    layer_by: str | None
    where: Conditions
    set_aside: bool | None
    drop_own: str | None
    drop_shared: bool | None
    tf_k: float | None
    min_documents: int | None
    max_documents: int | None
    min_tfidf: float | None
    top_pairs: int | None
