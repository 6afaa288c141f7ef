"""What `load`, `add` and `remove` ask for: which files the graph is to hold, and under which settings."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from muncoda.cypher.state import COPY_ARRIVING, State
from muncoda.data.corpus import Corpus, File, Skipped
from muncoda.data.keywords import Password, Source, Table
from muncoda.data.names import document_named
from muncoda.errors import StateError, listing
from muncoda.loader import options
from muncoda.loader.reading.discovery import paths_of, text_bytes
from muncoda.loader.source import paths_in, read_source, with_metadata
from muncoda.runtime.folders import side_files
from muncoda.runtime.progress import log


@dataclass
class Change:
    command: str  # load, add or remove
    source: Source | Corpus | None = None
    names: Sequence[str] = ()
    metadata: Table | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    reset: bool = False
    replace: bool = False
    strict: bool = False
    pdf_password: Password = None
    topics: Any = None  # the report's, whose file is no document

    def __post_init__(self) -> None:
        if isinstance(self.source, Iterator):
            self.source = list(self.source)
        own = self.source.settings if isinstance(self.source, Corpus) else {}
        self._given = own | options.checked(self.settings)
        self.side_files = paths_in(self.metadata, {**self.settings, "topics": self.topics})

    @property
    def paths(self) -> list[Path]:
        """The source, if it is paths."""
        if self.source is None or isinstance(self.source, Corpus | Mapping) or hasattr(self.source, "columns"):
            return []
        return paths_of(self.source)

    def text_bytes(self) -> int:
        """About how much text is coming, to size the server by."""
        if isinstance(self.source, Corpus):
            return sum(sum(map(len, file.sentences.text)) for file in self.source.files)
        return 0 if self.source is None else text_bytes(self.source)

    def resume(self) -> str:
        """The command that finishes this change if it is cut short. The settings are stored by then."""
        words = [self.command, *map(os.path.abspath, self.paths)] if self.paths else ["load"]
        if isinstance(self.metadata, str | os.PathLike):
            words += ["--metadata", str(Path(self.metadata).absolute())]
        return shlex.join(["muncoda", *words, *["--replace"] * self.replace])

    def outcome(
        self, state: State | None, stored: Mapping[str, File], documents: Mapping[str, str | None], workspace: Path
    ) -> tuple[Corpus, list[str]]:
        """The corpus that the graph is to hold, and the stored files that were named to go.

        `documents` gives each stored file's document.
        """
        if state is not None and state.arriving == COPY_ARRIVING:
            state.check_whole()  # only the same copy can clear what it left
        chosen = options.merged({} if state is None or self.reset else state.chosen, self._given)
        leaving = [name for name in (state.leaving if state else []) if name in stored]
        leaving += self._named(stored, documents, state.leaving if state else [])
        kept = {name: file for name, file in stored.items() if name not in leaving}
        earlier = [Skipped(*skipped) for skipped in state.skipped] if state else []
        corpus = Corpus(list(kept.values()), earlier, [], chosen)
        if self.source is not None:
            corpus = self._joined(self._read(chosen, stored, workspace), corpus)
        if self.metadata is not None:
            corpus = with_metadata(corpus, self.metadata)
        if state is not None and not self.replace:
            self._check_arrived(state, corpus)
        return corpus, sorted(set(leaving) - {file.name for file in corpus.files})

    def _read(self, chosen: dict[str, Any], stored: Mapping[str, File], workspace: Path) -> Corpus:
        if isinstance(self.source, Corpus):
            return self.source
        assert self.source is not None
        by_hash = {file.sha256: file for file in stored.values()}
        others = [*self.side_files, *([] if self.reset else side_files(workspace))]
        return read_source(self.source, chosen, self.strict, self.pdf_password, by_hash, others)

    def _joined(self, incoming: Corpus, old: Corpus) -> Corpus:
        """Stored metadata stays unless new is given, and an unreadable file never takes the place of stored text."""
        stored = {file.name: file for file in old.files}
        files = dict(stored) if self.command == "add" else {}
        for skipped in incoming.skipped:
            if skipped.name in stored and skipped.name not in {file.name for file in incoming.files}:
                log.warning("The stored text of %s stays, since %s cannot be read.", skipped.name, skipped.path)
                files[skipped.name] = stored[skipped.name]
        anew = self.command == "load" and (self.metadata is not None or any(f.metadata for f in incoming.files))
        for file in incoming.files:
            earlier = stored[file.name].metadata if file.name in stored and not anew else {}
            files[file.name] = replace(file, metadata=earlier | file.metadata)
        unread = {
            skipped.path: skipped for skipped in (*(old.skipped if self.command == "add" else ()), *incoming.skipped)
        }
        read = {file.path for file in incoming.files}
        still = [unread[path] for path in sorted(unread) if path not in read]
        return Corpus([files[name] for name in sorted(files)], still, incoming.warnings, old.settings)

    def _named(self, stored: Mapping[str, File], documents: Mapping[str, str | None], gone: list[str]) -> list[str]:
        """The files that `remove` names, by their own name or by their document's."""
        known = list(dict.fromkeys([*stored, *filter(None, documents.values()), *gone]))
        names = {document_named(name, known, shortened=False) for name in self.names}
        return [file for file in stored if file in names or documents[file] in names]

    def _check_arrived(self, state: State, corpus: Corpus) -> None:
        """An interrupted load is not finished in silence without the files that it was bringing."""
        here = (
            {arrival(file) for file in corpus.files} if self.source is None or self.command == "add" else state.arriving
        )
        if missing := [entry.partition(" ")[2] for entry in state.arriving if entry not in here]:
            # Texts that came from no path, as the demo's do, are known only to the command that had them.
            again = "it again" if state.resume in ("muncoda load", "muncoda load --replace") else f"`{state.resume}`"
            raise StateError(
                f"An interrupted command had yet to store {listing(missing)}. Run {again} to finish it,"
                " or give `replace=True` to go on without them."
            )


def arrival(file: File) -> str:
    return f"{file.sha256} {file.name}"
