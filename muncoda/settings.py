"""Every setting, once: its type, default, range and meaning. The CLI's options and the TOML keys come from here."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from muncoda.errors import SettingsError

CONTEXTS = ("sentence", "paragraph", "section", "title", "window")
FILTER = ("min_documents", "max_documents", "min_tfidf", "top_pairs")
PAPER = {"min_documents": 5, "min_tfidf": 0.6, "keep_repeats": True, "set_aside": False, "measure": "ls"}


def _setting(group: str, kind: str, default: Any, meaning: str, **bounds: Any) -> Any:
    about = {"group": group, "kind": kind, "meaning": meaning, **bounds}
    if isinstance(default, dict):
        return field(default_factory=dict, metadata=about)
    return field(default=default, metadata=about)


def _count(group: str, meaning: str, default: int | None = None, least: int = 1) -> Any:
    return _setting(group, "integer", default, meaning, least=least)


@dataclass(frozen=True)
class Settings:
    """How text becomes layers and scores. None means no limit, or that the value is chosen from the documents."""

    preset: str = _setting(
        "filter",
        "text",
        "default",
        "paper: the paper's thresholds (5 documents, tf-idf 0.6), Porter's stems, all text and repeats, and L_s.",
        choices=("default", "paper"),
    )

    text_column: str | None = _setting("reading", "text", None, "In a table of documents, the column with the text.")
    name_column: str | None = _setting("reading", "text", None, "In a table of documents, the column with the name.")
    name_pattern: str | None = _setting(
        "reading", "text", None, "A regular expression that takes the metadata's key from each file name."
    )
    key: str | None = _setting("reading", "text", None, "The metadata's column that names the files.")

    layer_by: str | None = _setting("documents", "text", None, "Make one layer per value of this metadata column.")
    where: dict[str, list[str]] = _setting(
        "documents", "conditions", {}, "Build the layers from the files with COLUMN=VALUE. The others stay stored."
    )
    set_aside: bool | None = _setting(
        "documents",
        "flag",
        None,
        "Keep own names, reference lists, copyright notices and speakers' labels out of the layers. On by default.",
    )
    drop_own: str | None = _setting(
        "documents", "text", None, "The column with each document's own name. By default it is found."
    )
    drop_shared: bool = _setting("documents", "flag", False, "Leave out sentences that several documents share.")
    keep_repeats: bool | None = _setting(
        "documents", "flag", None, "Count a sentence each time that a file repeats it."
    )

    language: str | None = _setting("words", "text", None, "The language of stop words and stems. Detected by default.")
    stemmer: str | None = _setting(
        "words",
        "text",
        None,
        "What joins a word's forms: lemma by default, or porter for the papers' words.",
        choices=("lemma", "porter", "snowball", "none"),
    )
    unstemmed: tuple[str, ...] = _setting("words", "words", (), "Words that are not stemmed.")
    stop_words: tuple[str, ...] = _setting("words", "words", (), "More words to drop, in all their forms.")
    keep_words: tuple[str, ...] = _setting("words", "words", (), "Words to keep although they are built-in stop words.")
    builtin_stop_words: bool = _setting("words", "flag", True, "Drop the built-in stop words.")
    thesaurus: dict[str, str] = _setting(
        "words",
        "thesaurus",
        {},
        "A table of 'label' and 'replace by'. An empty replacement drops the label.",
    )
    phrases: tuple[str, ...] = _setting("words", "words", (), "Phrases that count as one word.")
    collocations: bool = _setting("words", "flag", False, "Detect fixed phrases and count each as one word.")
    nouns_only: bool = _setting("words", "flag", False, "Keep nouns only, by NLTK's English tagger.")
    min_length: int = _count("words", "The shortest word kept, in characters.", 2)
    max_length: int = _count("words", "The longest word kept, in characters.", 30)
    min_word_count: int | None = _count("words", "Drop words that the corpus uses less often.")
    max_word_count: int | None = _count("words", "Drop words that the corpus uses more often.")
    min_word_documents: int | None = _count("words", "Drop words that fewer documents use.")
    max_word_documents: int | None = _count("words", "Drop words that more documents use.")
    min_local_count: int | None = _count("words", "Drop a word from a document that uses it less often.")
    max_local_count: int | None = _count("words", "Drop a word from a document that uses it more often.")

    context: str = _setting("pairs", "text", "sentence", "Where two words make a pair.", choices=CONTEXTS)
    window: int = _count("pairs", "The number of kept words in a window.", 5, least=2)
    tf_k: float = _setting("pairs", "number", 0.5, "K in tf = K + (1 - K) f / max f.", least=0, most=1)

    min_documents: int | None = _count("filter", "Keep pairs in at least this many documents: 1 to 3 by default.")
    max_documents: int | None = _count("filter", "Keep pairs in at most this many documents.")
    min_tfidf: float | None = _setting("filter", "number", None, "Use the paper's filter with this threshold.", least=0)
    top_pairs: int | None = _count("filter", "The most pairs in a layer: 500 to 3,000 by default.")

    measure: str | None = _setting(
        "analysis", "text", None, "The similarity behind trees, maps and clusters: themes by default."
    )
    label: str | None = _setting(
        "analysis", "text", None, "The column that names documents for people, or none. Detected by default."
    )
    clusters: int | None = _count("analysis", "The number of document clusters. Chosen from the data by default.")
    bootstrap: int = _count("analysis", "Resample the sentences this often, to give each result's support.", 0, least=0)
    edge_betweenness: bool = _setting("analysis", "flag", False, "Store each word pair's betweenness.")
    seed: int = _count("analysis", "The seed of every random choice.", 0, least=0)

    def __post_init__(self) -> None:
        values = vars(self)
        for name, least in values.items():
            most = values.get("max_" + name.removeprefix("min_"))
            if name.startswith("min_") and least is not None and most is not None and least > most:
                raise SettingsError(f"{keyword(name, least)} is above {keyword('max' + name[3:], most)}. Change one.")

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Settings:
        """From checked values, or from what `values` returned."""
        frozen: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in values.items()}
        return cls(**frozen)

    def with_preset(self) -> Settings:
        """These settings, with the preset's values where none was given."""
        values = PAPER if self.preset == "paper" else {"keep_repeats": False, "set_aside": True, "measure": "themes"}
        return self.filled(**values)

    def filled(self, **values: Any) -> Settings:
        """These settings, with the values in the place of None."""
        return dataclasses.replace(self, **{name: v for name, v in values.items() if getattr(self, name) is None})

    def toml(self) -> str:
        """The settings in the form that `--settings` reads."""
        import tomli_w

        return tomli_w.dumps(self.values())

    def values(self) -> dict[str, Any]:
        """The settings that have a value, as plain data."""
        plain = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()}
        return {name: value for name, value in plain.items() if value is not None}


ABOUT = {setting.name: setting.metadata for setting in dataclasses.fields(Settings)}


def named(*groups: str) -> list[str]:
    """The names of the settings in these groups."""
    return [name for name, about in ABOUT.items() if about["group"] in groups]


def keyword(name: str, value: Any = None) -> str:
    """An option as a message names it. The command line shows the flag in its place."""
    return f"`{name}=`" if value is None else f"`{name}={value!r}`"


def flag(name: str) -> str:
    """A setting's name on the command line."""
    return "--" + name.replace("_", "-")
