"""A study in one TOML file: what it takes to run it again, and to tell whether the rerun gave the same tables."""

from __future__ import annotations

import os
import platform
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib import metadata as packages
from pathlib import Path
from typing import Any

import pandas as pd
import tomli_w

from muncoda.answers import basics
from muncoda.cypher.state import State, first_release_settings
from muncoda.data.columns import unclashed
from muncoda.data.corpus import Corpus, File, Value
from muncoda.data.keywords import Password, Source
from muncoda.data.theme_edits import ThemeEdit
from muncoda.errors import InputError, SettingsError, listing
from muncoda.loader import options
from muncoda.loader.reading import word_lists
from muncoda.loader.source import read_source
from muncoda.loader.words.stemming import Stemming
from muncoda.runtime.outputs import output_file
from muncoda.scores.documents import similarity_matrix
from muncoda.scores.layers import layer_scores
from muncoda.scores.multiplex import Multiplex
from muncoda.scores.themes import theme_edits
from muncoda.study.digests import Digest, differing, digests
from muncoda.study.methods import REFERENCES, methods
from muncoda.version import __version__

FORMAT = 2
_HEADER = "# A MUNCoDA study. To repeat it: muncoda run FOLDER --study THIS-FILE\n"
# Those that read text, split it or compute from it.
_LIBRARIES = ["chardet", "igraph", "markdown-it-py", "nltk", "numba", "numpy", "pandas", "pymupdf", "pystemmer"]
_LIBRARIES += [
    "python-calamine",
    "regex",
    "scikit-learn",
    "scipy",
    "sentencex",
    "simplemma",
    "stopwordsiso",
    "turbohtml",
]


@dataclass(frozen=True)
class Study:
    path: Path
    settings: dict[str, Any]  # resolved, with the user's word lists in full
    metadata: dict[str, dict[str, Value]]  # by file name
    hashes: dict[str, str]  # by file name
    stop_words: list[str]
    versions: dict[str, str]
    tables: dict[str, dict[str, Digest]]
    theme_edits: tuple[ThemeEdit, ...]

    def read(self, source: Source, strict: bool = False, pdf_password: Password = None) -> Corpus:
        """The documents with the study's settings and metadata, whose types are exactly those recorded."""
        corpus = read_source(source, dict(self.settings), strict, pdf_password, {}, [self.path])
        corpus.files = [replace(file, metadata=self.metadata.get(file.name, file.metadata)) for file in corpus.files]
        return corpus


def write_study(multiplex: Multiplex, files: Sequence[File], state: State, out: str | os.PathLike[str]) -> Path:
    """`files` are all that the graph holds, with those that `where=` leaves out."""
    path = Path(out).expanduser()
    if path.is_dir():
        raise InputError(f"{path} is a folder, and a study is one file. Give the file's name, such as study.toml.")
    used = {file.name for file in multiplex.text.files}
    left_out = [{"path": own, "cause": cause} for _, own, cause in state.skipped]
    why = "It does not meet `where=`."
    left_out += [{"path": file.path, "cause": why} for file in files if file.name not in used]
    study = {
        "format": FORMAT,
        "methods": methods(multiplex, len(left_out)),
        "references": REFERENCES,
        "chosen": sorted(state.chosen),
        "left_out": left_out,
        "settings": multiplex.settings.values(),
        "versions": _versions(),
        "files": [_entry(file) for file in files],
        "word_lists": {"builtin_stop_words": _stop_words(multiplex)},
        "theme_edits": {edit.name: list(edit.terms) for edit in theme_edits(multiplex)},
        "tables": _tables(multiplex),
    }
    with output_file(path) as partial:
        partial.write_bytes((_HEADER + tomli_w.dumps(study)).encode())
    return path


