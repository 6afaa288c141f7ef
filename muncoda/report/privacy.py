"""What outputs without quotes may know: counts, words and groups, and none of the documents' own wording."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from muncoda.data.corpus import File, Value
from muncoda.data.labels import NO_LABEL
from muncoda.data.names import column_named
from muncoda.data.text import Document
from muncoda.errors import SettingsError
from muncoda.scores.multiplex import Multiplex

HIDDEN = "…"
_WORDING_HEADER = re.compile(r"title|headline|abstract|summary|^(?:meta_)?(?:ti|ab|t1)$", re.IGNORECASE)
_PATH = re.compile(r"\\|^[~.]*/|\w:/|/.*/|/[^/]*\.[A-Za-z]\w{1,4}$|\w@\w")
_PATH_IN_MESSAGE = re.compile(r"""[^\s'"(`]*(?:[\\/][^\\/'",;:()`]+){2,}""")
_QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")
_TAG_WORDS = 3  # a value of so few words is a tag, even if no other document has it
_GROUP_WORDS = 8  # the most words in the name of a group


def without_wording(multiplex: Multiplex) -> Multiplex:
    """The same network without titles, paths, metadata that is prose, and the values that warnings and filters cite."""
    files = multiplex.text.files
    values: dict[str, list[Value]] = {}
    for file in files:
        for column, value in file.metadata.items():
            values.setdefault(column, []).append(value)
    titles = {file.title for file in files if file.title}
    labels = multiplex.labelling.column
    shown = {column for column, own in values.items() if _may_show(column, own, titles, column == labels)}

    def scrubbed(message: str) -> str:
        """A message keeps the names of the columns that it quotes."""
        message = _QUOTED.sub(lambda found: found[0] if found[0][1:-1] in values else HIDDEN, message)
        return _PATH_IN_MESSAGE.sub(HIDDEN, message)

    def bare(file: File) -> File:
        metadata = {column: value for column, value in file.metadata.items() if column in shown}
        return replace(file, title=None, metadata=metadata, warnings=list(map(scrubbed, file.warnings)))

    documents = [Document(own.name, list(map(bare, own.files))) for own in multiplex.text.documents]
    cautions = replace(
        multiplex.cautions,
        by_document=[list(map(scrubbed, own)) for own in multiplex.cautions.by_document],
        overall=list(map(scrubbed, multiplex.cautions.overall)),
        skipped=[replace(own, cause=scrubbed(own.cause)) for own in multiplex.cautions.skipped],
    )
    settings = replace(
        multiplex.settings,
        where={column: [HIDDEN] for column in multiplex.settings.where},
        label=multiplex.settings.label if labels in shown else NO_LABEL,
    )
    text = replace(multiplex.text, documents=documents)
    return Multiplex(settings, text, multiplex.layers, cautions, multiplex.usable, multiplex.results.branch())


def check_shown(multiplex: Multiplex, column: str) -> None:
    """Refuse to colour by a column whose values outputs without quotes must not hold."""
    meant = column_named(column, [*multiplex.metadata, {"cluster": 0}])
    if meant != "cluster" and meant not in without_wording(multiplex).columns:
        raise SettingsError(
            f"The column {meant} holds titles, prose or paths, which `quotes=False` leaves out."
            " Give another `color_by=`."
        )


def _may_show(column: str, values: Sequence[Value], titles: set[str], names_documents: bool) -> bool:
    texts = [value for value in values if isinstance(value, str)]
    if not texts:
        return True
    if _WORDING_HEADER.search(column) or any(map(_PATH.search, texts)):
        return False
    # Scripts without spaces have about two characters to a word.
    words = max(text.count(" ") + 1 if text[:1] < "\u2e80" else len(text) // 2 for text in texts)
    if words <= _TAG_WORDS:
        return names_documents or titles.isdisjoint(texts)
    is_grouping = 2 * len(set(texts)) <= len(texts)
    is_prose = any(text.endswith((".", "!", "?", "。")) for text in texts) and not names_documents
    return words <= _GROUP_WORDS and (is_grouping or (names_documents and titles.isdisjoint(texts))) and not is_prose
