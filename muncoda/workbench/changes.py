"""Adding and removing documents, and changing settings: what is asked, and the job that does it."""

from __future__ import annotations

from typing import Any, NamedTuple

from muncoda.errors import InputError, SettingsError
from muncoda.runtime.progress import step
from muncoda.scores.multiplex import Multiplex
from muncoda.settings import ABOUT
from muncoda.study import originals, purging
from muncoda.workbench import coding
from muncoda.workbench.bench import Bench
from muncoda.workbench.notices import notice
from muncoda.workbench.uploads import Drop
from muncoda.workspace import database_of

_NO_TEXT = ("words", "thesaurus")  # to the library, text in the place of these is the path of a file
# How a warning begins for all documents and for each, and its button.
_REMOVABLE = {
    "Exact duplicates": ("The same text as ", "Remove the duplicates"),
    "Documents that are not in ": ("Written in ", "Remove those in other languages"),
}


class Wanted(NamedTuple):
    """With nothing to add or remove, the graph is built anew from the stored text."""

    drop: str  # the id of the files to add
    remove: list[str]
    settings: dict[str, Any]
    replace: bool
    pdf_password: str
    only_analyze: bool
    purge: bool  # erase the traces of removed text, after any removal


def start(bench: Bench, wanted: Wanted) -> None:
    """Hand in the job. It leaves the graph scored, and its topics coded."""
    drop = bench.uploads.named(wanted.drop) if wanted.drop else None
    names, replace, settings = wanted.remove, wanted.replace, _checked(wanted.settings)
    if wanted.purge:
        purging.check_own(database_of(bench.workspace))
    if wanted.pdf_password:
        bench.pdf_passwords.insert(0, wanted.pdf_password)

    def store() -> None:
        if drop is not None:
            _read(bench, drop, replace, settings)
        elif names:
            bench.workspace.remove(*names, replace=replace)
        elif not wanted.only_analyze:
            bench.workspace.load(replace=replace, **settings)

    def score() -> None:
        bench.workspace.analyze()
        if codebook := coding.stored_codebook(bench.read().multiplex):
            bench.workspace.code(codebook, part="topics")

    def erase() -> None:
        bench.uploads.discard()
        bench.workspace.purge()
        bench.read()

    steps = {"storing the text and its word pairs": store, "finding the themes, and comparing the documents": score}
    title = "Reading the documents" if drop else "Removing documents" if names else "Comparing the documents anew"
    if wanted.purge:
        if not (drop or names or settings):
            title, steps = "Erasing removed text", {}
        steps["building the database anew, without the removed text"] = erase

    def work() -> None:
        with bench.lock:
            for number, (description, carry_out) in enumerate(steps.items(), 1):
                with step(f"Step {number} of {len(steps)}: {description}"):
                    carry_out()

    bench.jobs.submit(title, work)


def _read(bench: Bench, drop: Drop, replace: bool, settings: dict[str, Any]) -> None:
    workspace, source, sheets = bench.workspace, drop.source, drop.kept_sheets()
    if source is None and not sheets:
        raise InputError("No file has arrived. Drop the files again.")
    if source is not None:
        password = bench.pdf_passwords[0] if bench.pdf_passwords else None
        first = sheets.pop(0) if sheets else None
        analyze = False if sheets else None  # each further sheet would take the scores away again
        with drop.keeping_pdfs():
            workspace.add(source, metadata=first, replace=replace, pdf_password=password, analyze=analyze, **settings)
    for sheet in sheets:
        workspace.load(metadata=sheet, replace=replace, **settings)
    originals.discard_unused_pdfs(workspace.folder, bench.read().multiplex.text.files)


def _checked(settings: dict[str, Any]) -> dict[str, Any]:
    for name, value in settings.items():
        if name not in ABOUT:
            raise SettingsError(f"There is no setting {name!r}.")
        if ABOUT[name]["kind"] in _NO_TEXT and not isinstance(value, list | dict | None):
            raise SettingsError(f"`{name}=` must hold the words themselves.")
    return settings


def what_was_read(multiplex: Multiplex) -> dict[str, Any]:
    """The documents with their warnings, the files that gave no text, and the settings."""
    text, cautions = multiplex.text, multiplex.cautions
    documents = [
        {
            "name": document.name,
            "label": label,
            "files": [file.path for file in document.files],
            "pages": sum(file.pages or 0 for file in document.files) or None,
            "sentences": sum(len(file.sentences) for file in document.files),
            "language": document.files[0].language,
            "warnings": [notice(warning, multiplex) for warning in warnings],
        }
        for document, label, warnings in zip(text.documents, multiplex.labels, cautions.by_document, strict=True)
    ]
    return {
        "documents": documents,
        "warnings": [_overall(multiplex, warning) for warning in cautions.overall],
        "skipped": [{"path": own.path, **notice(own.cause)} for own in cautions.skipped],
    }


def _overall(multiplex: Multiplex, warning: str) -> dict[str, Any]:
    """For some warnings the remedy is to remove the documents that they are about."""
    found = notice(warning, multiplex)
    for together, (each, label) in _REMOVABLE.items():
        warned = zip(multiplex.names, multiplex.cautions.by_document, strict=True)
        if warning.startswith(together):
            names = [name for name, own in warned if any(one.startswith(each) for one in own)]
            found["remedies"].append({"keyword": "remove", "value": names, "label": label})
    return found