def read_study(path: str | os.PathLike[str]) -> Study:
    path = Path(path).expanduser()
    try:
        stored = tomllib.loads(word_lists.text_of(path))
        if stored["format"] > FORMAT:
            raise InputError(f"{path} is a study in format {stored['format']}, newer than {FORMAT}. Upgrade MUNCoDA.")
        if "settings" in stored["settings"] or not all(_is_sound(file) for file in stored["files"]):
            raise ValueError("an entry is of the wrong type")
        for columns in stored["tables"].values():
            differing(columns, columns)  # fails on a damaged digest now, and not after the rerun
        settings = stored["settings"]
        if stored["format"] == 1:
            settings = first_release_settings(settings) | settings
        return Study(
            path,
            options.checked(settings),
            {file["name"]: unclashed(file.get("metadata", {})) for file in stored["files"]},
            {file["name"]: file["sha256"] for file in stored["files"]},
            list(map(str, stored["word_lists"]["builtin_stop_words"])),
            dict(stored["versions"]),
            dict(stored["tables"]),
            tuple(_theme_edit(*own) for own in stored.get("theme_edits", {}).items()),
        )
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
    except (LookupError, ValueError, TypeError, AttributeError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(f"{path} is no study: {cause}. Give a file that `muncoda export study` wrote.") from None


def differences(study: Study, multiplex: Multiplex, files: Sequence[File]) -> list[str]:
    """Nothing when the rerun gave the same tables. Otherwise the tables that differ, and all that may be the cause."""
    tables = [
        f"The table {name} differs, in {listing(columns)}."
        for name, found in _tables(multiplex).items()
        if (columns := _differing_in_both(study.tables.get(name, {}), found))
    ]
    if not tables:
        return []
    now = {file.name: file for file in files}
    both = sorted(now.keys() & study.hashes.keys())
    stop_words, recorded = set(_stop_words(multiplex)), set(study.stop_words)
    causes = {
        "Files that are missing": sorted(study.hashes.keys() - now.keys()),
        "Files that the study did not have": sorted(now.keys() - study.hashes.keys()),
        "Files that have changed": [name for name in both if now[name].sha256 != study.hashes[name]],
        "Files with other metadata": [name for name in both if now[name].metadata != study.metadata[name]],
        "Other settings": _changed(options.merged({}, study.settings), options.merged({}, multiplex.settings.values())),
        "Built-in stop words that are new": sorted(stop_words - recorded),
        "Built-in stop words that have gone": sorted(recorded - stop_words),
        "Other versions": _changed(study.versions, _versions()),
    }
    found = [f"{what}: {listing(which, 20)}." for what, which in causes.items() if which]
    return tables + (found or ["The files, settings, word lists and versions are the same. Was the graph edited?"])


def _differing_in_both(recorded: Mapping[str, Digest], found: Mapping[str, Digest]) -> list[str]:
    """A column that only one release has is no difference in the results."""
    both = recorded.keys() & found.keys()
    return [column for column in differing(recorded, found) if column in both or not both]


def _changed(then: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    def change(name: str) -> str:
        values = then.get(name, "default"), now.get(name, "default")
        return name if any(isinstance(own, list | dict) for own in values) else f"{name} {values[1]} (was {values[0]})"

    return [change(name) for name in sorted({*then, *now}) if then.get(name) != now.get(name)]


def _entry(file: File) -> dict[str, Any]:
    more = {"unread_pages": file.unread_pages, "metadata": dict(sorted(file.metadata.items()))}
    return {"name": file.name, "path": file.path, "sha256": file.sha256} | {k: v for k, v in more.items() if v}


def _theme_edit(name: str, terms: Any) -> ThemeEdit:
    if not (name and isinstance(terms, list) and all(isinstance(term, str) for term in terms)):
        raise ValueError(f"the theme {name!r} has no list of terms")
    return ThemeEdit(name, tuple(terms))


def _is_sound(entry: Mapping[str, Any]) -> bool:
    values = entry.get("metadata", {}).values()
    return isinstance(entry["name"], str) and all(isinstance(value, Value) for value in values)


def _stop_words(multiplex: Multiplex) -> list[str]:
    return sorted(Stemming(multiplex.settings).stop_words)


def _versions() -> dict[str, str]:
    libraries = {name: packages.version(name) for name in _LIBRARIES}
    return {"muncoda": __version__, "python": platform.python_version(), **libraries}


def _tables(multiplex: Multiplex) -> dict[str, dict[str, Digest]]:
    """Rows are in an order of names and counts, which last digits cannot change.

    Places on the map are left out: they come from an iteration that makes last digits grow.
    """
    matrix = similarity_matrix(multiplex), layer_scores(multiplex).ls
    tables = {
        "documents": basics.documents(multiplex).drop(columns=["x", "y", "warnings"]),
        "words": basics.words(multiplex).sort_values("stem"),
        "pairs": basics.pairs(multiplex).drop(columns=["word1", "word2"]),
        "similarity": pd.DataFrame({"similarity": matrix[0].ravel(), "ls": matrix[1].ravel()}),
    }
    return {name: digests(table) for name, table in tables.items()}
