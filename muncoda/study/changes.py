"""What `load`, `add` and `remove` ask for: which files the graph is to hold, and under which settings."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from muncoda.cypher.metadata import Cells, NodeMetadata, values_in
from muncoda.cypher.schema import DOCUMENT, FILE
from muncoda.cypher.state import ANALYZED, COPY_ARRIVING, State
from muncoda.data.corpus import Corpus, File, Skipped, Value
from muncoda.data.keywords import Password, Source, Table
from muncoda.data.labels import find_labels
from muncoda.data.theme_edits import ThemeEdit
from muncoda.errors import NotFoundError, StateError, listing
from muncoda.loader import options
from muncoda.loader.reading.discovery import paths_of, text_bytes
from muncoda.loader.source import paths_in, read_source
from muncoda.runtime.folders import SETTINGS, side_files
from muncoda.runtime.progress import log
from muncoda.runtime.shell import command_line
from muncoda.study import settings_file
from muncoda.study.metadata import Metadata
from muncoda.study.stored import Stored, under_new_names
from muncoda.study.successors import renamed_files


class Outcome(NamedTuple):
    corpus: Corpus  # what the graph is to hold
    leaving: list[str]  # the stored files that were named to go
    dropped: list[str]  # all stored files whose text goes, with those that get another text
    renamed: dict[str, str]  # from a stored file's name to its new one
    cells: dict[str, Cells]  # the metadata by file, without the analyst's additions
    tables: dict[str, dict[str, Any]]  # as `State.tables`
    edits: dict[str, Any]  # the settings that were taken from settings.toml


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
    theme_edits: tuple[ThemeEdit, ...] = ()  # a study's
    analyze: bool | None = None  # None: only after `add` and `remove`, and if the graph was analyzed

    def __post_init__(self) -> None:
        if isinstance(self.source, Iterator):
            self.source = list(self.source)
        own = self.source.settings if isinstance(self.source, Corpus) else {}
        self.given = own | options.checked(self.settings)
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

    def edits_with(self, stored: Sequence[ThemeEdit] = ()) -> tuple[ThemeEdit, ...]:
        """The edits of themes that the graph is to hold. A stored one stays as it is, and keeps its terms."""
        names, terms = {edit.name.casefold() for edit in stored}, {term for edit in stored for term in edit.terms}
        new = [edit for edit in self.theme_edits if edit.name.casefold() not in names and terms.isdisjoint(edit.terms)]
        return tuple(sorted([*stored, *new]))

    def keeps_scores(self, state: State | None) -> bool:
        """Whether a graph in this state is to be analyzed when the change is made."""
        if self.analyze is not None:
            return self.analyze
        return self.command != "load" and state is not None and state.state == ANALYZED

    def resume(self, is_scored: bool) -> str:
        """The command that finishes this change if it is cut short. The settings are stored by then."""
        words = [self.command, *map(os.path.abspath, self.paths)] if self.paths else ["load"]
        if isinstance(self.metadata, str | os.PathLike):
            words += ["--metadata", str(Path(self.metadata).absolute())]
        if self.replace:
            words.append("--replace")
        if is_scored:
            words.append("--analyze")
        return command_line("muncoda", *words)

    def outcome(self, stored: Stored, workspace: Path) -> Outcome:
        state = stored.state
        if state is not None and state.arriving == COPY_ARRIVING:
            state.check_whole()  # only the same copy can clear what it left
        edits = self._edits(state, workspace)
        earlier = {} if state is None or self.reset else state.chosen
        chosen = options.merged(options.merged(earlier, edits), self.given)
        files = {name: own.file for name, own in stored.files.items()}
        leaving = {*self._named(stored), *(files.keys() & (state.leaving if state else ()))}
        staying = [file for name, file in files.items() if name not in leaving]
        corpus = Corpus(staying, [Skipped(*skipped) for skipped in state.skipped] if state else [], [], chosen)
        incoming = Corpus([]) if self.source is None else self._read(chosen, stored, workspace)
        if self.source is not None:
            corpus = self._joined(incoming, corpus)
        if state is not None and not self.replace:
            self._check_arrived(state, corpus)

        renamed = renamed_files(staying, corpus.files)
        nodes = under_new_names(stored.metadata[FILE], renamed)
        metadata = self._metadata(corpus, incoming.files, nodes, state.tables if state else {}, workspace)
        corpus = replace(
            corpus,
            files=_with_values(corpus.files, metadata.cells, nodes),
            warnings=corpus.warnings + metadata.warnings,
        )
        new = {file.name: file for file in corpus.files}
        dropped = [name for name, old in files.items() if name not in renamed and not _has_its_text(new.get(name), old)]
        return Outcome(corpus, sorted(leaving - new.keys()), dropped, renamed, metadata.cells, metadata.tables, edits)

    def _edits(self, state: State | None, workspace: Path) -> dict[str, Any]:
        if self.reset or self.settings.get("settings") is not None:
            return {}
        edits = settings_file.edits(workspace, state.settings if state else None)
        edits = {name: value for name, value in edits.items() if name not in self.given}
        if edits:
            log.info("Your edits to %s apply: %s.", SETTINGS, listing(sorted(edits)))
        return edits

    def _read(self, chosen: dict[str, Any], stored: Stored, workspace: Path) -> Corpus:
        if isinstance(self.source, Corpus):
            return self.source
        assert self.source is not None
        files = {name: own.file for name, own in stored.files.items()}
        others = [*self.side_files, *([] if self.reset else side_files(workspace))]
        others += [workspace / table for table in (stored.state.tables if stored.state else ())]
        by_hash = {file.sha256: file for file in files.values()}
        return read_source(self.source, chosen, self.strict, self.pdf_password, by_hash, others)

    def _joined(self, incoming: Corpus, old: Corpus) -> Corpus:
        """An unreadable file never takes the place of stored text."""
        stored = {file.name: file for file in old.files}
        files = dict(stored) if self.command == "add" else {}
        for skipped in incoming.skipped:
            if skipped.name in stored and skipped.name not in {file.name for file in incoming.files}:
                log.warning("The stored text of %s stays, since %s cannot be read.", skipped.name, skipped.path)
                files[skipped.name] = stored[skipped.name]
        files |= {file.name: file for file in incoming.files}
        unread = {
            skipped.path: skipped for skipped in (*(old.skipped if self.command == "add" else ()), *incoming.skipped)
        }
        read = {file.path for file in incoming.files}
        still = [unread[path] for path in sorted(unread) if path not in read]
        return Corpus([files[name] for name in sorted(files)], still, incoming.warnings, old.settings)

    def _metadata(
        self,
        corpus: Corpus,
        incoming: Sequence[File],
        nodes: Mapping[str, NodeMetadata],
        tables: Mapping[str, Any],
        workspace: Path,
    ) -> Metadata:
        """A load of files with a table, or of a Corpus with its own metadata, starts afresh. Other changes keep it."""
        is_whole = self.command == "load" and self.source is not None
        is_complete = isinstance(self.source, Corpus) and any(file.metadata for file in incoming)
        if is_whole and (self.metadata is not None or is_complete):
            nodes, tables = {}, {}
        metadata = Metadata(corpus.files, {name: node.cells for name, node in nodes.items()}, tables, workspace)
        metadata.take_own(incoming, are_all=is_whole)
        if self.command != "remove":
            metadata.read_again([file.name for file in incoming], but=self.metadata)
        if self.metadata is not None:
            metadata.give(self.metadata, corpus.settings)
        metadata.tidy()
        return metadata

    def _named(self, stored: Stored) -> list[str]:
        """The files that `remove` names exactly: by their document's name, their own name or path, or its label."""
        if not self.names or stored.state is None:
            return []
        members: dict[str, list[str]] = {}
        for name, own in stored.files.items():
            if own.document is not None:
                members.setdefault(own.document, []).append(name)
        documents = sorted(members)
        values = [values_in(stored.metadata[DOCUMENT].get(name, NodeMetadata()).cells) for name in documents]
        labels = find_labels(documents, values, stored.state.settings.get("label")).shown
        by_name: dict[str, list[str]] = {name: [] for name in stored.state.leaving}
        by_name |= {label: members[name] for name, label in zip(documents, labels, strict=True)}
        by_name |= {own.file.path: [name] for name, own in stored.files.items()}
        by_name |= {name: [name] for name in stored.files} | members
        typed = [unicodedata.normalize("NFC", str(name)) for name in self.names]
        for name in typed:
            if name not in by_name:
                unknown = NotFoundError.among("document", name, [*members, *stored.files])
                raise NotFoundError(f"{unknown} Nothing was removed: give the exact name.")
        return [file for name in typed for file in by_name[name]]

    def _check_arrived(self, state: State, corpus: Corpus) -> None:
        """An interrupted load is not finished in silence without the files that it was bringing."""
        if self.command == "load" and self.source is not None:
            return
        here = {arrival(file) for file in corpus.files}
        if missing := [entry.partition(" ")[2] for entry in state.arriving if entry not in here]:
            # Texts that came from no path, as the demo's do, are known only to the command that had them.
            has_no_path = set((state.resume or "").split()) <= {"muncoda", "load", "--replace", "--analyze"}
            again = "it again" if has_no_path else f"`{state.resume}`"
            raise StateError(
                f"An interrupted command had yet to store {listing(missing)}. Run {again} to finish it,"
                " or give `replace=True` to go on without them."
            )


def arrival(file: File) -> str:
    return f"{file.sha256} {file.name}"


def _has_its_text(new: File | None, old: File) -> bool:
    """The same bytes may be read better by a later release, or under another extension."""
    return new is not None and (new.sha256 == old.sha256 or new.sentences == old.sentences)


def _with_values(files: Sequence[File], cells: Mapping[str, Cells], nodes: Mapping[str, NodeMetadata]) -> list[File]:
    """A value that an analyst has set on a File, in one of the metadata's columns, counts as the file's own."""
    columns = sorted({column for own in cells.values() for column in values_in(own)})
    found = []
    for file in files:
        values = nodes.get(file.name, NodeMetadata()).values_with(cells[file.name])
        found.append(replace(file, metadata={c: values[c] for c in columns if isinstance(values.get(c), Value)}))
    return found
